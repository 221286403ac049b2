from pyopt.ir.core cimport Operation, Value
