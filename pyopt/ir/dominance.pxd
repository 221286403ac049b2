from pyopt.ir.core cimport Block, Operation, Region, Value
