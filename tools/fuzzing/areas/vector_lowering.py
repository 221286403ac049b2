"""Vector programs, through the canonicalizer and each lowering."""

from __future__ import annotations

from collections.abc import Callable

from fuzzing import vector_memory as memory
from fuzzing import vectors as v
from fuzzing.programs import Program

Step = Callable[[v.VectorBuilder], None]

_MOVES = (
    v.extract,
    v.insert,
    v.extract_slice,
    v.insert_slice,
    v.broadcast,
    v.transpose,
    v.shape_cast,
)
_OTHERS = (
    v.shuffle,
    v.elements,
    v.elementwise,
    v.rearranged_mask,
    v.reduction,
    v.contraction,
    v.bitcast,
)
_SCRIPT = """
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.vector.GROUP } : !transform.any_op
    transform.yield
  }
}
"""

# A flag, or a group of patterns, with the ops that it rewrites. `|` parts its options.
_SUBJECTS: list[tuple[str, tuple[Step, ...]]] = [
    *[("--canonicalize", _MOVES)] * 4,
    *[("--canonicalize", _MOVES + _OTHERS)] * 4,
    *[("--canonicalize", (memory.transfers, memory.transfers, memory.row_access, memory.gather))]
    * 2,
    *[
        (
            f"--convert-vector-to-scf={unroll}|lower-tensors|target-rank=0|target-rank=2|lower-scalable",
            (memory.transfers,),
        )
        for unroll in ("", "", "full-unroll ", "full-unroll ")
    ],
    ("--expand-masked-accesses", (memory.row_access,)),
    ("--lower-vector-mask", (memory.transfers, memory.gather)),
    ("--lower-vector-multi-reduction=|lowering-strategy=inner-reduction", (v.reduction,)),
    ("--lower-vector-to-from-elements-to-shuffle-tree", (v.elements,)),
    ("cast_away_vector_leading_one_dim", (*_MOVES, v.elementwise, v.contraction, memory.transfers)),
    ("drop_inner_most_unit_dims_from_xfer_ops", (memory.plain_transfers,)),
    ("drop_unit_dims_with_shape_cast", (v.elementwise, v.transpose, v.loop)),
    ("elementwise_to_vector", (v.elementwise,)),
    ("interleave_to_shuffle", (v.interleave,)),
    ("lower_bitcast", (v.bitcast,)),
    ("lower_broadcast", (v.broadcast,)),
    *[
        (
            "lower_contraction |lowering_strategy = dot|lowering_strategy = parallelarith",
            (v.contraction,),
        )
    ]
    * 3,
    ("lower_gather", (memory.gather,)),
    ("lower_interleave", (v.interleave,)),
    ("lower_masks", (v.rearranged_mask,)),
    ("lower_outerproduct", (v.outer_product,)),
    ("lower_scan", (v.scan,)),
    ("lower_shape_cast", (v.shape_cast,)),
    ("lower_transfer |max_transfer_rank = 3", (memory.plain_transfers, memory.transfers)),
    ("lower_transpose |lowering_strategy = shuffle_1d", (v.transpose,)),
    ("materialize_masks", (memory.transfers, v.rearranged_mask)),
    ("rank_reducing_subview_patterns", (memory.plain_transfers,)),
    ("reduction_to_contract", (v.reduction, v.contraction, v.transpose)),
    ("sink_mem_ops", (memory.row_access, v.extract)),
    ("sink_ops", (v.elementwise, v.extract)),
    (
        'split_transfer_full_partial |split_transfer_strategy = "vector-transfer"',
        (memory.plain_transfers,),
    ),
    ("transfer_permutation_patterns", (memory.transfers,)),
    ("unroll_from_elements", (v.elements,)),
    ("unroll_to_elements", (v.elements,)),
]


def generate(seed: int) -> Program:
    b = v.VectorBuilder(seed)
    subject, steps = _SUBJECTS[seed % len(_SUBJECTS)]
    name, *options = subject.split("|")
    name = (name + b.pick(["", *options])).rstrip("= ")
    for _ in range(b.random.randint(1, min(len(steps) + 1, 5))):
        b.pick(steps if b.chance(0.85) else _MOVES)(b)
    b.pick(steps)(b)
    made = b.scope or [b.latest()]
    function = b.finish("f", [value for value in made[:-1] if b.chance(0.4)] + made[-1:])
    tidying = ["canonicalize"] * b.chance(0.3)
    if name.startswith("--"):
        return Program(function, [name[2:], *tidying])
    return Program(function, ["transform-interpreter", *tidying], _SCRIPT.replace("GROUP", name))
