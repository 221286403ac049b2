from pyopt.ir.core cimport Value
