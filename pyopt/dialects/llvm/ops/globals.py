"""Globals, aliases, their addresses, and what else stands at the top of a module."""

from __future__ import annotations

from typing import ClassVar

from pyopt import ir
from pyopt.dialects.llvm import types
from pyopt.dialects.llvm.attributes import COMDAT_KIND, ZERO, DsoLocalEquivalentAttr
from pyopt.dialects.llvm.constraints import ANY_POINTER
from pyopt.dialects.llvm.directives import read_keywords, spell_keywords
from pyopt.dialects.llvm.linkage import LinkedOp, is_at_module_level, is_one_of
from pyopt.dialects.llvm.metadata import is_node, node, nodes
from pyopt.dialects.llvm.ops.branches import block_tags
from pyopt.dialects.llvm.ops.constants import string_type
from pyopt.dialects.llvm.ops.functions import FuncOp, ReturnOp
from pyopt.ir import Attribute, DictionaryAttr, Operation, Region, SymbolTables, Trait, Type
from pyopt.ir.attributes import spell_symbol
from pyopt.opdef import Op, attribute, flag, optional_attribute, region, result
from pyopt.opdef import attribute_constraints as attrs
from pyopt.opdef.fields import AttributeField
from pyopt.support.integers import to_unsigned
from pyopt.syntax import Parser, Printer, Token

_ADDRESS_SPACE = attrs.I32_ATTR.where("{} whose value is non-negative", lambda space: space >= 0)
_SYMBOLS = attrs.array_of(attrs.FLAT_SYMBOL_REF_ATTR, "flat symbol ref array attribute")
_INTEGERS = attrs.array_of(attrs.I32_ATTR, "32-bit integer array attribute")
_NO_DEFINITION = ("appending", "extern_weak", "common")
_GLOBAL_KEYWORDS = ("linkage", "visibility", "thread_local", "unnamed_addr", "constant")


class _Initialized(LinkedOp):
    thread_local = flag(key="thread_local_", keyword="thread_local")

    implicit_terminator = ReturnOp

    def _verify_type(self, type_: Type, noun: str) -> None:
        if not types.is_outwardly_compatible(type_) or (
            not types.is_storable(type_) and not isinstance(type_, types.FunctionType)
        ):
            raise self.error(f"expects type to be a valid element type for an LLVM {noun}")

    def _verify_no_effects(self, problem: str) -> None:
        for op in self.children():
            if not ir.is_effect_free(op) and not op.traits & Trait.UNREGISTERED:
                raise op.plain_error(f"ops with side effects {problem} initializers")


def _is_zero(value: Attribute) -> bool:
    if isinstance(value, ir.ArrayAttr):
        return all(map(_is_zero, value.elements))
    if isinstance(value, ir.SparseElementsAttr):
        return _is_zero(value.values)
    if isinstance(value, ir.DenseElementsAttr):
        return not any(value.data)
    return isinstance(value, ir.IntegerAttr | ir.FloatAttr) and value.value == 0


class GlobalOp(_Initialized, name="llvm.mlir.global"):
    """A global variable or constant."""

    global_type = attribute(attrs.TYPE_ATTR)
    constant = flag()
    value = optional_attribute(attrs.ANY_ATTR)
    alignment = optional_attribute(attrs.I64_ATTR)
    addr_space = attribute(_ADDRESS_SPACE, default=0)
    externally_initialized = flag()
    section = optional_attribute(attrs.STRING_ATTR)
    comdat = optional_attribute(attrs.SYMBOL_REF_ATTR)
    dbg_exprs = optional_attribute(
        nodes("di_global_variable_expression", "an array of variable expressions")
    )
    target_specific_attrs = optional_attribute(attrs.ARRAY_ATTR)
    initializer = region()

    def _keyword_fields(self) -> list[AttributeField]:
        return [self.layout.fields[name] for name in _GLOBAL_KEYWORDS]

    @classmethod
    def parse(
        cls,
        parser: Parser,
        keywords: list[Token],
        name: str,
        value: Attribute | None,
        comdat: Attribute | None,
        attributes: DictionaryAttr | None,
        type_: Type | None,
        body: Region | None,
    ) -> Op:
        if type_ is None:
            if not isinstance(value, ir.StringAttr):
                raise parser.op_error("type can only be omitted for string globals")
            type_ = string_type(value.value)
        op = cls(sym_name=name, global_type=type_, value=value, comdat=comdat, initializer=body)
        op.attributes.update(read_keywords(op._keyword_fields(), keywords))
        return parser.with_attributes(op, attributes)

    def ensure_terminators(self) -> GlobalOp:
        return self  # Most globals have no initializer region.

    def print(self, printer: Printer) -> str:
        fields, value = self._keyword_fields(), self.value
        text = f" {spell_keywords(fields, self, shown=1)} {spell_symbol(self.sym_name)}"
        text += f"({'' if value is None else printer.attribute(value)})"
        if self.comdat is not None:
            text += f" comdat({self.comdat})"
        elided = ("sym_name", "global_type", "value", "comdat", *[field.key for field in fields])
        text += printer.attribute_dict(self, elided, defaults=True)
        if isinstance(value, ir.StringAttr):
            return text
        text += f" : {printer.type(self.global_type)}"
        return text + ("" if self.initializer.is_empty else f" {printer.region(self.initializer)}")

    def verify(self) -> None:
        type_, value = self.global_type, self.value
        self._verify_type(type_, "global")
        if not is_at_module_level(self):
            raise self.error("must appear at the module level")
        if isinstance(value, ir.StringAttr) and type_ is not string_type(value.value):
            raise self.error(
                "requires an i8 array type of the length equal to that of the string attribute"
            )
        if isinstance(type_, types.TargetType) and not type_.may_be_global:
            raise self.error("this target extension type cannot be used in a global")
        if isinstance(type_, types.TargetType) and value is not None:
            raise self.error(
                "global with target extension type can only be initialized with zero-initializer"
            )
        if self.linkage == "common" and value is not None and not _is_zero(value):
            raise self.error("expected zero value for 'common' linkage")
        if self.linkage == "appending" and not isinstance(type_, types.ArrayType):
            raise self.error("expected array type for 'appending' linkage")
        if self.alignment is not None and to_unsigned(self.alignment, 64).bit_count() != 1:
            raise self.plain_error("alignment attribute is not a power of 2")

    def verify_regions(self) -> None:
        if self.initializer.is_empty:
            return
        returned = self.initializer.entry.terminator.operand_types
        if not returned:
            raise self.error("initializer region cannot return void")
        if returned[0] is not self.global_type:
            raise self.error(
                f"initializer region type '{returned[0]}' does not match global type "
                f"'{self.global_type}'"
            )
        self._verify_no_effects("not allowed in global")
        if self.value is not None:
            raise self.error("cannot have both initializer value and region")


class AliasOp(_Initialized, name="llvm.mlir.alias"):
    """Another name for an address."""

    alias_type = attribute(attrs.TYPE_ATTR)
    initializer = region(blocks=1)

    syntax = (
        "{linkage_and(linkage, visibility, thread_local, unnamed_addr)} {sym_name} {attrs} : "
        "{alias_type} {initializer}"
    )

    def verify(self) -> None:
        self._verify_type(self.alias_type, "global alias")
        if self.linkage in _NO_DEFINITION:
            raise self.error(
                f"'{self.linkage}' linkage not supported in aliases, available options: private, "
                "internal, linkonce, weak, linkonce_odr, weak_odr, external or available_externally"
            )

    def verify_regions(self) -> None:
        returned = self.initializer.entry.terminator.operand_types
        if not returned or not ANY_POINTER.accepts(returned[0]):
            raise self.error("initializer region must always return a pointer")
        self._verify_no_effects("are not allowed in alias")


def _behind_aliases(symbol: Operation | None, symbols: SymbolTables) -> Operation | None:
    """What a chain of aliases names; or the first that computes its address, or is in a cycle."""
    seen = set()
    while isinstance(symbol, AliasOp) and symbol not in seen:
        seen.add(symbol)
        if address := symbol.initializer.entry.terminator.operands[0].defined_by(AddressOfOp):
            symbol = symbols.lookup(address, address.target)
    return symbol


class IFuncOp(LinkedOp, name="llvm.mlir.ifunc"):
    """A function whose address another function gives when the program is loaded."""

    i_func_type = attribute(attrs.TYPE_ATTR)
    resolver = attribute(attrs.FLAT_SYMBOL_REF_ATTR)
    resolver_type = attribute(attrs.TYPE_ATTR)
    address_space = attribute(_ADDRESS_SPACE, default=0)

    syntax = (
        "{linkage_and(linkage, visibility, unnamed_addr)} {sym_name} : {i_func_type}, "
        "{resolver_type} {resolver} {attrs}"
    )

    def verify(self) -> None:
        if self.linkage in (*_NO_DEFINITION, "available_externally"):
            raise self.error(
                f"'{self.linkage}' linkage not supported in ifuncs, available options: private, "
                "internal, linkonce, weak, linkonce_odr, weak_odr, or external linkage"
            )

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        resolver = _behind_aliases(symbols.lookup(self, self.resolver), symbols)
        if not is_one_of(resolver, ("llvm.func", "llvm.mlir.alias")):
            raise self.error("must have a function resolver")
        if isinstance(resolver, FuncOp):
            if resolver.is_declaration or resolver.linkage == "available_externally":
                raise self.error("resolver must be a definition")
            if not ANY_POINTER.accepts(resolver.llvm_type.result):
                raise self.error("resolver must return a pointer")
        if self.resolver_type is not types.PointerType(self.address_space):
            raise self.error("resolver has incorrect type")


class AddressOp(Op, traits=Trait.PURE | Trait.CONSTANT):
    result = result(ANY_POINTER)

    syntax = "{target} {attrs} : {result.type}"

    @classmethod
    def materialize(cls, value: Attribute, type_: Type) -> Op | None:
        return None


class AddressOfOp(AddressOp, name="llvm.mlir.addressof"):
    """The address of a global or a function."""

    target = attribute(attrs.FLAT_SYMBOL_REF_ATTR, key="global_name")

    def implied_constant(self) -> Attribute:
        return self.attributes["global_name"]

    @classmethod
    def materialize(cls, value: Attribute, type_: Type) -> Op | None:
        fits = attrs.FLAT_SYMBOL_REF_ATTR.test(value) and ANY_POINTER.accepts(type_)
        return cls(type_, value) if fits else None

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        symbol = symbols.lookup(self, self.target)
        if not is_one_of(symbol, [kind.name for kind in (GlobalOp, AliasOp, FuncOp, IFuncOp)]):
            raise self.error(
                "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or "
                "'llvm.func' or 'llvm.mlir.ifunc'"
            )
        wanted: list[Type] = [self.result.type]
        if isinstance(symbol, GlobalOp):
            wanted = [types.PointerType(symbol.addr_space)]
        elif isinstance(symbol, AliasOp):
            wanted = symbol.initializer.entry.terminator.operand_types
        if wanted != self.result_types:
            raise self.error(
                "pointer address space must match address space of the referenced global or alias"
            )


class DsoLocalEquivalentOp(AddressOp, name="llvm.dso_local_equivalent"):
    """The address of a function that acts as another, and is in this linkage unit."""

    target = attribute(attrs.FLAT_SYMBOL_REF_ATTR, key="function_name")

    def implied_constant(self) -> Attribute:
        return DsoLocalEquivalentAttr(self.target)

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        symbol = symbols.lookup(self, self.target)
        if not is_one_of(symbol, (FuncOp.name, AliasOp.name)):
            raise self.error("must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'")
        if isinstance(symbol, AliasOp):
            for op in symbol.children():
                if isinstance(op, AddressOfOp) and not is_one_of(
                    symbols.lookup(op, op.target), (FuncOp.name, AliasOp.name)
                ):
                    raise self.error("must reference an alias to a function")
        if isinstance(symbol, LinkedOp) and symbol.linkage == "extern_weak":
            raise self.error("target function with 'extern_weak' linkage not allowed")


class BlockAddressOp(AddressOp, name="llvm.blockaddress"):
    """The address of a tagged block."""

    target = attribute(node("blockaddress"), key="block_addr")

    def implied_constant(self) -> Attribute:
        return self.target

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        (name,), (tag,) = self.target.get("function"), self.target.get("tag")
        function = symbols.lookup(self, name) if isinstance(name, ir.SymbolRefAttr) else None
        if function is None or tag not in block_tags(function, symbols):
            raise self.error("expects an existing block label target in the referenced function")


class _Hooks(Op):
    """Functions that run as the program starts or ends. `key` names their attribute."""

    priorities = attribute(_INTEGERS)
    data = attribute(attrs.ARRAY_ATTR)

    key: ClassVar[str]

    def verify_signature(self) -> None:
        if not all(item is ZERO or attrs.FLAT_SYMBOL_REF_ATTR.test(item) for item in self.data):
            raise self.plain_error("data element must be symbol or #llvm.zero")
        if not len(getattr(self, self.key)) == len(self.priorities) == len(self.data):
            raise self.plain_error(
                f"{self.key}, priorities, and data must have the same number of elements"
            )

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        for name in getattr(self, self.key):
            function = symbols.lookup(self, name)
            if not is_one_of(function, [FuncOp.name]):
                raise self.error(f"'{name}' does not reference a valid LLVM function")
            if isinstance(function, FuncOp) and function.is_declaration:
                raise self.error(f"'{name}' does not have a definition")


class GlobalCtorsOp(_Hooks, name="llvm.mlir.global_ctors"):
    """The functions that run as the program starts."""

    ctors = attribute(_SYMBOLS)

    syntax = "ctors = {ctors}, priorities = {priorities}, data = {data} {attrs}"
    key = "ctors"


class GlobalDtorsOp(_Hooks, name="llvm.mlir.global_dtors"):
    """The functions that run as the program ends."""

    dtors = attribute(_SYMBOLS)

    syntax = "dtors = {dtors}, priorities = {priorities}, data = {data} {attrs}"
    key = "dtors"


class ComdatSelectorOp(Op, name="llvm.comdat_selector", traits=Trait.SYMBOL):
    """How the linker chooses among sections of one name."""

    sym_name = attribute(attrs.SYMBOL_NAME_ATTR)
    comdat = attribute(COMDAT_KIND)

    syntax = "{sym_name} {comdat} {attrs}"


class ComdatOp(
    Op, name="llvm.comdat", traits=Trait.NO_TERMINATOR | Trait.SYMBOL_TABLE | Trait.SYMBOL
):
    """A table of selectors."""

    sym_name = attribute(attrs.SYMBOL_NAME_ATTR)
    body = region(blocks=1)

    syntax = "{sym_name} {body} {attrs}"

    def verify_regions(self) -> None:
        for op in self.children():
            if op.name != ComdatSelectorOp.name:
                raise op.plain_error("only comdat selector symbols can appear in a comdat region")


class _ModuleSetting(Op):
    def verify(self) -> None:
        if not is_at_module_level(self):
            raise self.error("must appear at the module level")


class LinkerOptionsOp(_ModuleSetting, name="llvm.linker_options"):
    """Options for the linker."""

    options = attribute(attrs.STRING_ARRAY_ATTR)

    syntax = "{options} {attrs}"


class ModuleFlagsOp(_ModuleSetting, name="llvm.module_flags"):
    """Flags of the whole module."""

    flags = attribute(attrs.ARRAY_ATTR)

    syntax = "{flags} {attrs}"

    def verify_signature(self) -> None:
        if not all(is_node(flag, "mlir.module_flag") for flag in self.flags):
            raise self.error("expected a module flag attribute")
