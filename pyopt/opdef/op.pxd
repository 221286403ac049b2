from pyopt.ir.core cimport Block, Operation, Region, Value
from pyopt.opdef.layout cimport Layout

cdef long _TERMINATOR, _SYMBOL
cdef set _VALID_SIGNATURES

cdef _signature_of(Operation op)
