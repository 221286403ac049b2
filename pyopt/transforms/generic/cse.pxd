from pyopt.ir.core cimport Block, Operation, Region

cdef class _Eliminator:
    cdef object rewriter, merge
    cdef list[Operation] doomed
    cdef Py_ssize_t merged

    cdef merge_or_record(self, Operation op, known)

cdef _key(Operation op)
