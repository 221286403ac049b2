cimport cython
from pyopt.ir.core cimport Block, Operation, Region, Value
from pyopt.syntax.lexer cimport Token
from pyopt.syntax.scopes cimport Scopes

cdef class _Recipe:
    cdef object kind, place
    cdef list blocks, operands, result_types
    cdef dict attributes
    cdef tuple segments

    cdef Operation build(self, list[Value] values, list[cython.py_int] starts, source)

cdef class _Example:
    cdef _Recipe recipe
    cdef list types
    cdef bint is_named

cdef class Repeats:
    cdef Scopes _parser
    cdef set _seen
    cdef dict[tuple, _Example] _examples
