"""The folds of the bufferization dialect."""

from pyopt.dialects.bufferization.ops import CloneOp, ToBufferOp, ToTensorOp
from pyopt.dialects.memref.builders import absorb_casts
from pyopt.rewrite import FoldResult, add_folds, fold

add_folds({CloneOp: (absorb_casts,)})


@fold(ToTensorOp)
def tensor_of_fresh_buffer(op: ToTensorOp) -> FoldResult:
    """Any op in between might write to the buffer."""
    earlier = op.buffer.defined_by(ToBufferOp)
    if earlier is None or earlier.next is not op or earlier.tensor.type is not op.result.type:
        return None
    return earlier.tensor


@fold(ToBufferOp)
def buffer_of_its_tensor(op: ToBufferOp) -> FoldResult:
    earlier = op.tensor.defined_by(ToTensorOp)
    return earlier.buffer if earlier and earlier.buffer.type is op.buffer.type else None
