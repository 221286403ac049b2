"""How loops map to a GPU's threads, its address spaces, and its barrier."""

from __future__ import annotations

from pyopt.ir import IntegerType
from pyopt.opdef import Enum, Op, dialect_named
from pyopt.opdef.attribute_constraints import BARE_MAP_ATTR, integer, keyword_among
from pyopt.opdef.parametrized import AttrDef, parameter

dialect_named("gpu").is_partial = True

_AXES = ("x", "y", "z", *[f"linear_dim_{number}" for number in range(10)])
_SPACES = ("global", "workgroup", "private", "constant")  # The last is newer than MLIR 22.
_PROCESSORS = ("block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z", "sequential")

for _unit in ("block", "warpgroup", "warp", "thread", "lane"):
    Enum(f"gpu.{_unit}", _AXES, f"a mapping to GPU {_unit}s")
ADDRESS_SPACE = Enum("gpu.address_space", _SPACES, "GPU address space")
MEMORY_SPACE = Enum("gpu.memory_space", _SPACES, "GPU address space")


class MaskAttr(AttrDef, name="gpu.mask"):
    """A bit for each processing unit that takes part."""

    mask = parameter(integer(IntegerType(64, "ui")).spelled("bits", lambda bits, _: str(bits)))

    syntax = "<{mask}>"


class LoopDimMapAttr(AttrDef, name="gpu.loop_dim_map"):
    """The processor that a dimension of an `scf.parallel` maps to."""

    processor = parameter(keyword_among(*_PROCESSORS))
    map = parameter(BARE_MAP_ATTR)
    bound = parameter(BARE_MAP_ATTR)

    syntax = "<{struct}>"


class BarrierOp(Op, name="gpu.barrier"):
    """Wait for the other threads of the workgroup."""

    syntax = "{attrs}"
