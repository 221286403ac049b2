from pyopt.ir.core cimport Block, Operation, Region, Value
from pyopt.opdef.layout cimport Layout

cdef set _VALID_SIGNATURES

cdef _signature_of(Operation op)
