"""The range of a size."""

from pyopt.dialects.memref.ops.metadata import DimOp
from pyopt.interfaces.integer_ranges import IntegerRanges, range_of_size

IntegerRanges.add(DimOp, range_of_size)
