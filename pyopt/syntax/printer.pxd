from pyopt.ir.core cimport Block, BlockArgument, Operation, Region, Value
