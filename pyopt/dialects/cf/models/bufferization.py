"""Branches pass buffers as they pass tensors."""

from pyopt.dialects.cf.ops import BranchOp, CondBranchOp, SwitchOp
from pyopt.interfaces.block_buffers import BranchBufferizer
from pyopt.interfaces.bufferization import Bufferizable

for kind in (BranchOp, CondBranchOp, SwitchOp):
    Bufferizable.add(kind, BranchBufferizer)
