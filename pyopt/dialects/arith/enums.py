"""The flags, predicates and kinds of the arith dialect."""

from typing import get_args

from pyopt.ir import I32
from pyopt.opdef import FlagSet, integer_enum
from pyopt.support.floats import Rounding

FASTMATH = FlagSet(
    "arith.fastmath",
    ("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"),
    "Floating point fast math flags",
    separator=",",
    everything="fast",
)
OVERFLOW = FlagSet("arith.overflow", ("nsw", "nuw"), "Integer overflow arith flags")
ROUNDING_MODE = integer_enum(get_args(Rounding), I32, "Floating point rounding mode")
INTEGER_PREDICATE = integer_enum("eq ne slt sle sgt sge ult ule ugt uge".split())
FLOAT_PREDICATE = integer_enum(
    "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split()
)
ATOMIC_KIND = integer_enum(
    "addf addi andi assign maximumf maxnumf maxs maxu "
    "minimumf minnumf mins minu mulf muli ori xori".split()
)
