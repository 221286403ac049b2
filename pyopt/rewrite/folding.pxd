from pyopt.ir.core cimport Operation, Value

cdef dict _BY_KIND
