from pyopt.ir.core cimport Block, Operation, Region, Value
from pyopt.syntax.driver cimport Driver
from pyopt.syntax.lexer cimport Token

cdef class RegionScope:
    cdef public RegionScope outer
    cdef public Region region
    cdef public Block block
    cdef public bint has_named_arguments
    cdef public list value_names
    cdef public dict blocks, undefined_blocks

cdef class Scopes(Driver):
    cdef public object context
    cdef public RegionScope scope
    cdef public dict[str, Value] defined_values
    cdef public dict _definitions, _placeholders

    cpdef Value resolve(self, Token name, type_)
    cpdef add_operation(self, Operation op)
