"""Branches pass buffers as they pass tensors."""

from pyopt.dialects.cf.ops import JumpOp
from pyopt.interfaces.block_buffers import BranchBufferizer
from pyopt.interfaces.bufferization import Bufferizable

Bufferizable.add(JumpOp, BranchBufferizer)
