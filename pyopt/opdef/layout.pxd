from pyopt.ir.core cimport Operation
from pyopt.opdef.fields cimport AttributeField, PartField, RegionField, SuccessorField, ValueField

cdef class Layout:
    cdef public dict fields, stored_defaults
    cdef public list[ValueField] operands, results, effectful
    cdef public list[RegionField] regions
    cdef public list[SuccessorField] successors
    cdef public dict[str, AttributeField] attributes
    cdef public list[AttributeField] sorted_attributes
    cdef public frozenset value_names
    cdef public bint segmented, has_result_segments
