"""LLVM's intrinsics, as rows of a table. An op is declared when it is first needed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any, Final

from pyopt import ir
from pyopt.dialects.llvm import constraints as llvm
from pyopt.dialects.llvm import types
from pyopt.dialects.llvm.attributes import EXCEPTION_BEHAVIOR, ROUNDING_MODE, fastmath_flags
from pyopt.dialects.llvm.metadata import Metadata, node
from pyopt.dialects.llvm.ops.functions import BUNDLES, BundlingOp
from pyopt.dialects.llvm.ops.memory import AliasingOp
from pyopt.ir import Trait
from pyopt.opdef import SAME_ELEMENT_TYPE, SAME_OPERAND_ELEMENT_TYPE, Holds, Op, SameType, fields
from pyopt.opdef import attribute_constraints as attrs
from pyopt.opdef import type_constraints as builtin
from pyopt.opdef.rules import SameOperandType, TypeRule

_TYPES: Final[dict[str, builtin.TypeConstraint[Any]]] = {
    "": llvm.COMPATIBLE,
    "any": builtin.ANY,
    "i1": builtin.BOOL,
    "i8": builtin.exactly(ir.I8, "8-bit signless integer"),
    "i32": builtin.exactly(ir.I32, "32-bit signless integer"),
    "int": builtin.SIGNLESS_INTEGER,
    "float": llvm.FLOAT,
    "ptr": llvm.ANY_POINTER,
    "ptr0": builtin.exactly(types.POINTER, "LLVM pointer in address space 0"),
    "token": llvm.TOKEN,
    "ints": llvm.INTEGERS,
    "floats": llvm.FLOATS,
    "ptrs": llvm.POINTERS,
    "vec": llvm.VECTOR,
    "ivec": llvm.vector_of(builtin.SIGNLESS_INTEGER),
    "fvec": llvm.vector_of(llvm.FLOAT),
    "pvec": llvm.vector_of(llvm.ANY_POINTER),
    "mask": llvm.vector_of(builtin.BOOL),
}
_FLOAT_ATTR: attrs.AttrConstraint[ir.FloatAttr] = attrs.AttrConstraint(
    "64-bit float attribute",
    lambda attribute: isinstance(attribute, ir.FloatAttr) and attribute.type is ir.F64,
    wrap=lambda token: ir.FloatAttr(float(token.text)),
    rule="FLOAT",
    write=lambda attribute, speller: attribute.spell(speller),
)
_ATTRIBUTES: Final[dict[str, attrs.AttrConstraint[Any]]] = {
    "i1": attrs.integer(ir.I1),
    "i8": attrs.integer(ir.I8),
    "i32": attrs.I32_ATTR,
    "i64": attrs.I64_ATTR,
    "int": attrs.instance_of(ir.IntegerAttr, "arbitrary integer attribute"),
    "f64": _FLOAT_ATTR,
    "rounding": ROUNDING_MODE,
    "exceptions": EXCEPTION_BEHAVIOR,
    "scope": node("alias_scope"),
    "label": node("di_label"),
    "variable": node("di_local_variable", is_named=True),
}
_FIELDS: Final[dict[str, Any]] = {
    "fastmath": fastmath_flags(),
    "nontemporal": fields.flag(),
    "arg_attrs": fields.optional_attribute(attrs.DICTIONARY_ARRAY_ATTR),
    "res_attrs": fields.optional_attribute(attrs.DICTIONARY_ARRAY_ATTR),
    "pass_thru": fields.variadic_operand(llvm.VECTOR),
    "dst": fields.operand(llvm.ANY_POINTER, "write"),
    "src": fields.operand(llvm.ANY_POINTER, "read"),
    "locationExpr": fields.attribute(
        node("di_expression", is_named=True), default=Metadata("di_expression")
    ),
}


def _field(word: str) -> tuple[str, Any]:
    """`name:type` is an operand or, if named `res`, the result. `name=kind` is an attribute."""
    if word in _FIELDS:
        return word, _FIELDS[word]
    if "=" in word:
        name, _, kind = word.partition("=")
        return name, fields.attribute(_ATTRIBUTES[kind])
    name, _, kind = word.partition(":")
    return name, (fields.result if name == "res" else fields.operand)(_TYPES[kind])


# In a row's syntax, `$` stands for all operands, and `@` for the types of operands and result.
_CALL = "($) {attrs} : @"
_LISTED = "$ {attrs} : @"
_SAME = (SameType(),)
_ROWS: Final[dict[str, tuple[str, str, str | None, Sequence[TypeRule], int]]] = {}


def _rows(
    names: str, words: str, syntax: str | None = None, *rules: TypeRule, traits: int = 0
) -> None:
    for name in names.split():
        _ROWS[name] = names.split()[0], words, syntax, rules, traits


_pure = partial(_rows, traits=Trait.PURE)


def _prefixed(prefix: str, names: str) -> str:
    return " ".join([prefix + name for name in names.split()])


class _PairOfOperand(TypeRule):
    def verify(self, op: Any) -> None:
        if getattr(op.res.type, "body", None) != (op.a.type,) * 2:
            raise op.error(
                "expected result type to be an homogeneous struct with two elements matching the "
                f"operand type, but got '{op.res.type}'"
            )


class _PointerForEachLane(TypeRule):
    def verify(self, op: Any) -> None:
        wanted = (op.results or op.operands)[0].type.with_scalar(op.p.type.scalar)
        if op.p.type is not wanted:
            raise op.error(f"expected operand #{1 if op.results else 2} type to be '{wanted}'")


_NOT_TOO_LONG = Holds(
    lambda op: all(
        t.element_count * getattr(t.scalar, "width", 0) <= 1 << 17
        for t in op.operand_types + op.result_types
    ),
    "failed to verify that vectors are not bigger than 2^17 bits.",
)

# Arithmetic.
_pure(
    "exp exp2 exp10 fabs ceil floor log log2 log10 round roundeven trunc sqrt rint nearbyint "
    "sin cos tan asin acos atan sinh cosh tanh",
    "a:floats res fastmath",
    _CALL,
    *_SAME,
)
_pure(
    "copysign pow maxnum minnum maximum minimum atan2",
    "a:floats b:floats res fastmath",
    _CALL,
    *_SAME,
)
_pure("fma fmuladd", "a:floats b:floats c:floats res fastmath", _CALL, *_SAME)
_pure("powi ldexp", "a:floats b:int res fastmath", _CALL)
_pure("frexp", "a:floats res fastmath", _CALL)
_pure("sincos", "a:floats res fastmath", _CALL, _PairOfOperand())
_pure("lround lrint llrint", "a:floats res", _CALL)
_pure("llround", "a:float res", _CALL)
_pure("is.fpclass", "a:floats res bit=i32")
_pure("bitreverse bswap ctpop", "a:ints res", _CALL, *_SAME)
_pure(
    "smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat",
    "a:ints b:ints res",
    _CALL,
    *_SAME,
)
_pure("fshl fshr", "a:ints b:ints c:ints res", _CALL, *_SAME)
_pure("scmp ucmp", "a:ints b:ints res:ints", _CALL, SameOperandType())
_pure("ctlz cttz", "a:ints res is_zero_poison=i1", None, *_SAME)
_pure("abs", "a:ints res is_int_min_poison=i1")
_pure(
    " ".join([f"{name}.with.overflow" for name in "sadd uadd ssub usub smul umul".split()]),
    "a:ints b:ints res",
    None,
    SAME_OPERAND_ELEMENT_TYPE,
)
_pure(
    _prefixed("experimental.constrained.", "fptrunc uitofp sitofp"),
    "a res roundingmode=rounding fpExceptionBehavior=exceptions",
    "$ {roundingmode} {fpExceptionBehavior} {attrs} : {a.type} to {res.type}",
)
_pure(
    "experimental.constrained.fpext",
    "a res fpExceptionBehavior=exceptions",
    "$ {fpExceptionBehavior} {attrs} : {a.type} to {res.type}",
)

# Memory.
_ON_POINTER = "$ {attrs} : {p.type}"
_COPY_TAIL = " isVolatile=i1 arg_attrs res_attrs"
_rows("memcpy memmove", "dst src len:int" + _COPY_TAIL)
_rows("memcpy.inline", "dst src len=int" + _COPY_TAIL)
_rows("memset", "dst val:i8 len:int" + _COPY_TAIL)
_rows("memset.inline", "dst val:i8 len=int" + _COPY_TAIL)
_rows("prefetch", "p:ptr rw=i32 hint=i32 cache=i32")
_pure("ptrmask", "p:ptrs mask:ints res:ptrs", _LISTED, SameType("p", "res"))
_rows("lifetime.start lifetime.end vastart vaend stackrestore coro.resume", "p:ptr", _ON_POINTER)
_rows("launder.invariant.group strip.invariant.group", "p:ptr res:ptr", _ON_POINTER, *_SAME)
_rows("invariant.start", "p:ptr res:ptr0 size=i64", "{size}, " + _ON_POINTER)
_rows("invariant.end", "start:ptr0 p:ptr size=i64", "{start}, {size}, {p} {attrs} : {p.type}")
_rows("vacopy", "to:ptr p:ptr", "{p} to {to} {attrs} : {to.type}, {p.type}")
_rows("stacksave coro.size coro.align", "res", "{attrs} : {res.type}")
_pure("threadlocal.address", "p:ptr res")

# Hints, debug info and coroutines.
_rows("assume", "cond:i1", f"{{cond}} {BUNDLES} : {{cond.type}} {{attrs}}")
_rows("experimental.noalias.scope.decl", "scope=scope", "{scope} {attrs}")
_pure("ssa.copy", "a:any res", "$ {attrs} : {a.type}", *_SAME)
_pure("is.constant", "a res:i1")
_pure("expect", "a:int b:int res", "$ {attrs} : {a.type}", *_SAME)
_pure("expect.with.probability", "a:int b:int res prob=f64", "$, {prob} {attrs} : {a.type}", *_SAME)
_rows("var.annotation", "p:ptr note:ptr file:ptr line:i32 attr:ptr")
_rows("ptr.annotation", "p:ptr note:ptr file:ptr line:i32 attr:ptr res", None, SameType("res", "p"))
_rows("annotation", "a:int note:ptr file:ptr line:i32 res", None, SameType("res", "a"))
_rows("trap debugtrap", "", "{attrs}")
_rows("ubsantrap", "failureKind=i8", "~<{{failureKind = {failureKind} : i8}}> {attrs}")
_DESCRIBED = "{varInfo} [?{locationExpr}?] = {a} : {a.type} {attrs}"
_rows("dbg.declare", "a:ptr varInfo=variable locationExpr", _DESCRIBED)
_rows("dbg.value", "a varInfo=variable locationExpr", _DESCRIBED)
_rows("dbg.label", "label=label", "{label} {attrs}")
_rows("coro.id", "align:i32 promise:ptr address:ptr functions:ptr res", _LISTED)
_rows("coro.begin coro.free", "token:token p:ptr res", _LISTED)
_rows("coro.save", "p:ptr res", _LISTED)
_rows("coro.suspend", "save:token final:i1 res", "$ {attrs} : {res.type}")
_rows("coro.end", "p:ptr unwind:i1 values:token res", _LISTED)
_rows("coro.promise", "p:ptr align:i32 reverse:i1 res:ptr", _LISTED)

# Vectors and matrices.
_REDUCE = "vector.reduce."
_pure(
    _prefixed(_REDUCE, "add and mul or smax smin umax umin xor"),
    "a:ivec res",
    None,
    SAME_ELEMENT_TYPE,
)
_pure(
    _prefixed(_REDUCE, "fmax fmin fmaximum fminimum"),
    "a:fvec res fastmath",
    _CALL,
    SAME_ELEMENT_TYPE,
)
_pure(_prefixed(_REDUCE, "fadd fmul"), "start:float a:fvec res fastmath", None, SAME_ELEMENT_TYPE)
_rows("vscale", "res")
_pure("stepvector", "res:ivec", "{attrs} : {res.type}")
_pure("get.active.lane.mask", "a:int b:int res", "$ {attrs} : {a.type}, {b.type} to {res.type}")
_pure(
    "vector.insert",
    "whole:vec part:vec res:vec pos=i64",
    "{part}, {whole}[{pos}] {attrs} : {part.type} into {res.type}",
    SameType("whole", "res"),
    _NOT_TOO_LONG,
    Holds(
        lambda op: types.is_scalable(op.part.type) <= types.is_scalable(op.whole.type),
        "failed to verify that it is not inserting scalable into fixed-length vectors.",
    ),
)
_pure(
    "vector.extract",
    "whole:vec res:vec pos=i64",
    "{whole}[{pos}] {attrs} : {res.type} from {whole.type}",
    _NOT_TOO_LONG,
    Holds(
        lambda op: types.is_scalable(op.res.type) <= types.is_scalable(op.whole.type),
        "failed to verify that it is not extracting scalable from fixed-length vectors.",
    ),
)
_pure(
    "vector.interleave2",
    "vec1:vec vec2:vec res",
    None,
    SameType("vec1", "vec2"),
    Holds(
        lambda op: op.res.type is op.vec1.type.with_shape([2 * op.vec1.type.shape[0]]),
        "failed to verify that result has twice as many elements as 'vec1'",
    ),
)
_pure("vector.deinterleave2", "a:vec res")
_MASKED = "{p}, {mask}[?, {pass_thru}?] {attrs} : @"
_MASKED_STORE = "$ {attrs} : {a.type}, {mask.type} into {p.type}"
_rows("masked.load", "p:ptr mask:mask pass_thru res:vec alignment=i32 nontemporal", _MASKED)
_rows(
    "masked.gather",
    "p:pvec mask:mask pass_thru res:vec alignment=i32",
    _MASKED,
    _PointerForEachLane(),
)
_rows("masked.store", "a:vec p:ptr mask:mask alignment=i32", _MASKED_STORE)
_rows(
    "masked.scatter", "a:vec p:pvec mask:mask alignment=i32", _MASKED_STORE, _PointerForEachLane()
)
_rows("masked.expandload", "p:ptr mask:mask other:vec res arg_attrs res_attrs")
_rows("masked.compressstore", "a:vec p:ptr mask:mask arg_attrs res_attrs")
_MATRIX = " rows=i32 columns=i32"
_STRIDED = "{p}, <stride = {stride}> {attrs} : "
_rows(
    "matrix.column.major.load",
    "p:ptr stride:int res:vec isVolatile=i1" + _MATRIX,
    _STRIDED + "{res.type} from {p.type} stride {stride.type}",
)
_rows(
    "matrix.column.major.store",
    "a:vec p:ptr stride:int isVolatile=i1" + _MATRIX,
    "{a}, " + _STRIDED + "{a.type} to {p.type} stride {stride.type}",
)
_rows(
    "matrix.multiply", "a:vec b:vec res:vec lhs_rows=i32 lhs_columns=i32 rhs_columns=i32", _LISTED
)
_rows("matrix.transpose", "a:vec res:vec" + _MATRIX, "$ {attrs} : {a.type} into {res.type}")

# Vector predication: each takes a mask and a length.
_LANES = " mask:mask length:i32"
for _names, _words in {
    "add sub mul sdiv udiv srem urem ashr lshr shl or and xor smax smin umax umin": "a:ivec b:ivec",
    "fadd fsub fmul fdiv frem": "a:fvec b:fvec",
    "fmuladd fma": "a:fvec b:fvec c:fvec",
    "fneg fptrunc fpext fptoui fptosi": "a:fvec",
    "trunc zext sext uitofp sitofp inttoptr": "a:ivec",
    "ptrtoint": "a:pvec",
    _prefixed("reduce.", "add mul and or xor smax smin umax umin"): "start:int a:ivec",
    _prefixed("reduce.", "fadd fmul fmax fmin"): "start:float a:fvec",
}.items():
    _pure(_prefixed("vp.", _names), f"{_words}{_LANES} res")
_pure("vp.select vp.merge", "mask:mask a:vec b:vec length:i32 res")
_rows("vp.load", f"p:ptr{_LANES} res")
_rows("vp.store", f"a:vec p:ptr{_LANES}")
_rows("experimental.vp.strided.load", f"p:ptr stride:int{_LANES} res")
_rows("experimental.vp.strided.store", f"a:vec p:ptr stride:int{_LANES}")


def _declare(name: str) -> type:
    first, words, syntax, rules, traits = _ROWS[name]
    declared = dict(map(_field, words.split()))
    own = type("Intrinsic", (Op,), declared)  # Its operands come before those of another base.
    members: dict[str, object] = {"__doc__": f"LLVM's `llvm.{name}`.", "rules": rules}
    if syntax is not None:
        operands = [key for key, field in declared.items() if field.group == "operands"]
        typed = ", ".join(operands + ["res"] * ("res" in declared))
        syntax = syntax.replace("$", ", ".join([f"{{{key}}}" for key in operands]))
        members["syntax"] = syntax.replace("@", f"{{signature({typed})}}")
        members["rule"] = f"op_intr_{first.replace('.', '_')}"
    bases = (own, *[BundlingOp] * (name == "assume"), *[AliasingOp] * ("dst" in declared))
    title = name.title().replace(".", "") + "Op"
    return type(title, bases, members, name=f"llvm.intr.{name}", traits=traits)


types.DIALECT.deferred_ops.update({f"llvm.intr.{name}": partial(_declare, name) for name in _ROWS})


def intrinsic(name: str) -> type[Op]:
    """The op `llvm.intr.NAME`."""
    kind = types.DIALECT.find_op(f"llvm.intr.{name}")
    assert kind is not None, name
    return kind
