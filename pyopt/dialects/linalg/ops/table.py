"""The named ops: the loops, maps and body of each.

A row gives the loops as letters, reductions in capitals, and then the letters that index each
operand, with `-` for a scalar. In the first operand of a windowed op, `d`, `h` and `w` stand for
`h * stride + H * dilation`. A row without loops applies at any rank.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

from pyopt.dialects.linalg.ops.scalars import ARITY, UNARY, Scalars
from pyopt.dialects.linalg.ops.shapes import Maps
from pyopt.dialects.linalg.ops.structured import PARALLEL, REDUCTION
from pyopt.ir import F64, I32, INDEX, AffineExpr, AffineMap, FloatAttr, IntegerAttr, Value, dim_expr

Body = Callable[[Scalars, Sequence[Value], bool], Value]
"""Gets the block's arguments and whether casts are unsigned, and returns what to yield."""

_SPATIAL = "dhw"


class Definition:
    def __init__(self, summary: str, body: Body, indexing: str = "", arity: int = 0) -> None:
        self.summary = summary
        self.body = body
        self.loops, *self.operands = indexing.split() or [""]
        self.num_operands = len(self.operands) or arity + 1
        self.iterator_types = tuple([REDUCTION if c.isupper() else PARALLEL for c in self.loops])
        self.windowed = [c for c in _SPATIAL if c.upper() in self.loops]

    @property
    def has_strides(self) -> bool:
        return bool(self.windowed) and "n" in self.loops

    def maps(self, strides: Sequence[int] = (), dilations: Sequence[int] = ()) -> Maps:
        ones = (1,) * len(self.windowed)
        return _maps(self, tuple(strides) or ones, tuple(dilations) or ones)


@cache
def _maps(row: Definition, strides: tuple[int, ...], dilations: tuple[int, ...]) -> Maps:
    loops = {letter: dim_expr(position) for position, letter in enumerate(row.loops)}
    image: dict[str, AffineExpr] = dict(loops)
    for letter, stride, dilation in zip(row.windowed, strides, dilations, strict=True):
        image[letter] = loops[letter] * stride + loops[letter.upper()] * dilation
    return tuple(
        AffineMap(len(loops), 0, [(loops if at else image)[c] for c in letters.strip("-")])
        for at, letters in enumerate(row.operands)
    )


def multiply_accumulate(scalars: Scalars, values: Sequence[Value], unsigned: bool) -> Value:
    """With five arguments, the third and fourth are the zero points of the first two."""
    total, factors = values[-1], []
    for position, value in enumerate(values[:2]):
        factor = scalars.cast(value, total.type, unsigned)
        if len(values) == 5:
            factor = scalars.apply("sub", factor, scalars.cast(values[position + 2], total.type))
        factors.append(factor)
    return scalars.apply("add", total, scalars.apply("mul", *factors))


def applying(function: str) -> Body:
    return lambda scalars, values, _: scalars.apply(function, *values[:-1])


def _pooling(function: str) -> Body:
    def body(scalars: Scalars, values: Sequence[Value], _: bool) -> Value:
        element = scalars.cast(values[0], values[2].type, function.endswith("unsigned"))
        return scalars.apply(function, values[2], element)

    return body


def _random(scalars: Scalars, values: Sequence[Value], _: bool) -> Value:
    """Two rounds of a linear congruential generator, seeded by the indices, scaled to a range."""
    low, high, state, output = values
    half_range = scalars.cast(scalars.constant(IntegerAttr(2**31 - 1)), F64)
    column, row = (
        scalars.cast(scalars.emit("linalg.index", INDEX, dim=IntegerAttr(dim)), I32)
        for dim in (1, 0)
    )
    for index in (row, column):
        state = scalars.apply("add", index, state)
        for function, number in (("mul", 1103515245), ("add", 12345)):
            term = scalars.cast(scalars.constant(IntegerAttr(number)), I32)
            state = scalars.apply(function, state, term)
    sample = scalars.apply("add", half_range, scalars.cast(state, F64))
    width = scalars.apply("sub", high, low)
    scale = scalars.apply("mul", width, scalars.constant(FloatAttr(2.3283064e-10)))
    return scalars.cast(scalars.apply("add", scalars.apply("mul", sample, scale), low), output.type)


_CONTRACTIONS = {
    "dot": ("The dot product of two vectors.", "K K K -"),
    "matvec": ("A matrix times a vector.", "mK mK K m"),
    "vecmat": ("A vector times a matrix.", "nK K Kn n"),
    "batch_matvec": ("A batch of matrices times vectors.", "bmK bmK bK bm"),
    "batch_vecmat": ("A batch of vectors times matrices.", "bnK bK bKn bn"),
    "mmt4d": ("A tiled matrix times a tiled, transposed matrix.", "mnKijL mKiL nKjL mnij"),
    "batch_mmt4d": ("A batch of `mmt4d` products.", "bmnKijL bmKiL bnKjL bmnij"),
    "quantized_matmul": ("A matrix product with zero points.", "mnK mK Kn - - mn"),
    "quantized_batch_matmul": (
        "A batch of matrix products with zero points.",
        "bmnK bmK bKn - - bmn",
    ),
}

# A `q` at the end of a row adds the op's `_q` variant, which has zero points.
_CONVOLUTIONS = """
conv_1d                       wW        w     W     w
conv_2d                       hwHW      hw    HW    hw
conv_3d                       dhwDHW    dhw   DHW   dhw
conv_1d_nwc_wcf               nwfWC     nwC   WCf   nwf
conv_1d_ncw_fcw               nfwCW     nCw   fCW   nfw
conv_2d_nhwc_hwcf             nhwfHWC   nhwC  HWCf  nhwf   q
conv_2d_nhwc_fhwc             nhwfHWC   nhwC  fHWC  nhwf   q
conv_2d_nchw_fchw             nfhwCHW   nChw  fCHW  nfhw   q
conv_2d_ngchw_fgchw           ngfhwCHW  ngChw fgCHW ngfhw
conv_2d_ngchw_gfchw           ngfhwCHW  ngChw gfCHW ngfhw  q
conv_2d_nhwgc_gfhwc           nhwgfHWC  nhwgC gfHWC nhwgf  q
conv_3d_ndhwc_dhwcf           ndhwfDHWC ndhwC DHWCf ndhwf  q
conv_3d_ncdhw_fcdhw           nfdhwCDHW nCdhw fCDHW nfdhw
depthwise_conv_1d_nwc_wc      nwcW      nwc   Wc    nwc
depthwise_conv_1d_ncw_cw      nwcW      ncw   cW    ncw
depthwise_conv_1d_nwc_wcm     nwcmW     nwc   Wcm   nwcm
depthwise_conv_2d_nhwc_hwc    nhwcHW    nhwc  HWc   nhwc   q
depthwise_conv_2d_nchw_chw    nhwcHW    nchw  cHW   nchw
depthwise_conv_2d_nhwc_hwcm   nhwcmHW   nhwc  HWcm  nhwcm  q
depthwise_conv_3d_ndhwc_dhwc  ndhwDHWc  ndhwc DHWc  ndhwc
depthwise_conv_3d_ncdhw_cdhw  ndhwDHWc  ncdhw cDHW  ncdhw
depthwise_conv_3d_ndhwc_dhwcm ndhwmDHWc ndhwc DHWcm ndhwcm
"""

_POOLINGS = {
    "nwc": "sum max min max_unsigned min_unsigned",
    "ncw": "sum max",
    "nhwc": "sum max min max_unsigned min_unsigned",
    "nchw": "sum max",
    "ndhwc": "sum max min",
}
_FUNCTIONS = {"sum": "add", "max": "max_signed", "min": "min_signed"}
_ELEMENTWISE = (*UNARY, "add", "sub", "mul", "div", "div_unsigned", "max", "min", "powf", "select")

Row = tuple[str, Body, str, int]


def _rows() -> dict[str, Row]:
    rows: dict[str, Row] = {
        "fill_rng_2d": ("Fill a matrix with pseudo-random numbers.", _random, "mn - - - mn", 0)
    }
    for name in _ELEMENTWISE:
        function = _FUNCTIONS.get(name, name)
        rows[name] = (f"Elementwise `{name}`.", applying(function), "", ARITY[function])
    for name, (summary, indexing) in _CONTRACTIONS.items():
        rows[name] = (summary, multiply_accumulate, indexing, 0)
    for line in _CONVOLUTIONS.strip().splitlines():
        name, loops, image, kernel, output, *quantized = line.split()
        summary = f"Convolve a `{image.lower()}` image with a `{kernel.lower()}` filter"
        inputs = f"{loops} {image} {kernel}"
        rows[name] = (f"{summary}.", multiply_accumulate, f"{inputs} {output}", 0)
        if quantized:
            summary += ", with zero points."
            rows[f"{name}_q"] = (summary, multiply_accumulate, f"{inputs} - - {output}", 0)
    for layout, kinds in _POOLINGS.items():
        window = layout.strip("nc").upper()
        for kind in kinds.split():
            rows[f"pooling_{layout}_{kind}"] = (
                f"The `{kind}` of each window of a `{layout}` image.",
                _pooling(_FUNCTIONS.get(kind, kind)),
                f"{layout}{window} {layout} {window} {layout}",
                0,
            )
    return rows


ROWS = _rows()
"""What `Definition` takes, by the op's name."""
