"""Which ops, types and attributes the eras of 2021 lack."""

from __future__ import annotations

from pyopt.ir import INDEX, FloatType, Operation, Type, VectorType
from pyopt.legacy import DECEMBER_2021, LLVM_14, SEPTEMBER_2021
from pyopt.legacy.names import OLD_NAMES
from pyopt.opdef import Op


def _names(**by_dialect: str) -> set[str]:
    return {f"{dialect}.{name}" for dialect, names in by_dialect.items() for name in names.split()}


_ALWAYS = {name.today for name in OLD_NAMES if SEPTEMBER_2021 in name.eras} | _names(
    builtin="module unrealized_conversion_cast",
    func="constant",
    affine="""apply min max for if load store yield parallel prefetch vector_load vector_store
        dma_start dma_wait""",
    scf="for if while condition yield execute_region parallel reduce reduce.return",
    tensor="""cast dim extract extract_slice from_elements generate insert insert_slice reshape
        yield""",
    memref="""alloc alloca alloca_scope alloca_scope.return cast collapse_shape copy
        dealloc dim dma_start dma_wait expand_shape get_global global load prefetch reinterpret_cast
        reshape store subview transpose view""",
    math="atan atan2 cos exp exp2 expm1 log log10 log1p log2 powf rsqrt sin sqrt tanh",
    complex="abs add create div eq exp im log log1p mul neg neq re sign sub",
    vector="broadcast fma load store shape_cast transfer_read transfer_write transpose bitcast",
    linalg="""generic yield index fill fill_rng_2d matmul batch_matmul matvec vecmat batch_matvec
        dot mmt4d quantized_matmul quantized_batch_matmul conv_1d conv_2d conv_3d pooling_nchw_max
        pooling_nhwc_max pooling_nhwc_min pooling_nhwc_sum pooling_ndhwc_max pooling_ndhwc_min
        pooling_ndhwc_sum conv_1d_nwc_wcf conv_2d_nchw_fchw conv_2d_nhwc_hwcf conv_2d_nhwc_hwcf_q
        conv_3d_ndhwc_dhwcf""",
)
_SINCE_DECEMBER = _names(
    arith="ceildivui",
    math="ctlz ctpop cttz erf",
    memref="rank",
    linalg="""depthwise_conv_1d_nwc_wc depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nhwc_hwc_q
        depthwise_conv_2d_nhwc_hwcm depthwise_conv_2d_nhwc_hwcm_q pooling_nhwc_max_unsigned
        pooling_nhwc_min_unsigned""",
)
_OPS = {
    SEPTEMBER_2021: _ALWAYS | {"linalg.copy"},
    DECEMBER_2021: _ALWAYS | _SINCE_DECEMBER | {"linalg.copy"},
    LLVM_14: _ALWAYS | _SINCE_DECEMBER,
}
_FLOATS = ("bf16", "f16", "f32", "f64", "f80", "f128")
_LATER_ATTRIBUTES = (
    "fastmath",
    "overflowFlags",
    "isExact",
    "roundingmode",
    "unsignedCmp",
    "branch_weights",
    "restrict",
    "writable",
    "read_only",
)


def casts_unsigned(op: Operation) -> bool:
    return getattr(op, "cast", None) == "cast_unsigned"


def _is_later_type(type_: Type, era: str) -> bool:
    if (
        isinstance(type_, VectorType)
        and era == SEPTEMBER_2021
        and (any(type_.scalable) or not type_.rank)
    ):
        return True
    return isinstance(type_.scalar, FloatType) and type_.scalar.name not in _FLOATS


def _later_feature(op: Op, era: str) -> str | None:
    declared = op.layout.attributes
    for key in _LATER_ATTRIBUTES:
        if (
            key in declared
            and op.attributes.get(key, declared[key].default) is not declared[key].default
        ):
            return f"'{key}'"
    if casts_unsigned(op) and (op.name != "linalg.matmul" or era == SEPTEMBER_2021):
        return "an unsigned cast"
    if not getattr(op, "has_default_maps", True):
        return "indexing maps of its own"
    if op.name == "scf.for" and op.operands[0].type is not INDEX:
        return "bounds that are not indices"
    if op.name == "linalg.copy" and op.results:
        return "tensors"
    if op.name == "tensor.splat" and len(op.operands) > 1:
        return "dynamic sizes"
    if op.name.endswith(".expand_shape"):
        dynamic = set(op.results[0].type.dynamic_dims)
        if any(len(dynamic.intersection(group)) > 1 for group in op.reassociation):  # type: ignore[attr-defined]
            return "several dynamic sizes in a group"
    types = op.operand_types + op.result_types
    if op.dialect == "bufferization" and any(getattr(type_, "encoding", None) for type_ in types):
        return "an encoding"
    later = [type_ for type_ in types if _is_later_type(type_, era)]
    return f"the type '{later[0]}'" if later else None


def why_not_spellable(op: Operation, era: str) -> str | None:
    """The message for an op that the era cannot spell. An unknown op stays in the generic form."""
    if not isinstance(op, Op):
        return None
    if op.name not in _OPS[era]:
        return f"has no spelling in the syntax of {era}"
    feature = _later_feature(op, era)
    return feature and f"with {feature} has no spelling in the syntax of {era}"
