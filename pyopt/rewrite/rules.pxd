from pyopt.ir.core cimport Operation, Value

cdef class Matcher:
    pass

cdef class Term(Matcher):
    cdef public object kind
    cdef public list operands
    cdef dict fields
    cdef list _makers, _constants

    cdef bint describes(self, Operation op, bound)

cdef class Rule:
    cdef Term term
    cdef object gives, when
