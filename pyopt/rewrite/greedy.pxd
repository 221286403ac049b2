from pyopt.ir.core cimport Block, Operation, Region, Value
from pyopt.rewrite.patterns cimport Pattern
from pyopt.rewrite.rewriter cimport Listener, Rewriter

cdef class _Driver(Listener):
    cdef public object patterns, folds, max_rewrites
    cdef Region scope
    cdef Listener outer
    cdef public Rewriter rewriter
    cdef list[Operation] stack
    cdef set queued
    cdef public set allowed
    cdef public bint allows_new
    cdef dict blockers

    cpdef bint _fold(self, Operation op)
    cdef push_one(self, Operation op)
    cdef push(self, Operation op)
    cpdef inserted(self, Operation op)
    cpdef modified(self, Operation op)
    cpdef erased(self, Operation op)
