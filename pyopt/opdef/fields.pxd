from pyopt.ir.core cimport Block, Native, Operation, Region, Value

cdef class Field(Native):
    cdef public str name, key, group, arity
    cdef tuple _arguments

cdef class PartField(Field):
    cdef public Py_ssize_t position, field_count, variable_before, variable_count
    cdef public bint segmented
    cdef public object window

    cpdef parts(self, Operation op)
    cpdef list as_list(self, given)

cdef class ValueField(PartField):
    cdef public object constraint, effects

cdef class RegionField(PartField):
    cdef public object blocks, max_blocks

cdef class SuccessorField(PartField):
    pass

cdef class AttributeField(Field):
    cdef public object constraint, default
    cdef public bint stored

    cpdef to_attribute(self, value)

cdef class FlagField(AttributeField):
    cdef public object keyword

    cpdef to_attribute(self, value)
