"""Functions, calls and returns."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt import ir
from pyopt.dialects.func.function import FunctionOp, unless_all_empty
from pyopt.dialects.llvm import types
from pyopt.dialects.llvm.attributes import (
    ASM_DIALECT,
    CALLING_CONVENTION,
    TAIL_CALL,
    fastmath_flags,
)
from pyopt.dialects.llvm.constraints import ANY_POINTER, COMPATIBLE
from pyopt.dialects.llvm.directives import read_keywords, spell_keywords
from pyopt.dialects.llvm.linkage import LinkedOp, is_one_of
from pyopt.dialects.llvm.metadata import Metadata, is_node, node
from pyopt.dialects.llvm.ops.memory import AliasingOp
from pyopt.dialects.llvm.parameters import parameter_error
from pyopt.ir import Attribute, DictionaryAttr, Effect, Region, SymbolTables, Trait, Value
from pyopt.ir.attributes import spell_symbol
from pyopt.opdef import (
    Op,
    attribute,
    flag,
    optional_attribute,
    optional_operand,
    optional_result,
    variadic_operand,
)
from pyopt.opdef import attribute_constraints as attrs
from pyopt.opdef.fields import AttributeField
from pyopt.syntax import Argument, Parser, Printer, Token, dialect_action
from pyopt.syntax.actions import common

_FUNCTION_TYPE = attrs.type_of(types.FunctionType, "type attribute of LLVM function type")
_KEYWORDS = ("linkage", "visibility", "unnamed_addr", "cconv")
_IN_HEAD = {
    *"sym_name function_type arg_attrs res_attrs comdat vscale_range".split(),
    *"linkage visibility_ unnamed_addr CConv".split(),
}

# What a function may say of itself, beside the fields that pyopt reads.
_TRAITS = {
    attrs.UNIT_ATTR: "convergent arm_streaming arm_locally_streaming arm_streaming_compatible "
    "arm_new_za arm_in_za arm_out_za arm_inout_za arm_preserves_za inline_hint no_unwind "
    "will_return",
    attrs.STRING_ATTR: "garbageCollector section target_cpu tune_cpu reciprocal_estimates "
    "prefer_vector_width denormal_fp_math denormal_fp_math_f32 fp_contract "
    "instrument_function_entry instrument_function_exit",
    attrs.BOOL_ATTR: "no_infs_fp_math no_nans_fp_math no_signed_zeros_fp_math",
    attrs.I64_ATTR: "function_entry_count alignment",
    attrs.I32_ATTR: "intel_reqd_sub_group_size",
    attrs.DENSE_I32S: "work_group_size_hint reqd_work_group_size",
    node("framePointerKind"): "frame_pointer",
    node("target_features"): "target_features",
    node("vec_type_hint"): "vec_type_hint",
    node("uwtableKind"): "uwtable_kind",
}


class _Described(Op):
    """Declares the attributes of `_TRAITS`."""


_Described.declared_fields = {
    key: optional_attribute(constraint)  # type: ignore[arg-type]
    for constraint, keys in _TRAITS.items()
    for key in keys.split()
}


@dialect_action("llvm")
def func_head(
    parser: Parser,
    keywords: list[Token],
    name: str,
    parameters: list[Argument | Token] | None,
    results: list[common.FunctionResult] | None,
    vscale_range: tuple[int, int] | None,
    comdat: Attribute | None,
    attributes: DictionaryAttr | None,
) -> FuncOp:
    """The function without its body."""
    arguments = [item for item in parameters or () if isinstance(item, Argument)]
    head = common.function_head(parser, None, name, arguments, results, attributes)
    problem = None
    if any(isinstance(item, Token) for item in (parameters or ())[:-1]):
        raise parser.op_error("variadic arguments must be in the end of the argument list")
    if len(head.results) > 1:
        problem = "zero or one function result"
    elif not all(types.is_compatible(argument.type) for argument in arguments):
        problem = "LLVM type for function arguments"
    elif not types.is_compatible(result := head.results[0][0] if head.results else types.VOID):
        problem = f"LLVM type for function results'{result}'"
    if problem:
        message = f"failed to construct function type: expected {problem}"
        raise parser.op_error(message, parser.child_offset(1))
    is_variadic = len(arguments) < len(parameters or ())
    op = FuncOp(
        sym_name=name,
        function_type=types.FunctionType(result, [a.type for a in arguments], is_variadic),
        arg_attrs=unless_all_empty([argument.attributes for argument in arguments]),
        res_attrs=unless_all_empty([extra for _, extra in head.results]),
        comdat=comdat,
    )
    if vscale_range:
        low, high = ([ir.IntegerAttr(bound, ir.I32)] for bound in vscale_range)
        op.vscale_range = Metadata("vscale_range", [("minRange", low), ("maxRange", high)])
    op.attributes.update(read_keywords(op.keyword_fields(), keywords))
    return parser.with_attributes(op, attributes)


class FuncOp(
    FunctionOp,
    LinkedOp,
    _Described,
    name="llvm.func",
    traits=Trait.AFFINE_SCOPE | Trait.ALLOCATION_SCOPE,
):
    """A function, or the declaration of one."""

    function_type = attribute(_FUNCTION_TYPE)  # type: ignore[assignment]
    cconv = attribute(CALLING_CONVENTION, key="CConv", default="ccc")
    comdat = optional_attribute(attrs.SYMBOL_REF_ATTR)
    personality = optional_attribute(attrs.FLAT_SYMBOL_REF_ATTR)
    passthrough = optional_attribute(attrs.ARRAY_ATTR)
    memory_effects = optional_attribute(node("memory_effects"))
    vscale_range = optional_attribute(node("vscale_range"))
    no_inline = flag()
    always_inline = flag()
    optimize_none = flag()

    @property
    def llvm_type(self) -> types.FunctionType:
        return _FUNCTION_TYPE.unwrap(self.attributes["function_type"])

    @property
    def signature(self) -> ir.FunctionType:
        return ir.FunctionType(self.llvm_type.inputs, self.llvm_type.results)

    def keyword_fields(self) -> list[AttributeField]:
        return [self.layout.fields[name] for name in _KEYWORDS]

    @classmethod
    def parse(cls, parser: Parser, op: FuncOp, body: Region | None) -> Op:  # type: ignore[override]
        if body is not None:
            op.regions, body.parent = [body], op
        return op

    def print(self, printer: Printer) -> str:
        keywords = spell_keywords(self.keyword_fields(), self)
        parameters = [self.spell_parameters(printer), "..." * self.llvm_type.is_variadic]
        head = f"{' ' * bool(keywords)}{keywords} {spell_symbol(self.sym_name)}"
        head += f"({', '.join(filter(None, parameters))}){self.spell_results(printer)}"
        if self.vscale_range is not None:
            bounds = [str(items[0]).split()[0] for _, items in self.vscale_range.entries]
            head += f" vscale_range({', '.join(bounds)})"
        if self.comdat is not None:
            head += f" comdat({self.comdat})"
        head += printer.attribute_dict(self, _IN_HEAD, keyword=True)
        return head + (
            "" if self.is_declaration else f" {printer.region(self.body, arguments=False)}"
        )

    def verify(self) -> None:
        super().verify()
        self._verify_parameters(self.llvm_type.inputs, self.arg_attrs, is_result=False)
        self._verify_parameters(self.llvm_type.results, self.res_attrs, is_result=True)
        if self.linkage == "common":
            raise self.error("functions cannot have 'common' linkage")
        if self.is_declaration:
            if self.linkage not in ("external", "extern_weak"):
                raise self.error("external functions must have 'external' or 'extern_weak' linkage")
        elif self.no_inline and self.always_inline:
            raise self.plain_error("no_inline and always_inline attributes are incompatible")
        elif self.optimize_none and not self.no_inline:
            raise self.error("with optimize_none must also be no_inline")

    def _verify_parameters(
        self, values: Sequence[ir.Type], given: Sequence[DictionaryAttr] | None, is_result: bool
    ) -> None:
        for type_, extras in zip(values, given or (), strict=False):
            if problem := parameter_error(type_, extras, is_result):
                raise self.plain_error(problem)


class ReturnOp(Op, name="llvm.return", traits=Trait.PURE | Trait.TERMINATOR | Trait.RETURN_LIKE):
    """Leave a function, or end the initializer of a global."""

    value = optional_operand(COMPATIBLE)

    syntax = "{attrs} [?{value} : {value.type}?]"

    def verify(self) -> None:
        function = self.enclosing(FuncOp)
        if function is None or tuple(self.operand_types) == function.llvm_type.results:
            return
        problem = "mismatching result types" if self.operands else "expected 1 operand"
        error = self.error(problem if function.llvm_type.results else "expected no operands")
        raise error.note("when returning from function", function.loc.position())


class BundlingOp(Op):
    """Its last operands are in groups, each with a tag that LLVM gives a meaning."""

    bundle_operands = variadic_operand(COMPATIBLE)
    op_bundle_sizes = attribute(attrs.DENSE_I32S, default=())
    op_bundle_tags = optional_attribute(attrs.STRING_ARRAY_ATTR)

    def verify_signature(self) -> None:
        sizes, tags = self.op_bundle_sizes, self.op_bundle_tags or ()
        if min(sizes, default=0) < 0:
            raise self.error("'op_bundle_sizes' attribute cannot have negative elements")
        if sum(sizes) != len(self.bundle_operands):
            raise self.error(
                f"operand count ({len(self.bundle_operands)}) does not match with the total size "
                f"({sum(sizes)}) specified in attribute 'op_bundle_sizes'"
            )
        if len(sizes) != len(tags):
            raise self.plain_error(
                f"expected {len(sizes)} operand bundle tags, but actually got {len(tags)}"
            )


BUNDLES = "{bundles(bundle_operands, op_bundle_sizes, op_bundle_tags)}"
_CALL_TAIL = f" {BUNDLES} {{attrs}} : {{call_types(callee_operands, result, arg_attrs, res_attrs)}}"


class _Calling(Op):
    callee_operands = variadic_operand(COMPATIBLE)
    result = optional_result(COMPATIBLE)
    fastmath = fastmath_flags()
    arg_attrs = optional_attribute(attrs.DICTIONARY_ARRAY_ATTR)
    res_attrs = optional_attribute(attrs.DICTIONARY_ARRAY_ATTR)

    @property
    def arguments(self) -> list[Value]:
        return self.callee_operands

    def fits_custom_form(self) -> bool:
        pairs = (self.arg_attrs, self.arguments), (self.res_attrs, self.results)
        return all(extras is None or len(extras) == len(values) for extras, values in pairs)


def _has_debug_info(function: FuncOp | None) -> bool:
    if function is None or function.is_declaration:
        return False
    return is_node(getattr(function.loc, "metadata", None), "di_subprogram")


class CallOp(_Calling, BundlingOp, AliasingOp, name="llvm.call"):
    """Call a function by name, or through its first operand."""

    callee = optional_attribute(attrs.FLAT_SYMBOL_REF_ATTR)
    var_callee_type = optional_attribute(_FUNCTION_TYPE)
    cconv = attribute(CALLING_CONVENTION, key="CConv", default="ccc")
    tail_call_kind = attribute(TAIL_CALL, key="TailCallKind", default="none")
    memory_effects = optional_attribute(node("memory_effects"))
    convergent = flag()
    no_unwind = flag()
    will_return = flag()
    no_inline = flag()
    always_inline = flag()
    inline_hint = flag()

    syntax = (
        "{keywords(cconv, tail_call_kind)} {target(callee, callee_operands)} "
        "[?vararg({var_callee_type})?]" + _CALL_TAIL
    )

    @property
    def arguments(self) -> list[Value]:
        return self.callee_operands["callee" not in self.attributes :]

    def verify_signature(self) -> None:
        super().verify_signature()
        if self.callee is None and not self.callee_operands:
            raise self.error("must have either a `callee` attribute or at least an operand")
        if self.callee is None and not ANY_POINTER.accepts(type_ := self.operands[0].type):
            raise self.error(f"indirect call expects a pointer as callee: '{type_}'")
        if self.var_callee_type is not None:
            self._verify_variadic(self.var_callee_type)

    def _verify_variadic(self, callee: types.FunctionType) -> None:
        if not callee.is_variadic:
            raise self.error("expected var_callee_type to be a variadic function type")
        if len(callee.inputs) > (count := len(self.arguments)):
            raise self.error(f"expected var_callee_type to have at most {count} parameters")
        if callee.results and not self.results:
            raise self.error("expected var_callee_type to return void")
        pairs = [("parameter", *pair) for pair in zip(callee.inputs, self.arguments, strict=False)]
        for noun, type_, value in pairs + [("return", callee.result, r) for r in self.results]:
            if type_ is not value.type:
                raise self.error(
                    f"var_callee_type {noun} type mismatch: '{type_}' != '{value.type}'"
                )

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        if self.callee is None:
            return
        function = symbols.lookup(self, self.callee)
        if function is None:
            raise self.error(f"'{self.callee}' does not reference a symbol in the current scope")
        if not is_one_of(function, ("llvm.func", "llvm.mlir.ifunc", "llvm.mlir.alias")):
            raise self.error(f"'{self.callee}' does not reference a valid LLVM function or IFunc")
        if isinstance(declared := function.attributes.get("i_func_type"), ir.TypeAttr):
            self._verify_against(declared.value)
        elif isinstance(function, FuncOp):
            self._verify_against(function.llvm_type)
            if self.loc is ir.UNKNOWN_LOC and all(
                map(_has_debug_info, (function, self.enclosing(FuncOp)))
            ):
                raise self.plain_error(
                    "inlinable function call in a function with a DISubprogram location must have "
                    "a debug location"
                )

    def _verify_against(self, callee: ir.Type) -> None:
        if not isinstance(callee, types.FunctionType):
            raise self.error(f"callee does not have a functional type: '{callee}'")
        if callee.is_variadic and self.var_callee_type is None:
            raise self.error("missing var_callee_type attribute for vararg call")
        given, wanted = [argument.type for argument in self.arguments], callee.inputs
        if len(given) < len(wanted) or (len(given) > len(wanted) and not callee.is_variadic):
            noun = (
                "varargs callee (expecting at least" if callee.is_variadic else "callee (expecting"
            )
            raise self.error(
                f"incorrect number of operands ({len(given)}) for {noun}: {len(wanted)})"
            )
        for at, (found, type_) in enumerate(zip(given, wanted, strict=False)):
            if found is not type_:
                raise self.error(f"operand type mismatch for operand {at}: '{found}' != '{type_}'")
        if self.result is None:
            if callee.results:
                raise self.error("expected function call to produce a value")
        elif not callee.results:
            raise self.error("calling function with void result must not produce values")
        elif self.result.type is not callee.result:
            raise self.error(f"result type mismatch: '{self.result.type}' != '{callee.result}'")


class CallIntrinsicOp(_Calling, BundlingOp, name="llvm.call_intrinsic"):
    """Call any intrinsic of LLVM by its name."""

    intrin = attribute(attrs.STRING_ATTR)

    syntax = "{intrin}({callee_operands})" + _CALL_TAIL

    def verify_signature(self) -> None:
        if not self.intrin.startswith("llvm."):
            raise self.error("intrinsic name must start with 'llvm.'")
        super().verify_signature()


class InlineAsmOp(Op, name="llvm.inline_asm"):
    """Assembly code."""

    arguments = variadic_operand(COMPATIBLE)
    asm_string = attribute(attrs.STRING_ATTR)
    constraints = attribute(attrs.STRING_ATTR)
    result = optional_result(COMPATIBLE)
    has_side_effects = flag()
    is_align_stack = flag()
    tail_call_kind = attribute(TAIL_CALL, default="none")
    asm_dialect = optional_attribute(ASM_DIALECT)
    operand_attrs = optional_attribute(attrs.ARRAY_ATTR)

    syntax = (
        "{has_side_effects} {is_align_stack} [?tail_call_kind = <{tail_call_kind}>?] "
        "[?asm_dialect = {asm_dialect}?] [?operand_attrs = {operand_attrs}?] {attrs} "
        "{asm_string}, {constraints}~{arguments} : {signature(arguments, result)}"
    )

    def own_effects(self) -> Sequence[Effect]:
        return (Effect("write"), Effect("read")) if self.has_side_effects else ()

    def verify_signature(self) -> None:
        if self.tail_call_kind == "musttail":
            raise self.error("tail call kind 'musttail' is not supported by this operation")
