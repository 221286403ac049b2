from pyopt.ir.core cimport Block, Operation, Region, Value

cdef class Names:
    cdef public dict values, blocks, labels, result_lists, op_ids
    cdef object _unique, _takes_hints
    cdef bint _uses_locations, _numbers_ops
    cdef Py_ssize_t _next_value, _next_argument, _next_suffix
    cdef set _taken
    cdef list _taken_here

    cdef _name_results(self, Operation op)
    cdef str _fresh(self, str hint, Value value)
