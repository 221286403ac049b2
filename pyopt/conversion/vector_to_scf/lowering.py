"""Chooses the patterns that the options ask for, and runs them."""

from __future__ import annotations

from functools import partial

from pyopt.conversion.vector_to_scf.elements import loop_over_elements, write_columns
from pyopt.conversion.vector_to_scf.looping import loop_over_rows, through_buffers
from pyopt.conversion.vector_to_scf.printing import print_elements
from pyopt.conversion.vector_to_scf.rows import Options
from pyopt.conversion.vector_to_scf.unrolling import Unroller
from pyopt.dialects.vector.ops.transfers import Transfer, TransferReadOp, TransferWriteOp
from pyopt.ir import Operation
from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter, apply_greedily, pattern
from pyopt.rewrite.greedy import NO_LIMIT
from pyopt.support.permutations import inverted
from pyopt.transforms.vector.transfers import TRANSFER_PERMUTATION_PATTERNS, with_transpose


def _order_like_mask(options: Options, op: Transfer, rewriter: Rewriter) -> Outcome:
    """A mask follows the base, so its rows are those of the vector only if that does too."""
    dims = op.permutation_map.dims
    if op.mask is None or dims == sorted(dims):
        return NoMatch("the vector's dimensions are in the order of the mask's")
    order = inverted([-1 if expr.dim is None else expr.dim for expr in op.permutation_map.results])
    return options.obstacle_to_rows(op) or with_transpose(op, order, rewriter)


def scf_patterns(options: Options) -> list[Pattern]:
    transfers = partial(pattern, TransferReadOp, TransferWriteOp)
    patterns = [transfers(label="OrderTransferLikeMask")(partial(_order_like_mask, options))]
    if options.full_unroll:
        unroller = Unroller(options)
        patterns += [
            pattern(TransferReadOp, label="UnrollTransferReadConversion")(unroller.read),
            pattern(TransferWriteOp, label="UnrollTransferWriteConversion")(unroller.write),
        ]
    else:
        patterns += [
            transfers(label="PrepareTransferConversion")(partial(through_buffers, options)),
            transfers(label="TransferOpConversion")(partial(loop_over_rows, options)),
        ]
    if options.lower_scalable:
        writes = pattern(TransferWriteOp, label="ScalableTransposeTransferWriteConversion")
        patterns.append(writes(partial(write_columns, options)))
    if options.target_rank == 1:
        patterns.append(
            transfers(label="TransferOp1dConversion")(partial(loop_over_elements, options))
        )
    return [*patterns, print_elements]


def convert_vector_to_scf(root: Operation, options: Options) -> None:
    apply_greedily(root, TRANSFER_PERMUTATION_PATTERNS)
    apply_greedily(root, scf_patterns(options), max_iterations=NO_LIMIT)  # A sweep for each rank.
