"""Integer, float and affine arithmetic, mostly on values at the edges of their types."""

from __future__ import annotations

from fuzzing.builder import Builder, Val, commas

INTEGERS = ("i1", "i4", "i8", "i8", "i16", "i32", "i32", "i64", "i65", "index")
FLOATS = ("f16", "bf16", "f32", "f32", "f32", "f64")
RELATIONS = "eq ne slt sle sgt sge ult ule ugt uge".split()
_FLOAT_RELATIONS = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split()
_TOTAL = "addi addi subi subi muli andi ori xori maxsi maxui minsi minui shli shrsi shrui".split()
_DIVISIONS = "divsi divui remsi remui ceildivsi ceildivui floordivsi".split()
_INDEX = "add sub mul and or xor maxs maxu mins minu shl shrs shru divs divu rems ceildivs".split()
_FLOAT_BINARY = "addf addf subf mulf mulf divf remf maximumf minimumf maxnumf minnumf".split()
_MATH = "absf ceil floor round roundeven trunc sqrt exp log tanh".split()
# The bits of infinity, NaN, the largest number and the least.
_SPECIAL_BITS = {
    "f16": ("7C00", "FC00", "7E00", "7BFF", "0001"),
    "bf16": ("7F80", "FF80", "7FC0", "7F7F"),
    "f32": ("7F800000", "FF800000", "7FC00000", "7F7FFFFF", "00000001"),
    "f64": ("7FF0000000000000", "FFF0000000000000", "7FF8000000000000", "7FEFFFFFFFFFFFFF"),
}


def is_float(type_: str) -> bool:
    return type_ in FLOATS


def width(type_: str) -> int:
    return 64 if type_ == "index" else int(type_.lstrip("bfi"))


def literal(b: Builder, type_: str) -> str:
    if is_float(type_):
        if b.chance(0.15):
            return "0x" + b.pick(_SPECIAL_BITS[type_])
        return b.pick(("0.0", "-0.0", "1.0", "1.0", "-1.0", "2.0", "0.5", "-2.5", "3.0", "127.5"))
    half = 1 << (width(type_) - 1)
    number = b.pick((0, 0, 1, 1, -1, -1, 2, 3, -3, 7, width(type_) - 1, -half, half - 1, 1 - half))
    return str((number + half) % (2 * half) - half)


def constant(b: Builder, type_: str) -> Val:
    return b.emit(f"arith.constant {literal(b, type_)} : {type_}", type_)


def scalar(b: Builder, type_: str) -> Val:
    known = [value for value in b.scope if value.type == type_]
    if b.chance(0.3):
        return constant(b, type_)
    if known and b.chance(0.93):
        return b.recent(known)
    return b.offer(b.argument(type_))


def _flags(b: Builder, name: str) -> str:
    if name in ("addi", "subi", "muli", "shli", "trunci") and b.chance(0.2):
        return f" overflow<{b.pick(('nsw', 'nuw', 'nsw, nuw'))}>"
    return " exact" if name in ("divsi", "divui", "shrsi", "shrui") and b.chance(0.1) else ""


def _integer_op(b: Builder, type_: str, may_trap: bool) -> Val:
    lhs, rhs, roll = scalar(b, type_), scalar(b, type_), b.random.random()
    if roll < 0.08 and type_ != "index":
        name = b.pick(("addui_extended", "mulsi_extended", "mului_extended"))
        low, high = b.fresh(type_), b.fresh("i1" if name == "addui_extended" else type_)
        carry = ", i1" * (name == "addui_extended")
        b.line(f"{low}, {high} = arith.{name} {lhs}, {rhs} : {type_}{carry}")
        b.offer(high)
        return b.pick((low, high)) if high.type == type_ else low
    if roll < 0.13:
        return b.emit(f"math.{b.pick(('absi', 'ctlz', 'cttz', 'ctpop'))} {lhs} : {type_}", type_)
    if roll < 0.4 and type_ == "index" and may_trap:
        return b.emit(f"index.{b.pick(_INDEX)} {lhs}, {rhs}", type_)
    name = b.pick(_DIVISIONS if may_trap and roll > 0.85 and type_ != "i1" else _TOTAL)
    if name in _DIVISIONS and b.chance(0.8):
        rhs = b.emit(f"arith.constant {b.pick((1, -1, 2, 3, -2, 7))} : {type_}", type_)
    return b.emit(f"arith.{name} {lhs}, {rhs}{_flags(b, name)} : {type_}", type_)


def _float_op(b: Builder, type_: str) -> Val:
    lhs, roll = scalar(b, type_), b.random.random()
    if roll < 0.15:
        return b.emit(f"arith.negf {lhs} : {type_}", type_)
    if roll < 0.3:
        return b.emit(f"math.{b.pick(_MATH)} {lhs} : {type_}", type_)
    name = "math.copysign" if roll < 0.36 else f"arith.{b.pick(_FLOAT_BINARY)}"
    return b.emit(f"{name} {lhs}, {scalar(b, type_)} : {type_}", type_)


def cast(b: Builder, value: Val, target: str) -> Val:
    source, sign = value.element, b.pick("su")
    if source == target:
        return value
    if "index" in (source, target):
        if is_float(source) or is_float(target):
            return cast(b, cast(b, value, "i32"), target)
        name = b.pick(("index_cast", "index_castui"))
    elif is_float(source) != is_float(target):
        name = f"fpto{sign}i" if is_float(source) else f"{sign}itofp"
        name = "bitcast" if width(source) == width(target) and b.chance(0.3) else name
    elif width(source) == width(target):
        return cast(b, cast(b, value, "f32"), target)
    elif is_float(source):
        name = "extf" if width(target) > width(source) else "truncf"
    else:
        name = f"ext{sign}i" if width(target) > width(source) else "trunci"
    return b.emit(f"arith.{name} {value}{_flags(b, name)} : {source} to {target}", target)


def condition(b: Builder, type_: str) -> Val:
    if b.chance(0.3):
        return scalar(b, "i1")
    test = f"cmpf {b.pick(_FLOAT_RELATIONS)}" if is_float(type_) else f"cmpi {b.pick(RELATIONS)}"
    return b.offer(b.emit(f"arith.{test}, {scalar(b, type_)}, {scalar(b, type_)} : {type_}", "i1"))


def arithmetic(b: Builder, types: list[str], type_: str = "", may_trap: bool = True) -> Val:
    """One more op, giving `type_` or any of `types`."""
    type_, roll = type_ or b.pick(types), b.random.random()
    if roll < 0.22 and (others := [other for other in types if other != type_]):
        return b.offer(cast(b, scalar(b, b.pick(others)), type_))
    if roll > 0.86:
        operands = [condition(b, b.pick(types)), scalar(b, type_), scalar(b, type_)]
        return b.offer(b.emit(f"arith.select {commas(operands)} : {type_}", type_))
    return b.offer(_float_op(b, type_) if is_float(type_) else _integer_op(b, type_, may_trap))


def affine_expr(b: Builder, leaves: list[str], depth: int = 3) -> str:
    if not depth or b.chance(0.15):
        return b.pick(leaves) if b.chance(0.85) else str(b.pick((-7, -1, 0, 1, 4, 12)))
    kind = b.pick(("+", "+", "-", "*", "floordiv", "ceildiv", "mod"))
    lhs = affine_expr(b, leaves, depth - 1)
    if kind in "+-":
        return f"({lhs} {kind} {affine_expr(b, leaves, depth - 1)})"
    return f"({lhs} {kind} {b.pick((1, 2, 2, 3, 4, 4, 6, 8, *[-1, -2] * (kind == '*')))})"


def affine(b: Builder) -> Val:
    roll, first, second = b.random.random(), scalar(b, "index"), scalar(b, "index")
    basis = [b.pick((1, 2, 3, 4)) for _ in range(b.pick((1, 2)))]
    if roll < 0.1:
        high, low = b.fresh("index"), b.fresh("index")
        b.line(
            f"{high}, {low} = affine.delinearize_index {first} into ({commas(basis)})"
            " : index, index"
        )
        b.offer(high)
        return b.offer(low)
    if roll < 0.2:
        text = f"affine.linearize_index [{first}, {second}] by ({commas(basis)}) : index"
        return b.offer(b.emit(text, "index"))
    name = b.pick(("apply", "apply", "min", "max"))
    results = [
        affine_expr(b, ["d0", "d1"]) for _ in range(1 if name == "apply" else b.pick((2, 3)))
    ]
    text = f"affine.{name} affine_map<(d0, d1) -> ({commas(results)})>({first}, {second})"
    return b.offer(b.emit(text, "index"))
