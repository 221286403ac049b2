"""The keywords, flags and constants of the llvm dialect."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Final

from pyopt.dialects.arith.enums import INTEGER_PREDICATE as ARITH_PREDICATE
from pyopt.dialects.llvm.metadata import is_node
from pyopt.ir import I32, IntegerAttr, Speller
from pyopt.opdef import Enum, FlagSet, attribute, integer_enum
from pyopt.opdef.attribute_constraints import FLAT_SYMBOL_REF_ATTR, AttrConstraint
from pyopt.opdef.enums import UnknownCaseError
from pyopt.opdef.fields import Field
from pyopt.opdef.parametrized import AttrDef, parameter
from pyopt.support.strings import quote

FASTMATH = FlagSet(
    "llvm.fastmath",
    "nnan ninf nsz arcp contract afn reassoc".split(),
    "LLVM fastmath flags",
    everything="fast",
)


def fastmath_flags() -> Field[frozenset[str]]:
    return attribute(FASTMATH, key="fastmathFlags", default=())


def _bit_flags(
    bits: Mapping[str, int], description: str, separator: str, rule: str
) -> AttrConstraint[frozenset[str]]:
    """Flags that are stored as an integer. A keyword hides a later one whose bits it has too."""

    def keywords(attribute: IntegerAttr) -> frozenset[str]:
        found, left = [], attribute.value
        for keyword, mask in bits.items():
            if left & mask == mask:
                found.append(keyword)
                left &= ~mask
        return frozenset(found)

    def number(given: Iterable[str]) -> IntegerAttr:
        total = 0
        for keyword in given:
            if keyword not in bits and keyword != "none":
                raise UnknownCaseError(keyword, ["none", *bits])
            total |= bits.get(keyword, 0)
        return IntegerAttr(total, I32)

    return AttrConstraint(
        description,
        lambda attribute: isinstance(attribute, IntegerAttr) and attribute.type is I32,
        keywords,
        number,
        rule,
        lambda given, _: separator.join([keyword for keyword in bits if keyword in given]),
    )


OVERFLOW = _bit_flags({"nsw": 1, "nuw": 2}, "LLVM integer overflow flags", ", ", "commas{keyword}")
OVERFLOW.upgrade = lambda old: OVERFLOW.wrap(old.get()) if is_node(old, "overflow") else old
NO_WRAP = _bit_flags(
    {"inbounds": 3, "inbounds_flag": 1, "nusw": 2, "nuw": 4}, "GEP no-wrap flags", "|", "wrap_flags"
)

INTEGER_PREDICATE = ARITH_PREDICATE.spelled("string", lambda name, _: quote(name))
FLOAT_PREDICATE = integer_enum(
    "_false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno _true".split(),
    description="llvm.fcmp comparison predicate",
).spelled("string", lambda name, _: quote(name))

ORDERING = integer_enum(
    {"not_atomic": 0, "unordered": 1, "monotonic": 2}
    | {"acquire": 4, "release": 5, "acq_rel": 6, "seq_cst": 7},
    description="Atomic ordering for LLVM's memory model",
)
ATOMIC_KIND = integer_enum(
    "xchg add sub _and nand _or _xor max min umax umin fadd fsub fmax fmin uinc_wrap udec_wrap "
    "usub_cond usub_sat fmaximum fminimum".split(),
    description="llvm.atomicrmw binary operations",
)
ROUNDING_MODE = integer_enum(
    {"towardzero": 0, "tonearest": 1, "upward": 2, "downward": 3, "tonearestaway": 4, "dynamic": 7},
    description="LLVM Rounding Mode whose minimum value is 0",
)
EXCEPTION_BEHAVIOR = integer_enum(
    ["ignore", "maytrap", "strict"], description="LLVM Exception Behavior"
)
ASM_DIALECT = integer_enum(["att", "intel"], description="ATT (0) or Intel (1) asm dialect")

LINKAGE = Enum(
    "llvm.linkage",
    "external available_externally linkonce linkonce_odr weak weak_odr appending internal private "
    "extern_weak common".split(),
    "LLVM Linkage specification",
)
VISIBILITY = integer_enum(["", "hidden", "protected"], description="LLVM GlobalValue Visibility")
UNNAMED_ADDR = integer_enum(
    ["", "local_unnamed_addr", "unnamed_addr"], description="LLVM GlobalValue UnnamedAddr"
)
_COMDAT = Enum(
    "llvm.comdat", "any exactmatch largest nodeduplicate samesize".split(), "", bracketed=False
)
COMDAT_KIND = integer_enum(_COMDAT.cases, description="LLVM Comdat Types")
TAIL_CALL = Enum(
    "llvm.tailcallkind",
    "none notail musttail tail".split(),
    "LLVM Calling Convention specification",
)
CALLING_CONVENTION = Enum(
    "llvm.cconv",
    """ccc fastcc coldcc cc_10 cc_11 anyregcc preserve_mostcc preserve_allcc swiftcc cxx_fast_tlscc
    tailcc cfguard_checkcc swifttailcc x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc
    arm_aapcs_vfpcc msp430_intrcc x86_thiscallcc ptx_kernelcc ptx_devicecc spir_funccc spir_kernelcc
    intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc hhvmcc hhvm_ccc x86_intrcc avr_intrcc
    avr_signalcc avr_builtincc amdgpu_vscc amdgpu_gscc amdgpu_pscc amdgpu_cscc amdgpu_kernelcc
    x86_regcallcc amdgpu_hscc msp430_builtincc amdgpu_lscc amdgpu_escc aarch64_vectorcallcc
    aarch64_sve_vectorcallcc wasm_emscripten_invokecc amdgpu_gfxcc m68k_intrcc""".split(),
    "LLVM Calling Convention specification",
)


class UndefAttr(AttrDef, name="llvm.undef"):
    """What `llvm.mlir.undef` is, as a constant."""


class PoisonAttr(AttrDef, name="llvm.poison"):
    """What `llvm.mlir.poison` is, as a constant."""


class ZeroAttr(AttrDef, name="llvm.zero"):
    """The zero of any type."""


UNDEF: Final = UndefAttr()
POISON: Final = PoisonAttr()
ZERO: Final = ZeroAttr()


class DsoLocalEquivalentAttr(AttrDef, name="llvm.dso_local_equivalent"):
    """What `llvm.dso_local_equivalent` is, as a constant."""

    function = parameter(FLAT_SYMBOL_REF_ATTR)

    syntax = " {function}"

    def spell(self, speller: Speller) -> str:
        return f"{super().spell(speller).replace('.', '<', 1)}>"
