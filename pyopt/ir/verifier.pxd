from pyopt.ir.core cimport Block, Operation, Region, Value

cdef class _ScopeVerifier:
    cdef Operation root
    cdef set visible
    cdef list[Operation] doubtful

    cdef verify_op(self, Operation op)
    cdef verify_region(self, Operation owner, Region region, list[Operation] isolated)

cdef _verify_block_end(Operation owner, Block block)
