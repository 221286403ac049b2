"""The passes that expand arith, math and complex ops into simpler ones, or into calls."""

from __future__ import annotations

from pyopt.ir import F32, Context, Operation
from pyopt.passes.base import Pass, list_option, option
from pyopt.rewrite import apply_greedily
from pyopt.support.diagnostics import InvalidValueError, did_you_mean

AREA = "Lowering"


class ArithExpandOpsPass(Pass, name="arith-expand"):
    """Rewrite rounding divisions, minima, maxima and scaling casts as simpler arith ops."""

    converts = tuple(
        f"arith.{name}"
        for name in "ceildivsi ceildivui floordivsi scaling_extf scaling_truncf".split()
    )
    include_bf16 = option(False, "Also expand casts between bf16 and f32")
    include_f8e8m0 = option(False, "Also expand casts of f8E8M0FNU, by keeping just the exponent")
    include_f4e2m1 = option(False, "Also expand casts of f4E2M1FN")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.driver import expand
        from pyopt.transforms.scalars.arith_expansion import EXPANSIONS, is_other_cast

        wanted = {
            "bf16": self.include_bf16,
            "f8E8M0FNU": self.include_f8e8m0,
            "f4E2M1FN": self.include_f4e2m1,
        }
        names = [name for name in wanted if wanted[name]]
        expand(root, EXPANSIONS, ("arith", "vector"), lambda op: is_other_cast(names, op))


class MathExpandOpsPass(Pass, name="math-expand-ops"):
    """Rewrite hyperbolic functions, powers, roundings and others by simpler math ops."""

    converts = ("math.clampf",)
    ops = list_option(str, "Expand only these, such as sinh,ceil")

    def check_options(self) -> None:
        from pyopt.transforms.scalars.math_expansion import EXPANSIONS

        for name in sorted(set(self.ops) - EXPANSIONS.keys()):
            advice = did_you_mean(name, EXPANSIONS) or f"it knows {', '.join(sorted(EXPANSIONS))}"
            raise InvalidValueError(f"pass '{self.name}' cannot expand '{name}'; {advice}")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.scalars.math_expansion import EXPANSIONS

        apply_greedily(root, [EXPANSIONS[name] for name in self.ops or EXPANSIONS])


class MathUpliftToFMA(Pass, name="math-uplift-to-fma"):
    """Join a product and a sum that both have the contract flag into a math.fma."""

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.transforms.scalars.math_expansion import uplift_to_fma

        apply_greedily(root, [uplift_to_fma])


class ConvertMathToLibmPass(Pass, name="convert-math-to-libm"):
    """Rewrite math ops as calls of the C library."""

    anchor = "builtin.module"
    converts = ("math",)

    @classmethod
    def can_convert(cls, op: Operation) -> bool:
        from pyopt.dialects.math.libm import FUNCTIONS

        return (op.name, F32) in FUNCTIONS

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.math_to_calls import convert_to_libm

        convert_to_libm(root)


class ConvertMathToFuncs(Pass, name="convert-math-to-funcs"):
    """Rewrite integer powers as calls of functions that the pass adds."""

    anchor = "builtin.module"
    converts = ("math.ipowi",)
    min_width_of_fpowi_exponent = option(1, "Leave a math.fpowi whose exponent has fewer bits")
    convert_ctlz = option(False, "Also convert math.ctlz")

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.math_to_calls import convert_to_functions

        convert_to_functions(root, self.min_width_of_fpowi_exponent, self.convert_ctlz)


class ConvertComplexToStandardPass(Pass, name="convert-complex-to-standard"):
    """Rewrite complex ops as arith and math ops on their two parts."""

    converts = ("complex",)
    complex_range = option(
        "improved",
        "How to divide: improved avoids overflow and handles infinities",
        choices=("improved", "basic", "none"),
    )

    @classmethod
    def can_convert(cls, op: Operation) -> bool:
        from pyopt.conversion.complex_to_standard.lowering import has_formula

        return has_formula(op)

    def run(self, root: Operation, context: Context) -> None:
        from pyopt.conversion.complex_to_standard.lowering import convert_complex_to_standard

        convert_complex_to_standard(root, scales_division=self.complex_range == "improved")
