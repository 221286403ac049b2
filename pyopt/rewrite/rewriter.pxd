from pyopt.ir.core cimport Block, BlockArgument, Operation, Region, Value

cdef class Listener:
    cpdef inserted(self, Operation op)
    cpdef modified(self, Operation op)
    cpdef erased(self, Operation op)

cdef class _Modifying:
    cdef Listener _listener
    cdef Operation _op

cdef class _SavedPoint:
    cdef Rewriter _rewriter
    cdef tuple _point

cdef class Attempt:
    cdef Rewriter _rewriter
    cdef list _outer, _built

cdef class Rewriter:
    cdef public Listener listener
    cdef public Block block
    cdef public Operation next_op
    cdef public object loc
    cdef list _built

    cdef _place(self, Operation op)
    cpdef erase(self, Operation op)
