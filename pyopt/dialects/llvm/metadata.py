"""Debug info, TBAA, loop annotations and the like, which pyopt carries along without using them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Final, Self

from pyopt.dialects.llvm.types import DIALECT
from pyopt.ir import I64, Attribute, DialectAttr, IntegerAttr, IntegralType, Speller, Type
from pyopt.opdef.attribute_constraints import AttrConstraint, array_of
from pyopt.opdef.registry import Spelling
from pyopt.support.diagnostics import InvalidValueError
from pyopt.support.strings import quote
from pyopt.syntax import Parser, Token, dialect_action

# For each mnemonic, its keys in the order in which they are printed. `key!` is printed even if it
# is zero. `key:mnemonic` holds that kind of node, which is then written without its name. `key:int`
# holds an attribute, so a bare number there is an `i64`.
_FOLLOW = ":loop_annotation"
_SUBRANGE = "count:int lowerBound:int upperBound:int stride:int"
_ALIASED: Final = {
    "access_group": "id",
    "alias_scope": "id domain:alias_scope_domain description",
    "alias_scope_domain": "id description",
    "di_basic_type": "tag name sizeInBits encoding",
    "di_common_block": "scope decl:di_global_variable name file:di_file line",
    "di_compile_unit": "id sourceLanguage file:di_file producer isOptimized! emissionKind "
    "nameTableKind splitDebugFilename",
    "di_composite_type": "recId isRecSelf tag name file:di_file line scope baseType flags "
    "sizeInBits alignInBits dataLocation:di_expression rank:di_expression allocated:di_expression "
    "associated:di_expression elements",
    "di_derived_type": "tag name baseType sizeInBits alignInBits offsetInBits dwarfAddressSpace! "
    "extraData",
    "di_file": "",
    "di_global_variable": "scope name linkageName file:di_file line! type isLocalToUnit isDefined "
    "alignInBits",
    "di_global_variable_expression": "var:di_global_variable expr:di_expression",
    "di_imported_entity": "tag scope entity file:di_file line name elements",
    "di_label": "scope name file:di_file line",
    "di_lexical_block": "scope file:di_file line column",
    "di_lexical_block_file": "scope file:di_file discriminator!",
    "di_local_variable": "scope name file:di_file line arg alignInBits type flags",
    "di_module": "file:di_file scope name configMacros includePath apinotes line isDecl",
    "di_namespace": "name scope exportSymbols!",
    "di_null_type": "",
    "di_string_type": "tag name sizeInBits alignInBits stringLength stringLengthExp:di_expression "
    "stringLocationExp:di_expression encoding",
    "di_subprogram": "recId isRecSelf id compileUnit:di_compile_unit scope name linkageName "
    "file:di_file line scopeLine subprogramFlags type:di_subroutine_type retainedNodes annotations",
    "di_subroutine_type": "callingConvention types",
    "loop_annotation": "disableNonforced! vectorize:loop_vectorize interleave:loop_interleave "
    "unroll:loop_unroll unrollAndJam:loop_unroll_and_jam licm:loop_licm distribute:loop_distribute "
    "pipeline:loop_pipeline peeled:loop_peeled unswitch:loop_unswitch mustProgress! isVectorized! "
    "startLoc endLoc parallelAccesses:access_group",
    "loop_distribute": f"disable! followupCoincident{_FOLLOW} followupSequential{_FOLLOW} "
    f"followupFallback{_FOLLOW} followupAll{_FOLLOW}",
    "loop_interleave": "count:int",
    "loop_licm": "disable! versioningDisable!",
    "loop_peeled": "count:int",
    "loop_pipeline": "disable! initiationinterval:int",
    "loop_unroll": f"disable! count:int runtimeDisable! full! followupUnrolled{_FOLLOW} "
    f"followupRemainder{_FOLLOW} followupAll{_FOLLOW}",
    "loop_unroll_and_jam": f"disable! count:int followupOuter{_FOLLOW} followupInner{_FOLLOW} "
    f"followupRemainderOuter{_FOLLOW} followupRemainderInner{_FOLLOW} followupAll{_FOLLOW}",
    "loop_unswitch": "partialDisable!",
    "loop_vectorize": "disable! predicateEnable! scalableEnable! width:int "
    f"followupVectorized{_FOLLOW} followupEpilogue{_FOLLOW} followupAll{_FOLLOW}",
    "mmra_tag": "",
    "tbaa_root": "id",
    "tbaa_tag": "base_type:tbaa_type_desc access_type:tbaa_type_desc offset! constant",
    "tbaa_type_desc": "id members:tbaa_member",
}
_KEYS: Final = _ALIASED | {
    "blockaddress": "function tag:blocktag",
    "blocktag": "id!",
    "cgprofile_entry": "from to count!",
    "dereferenceable": "bytes! mayBeNull",
    "di_annotation": "name value",
    "di_generic_subrange": _SUBRANGE,
    "di_subrange": _SUBRANGE,
    "memory_effects": "other argMem inaccessibleMem errnoMem targetMem0 targetMem1",
    "profile_summary": "format total_count! max_count! max_internal_count! max_function_count! "
    "num_counts! num_functions! is_partial_profile! partial_profile_ratio "
    "detailed_summary:profile_summary_detailed",
    "profile_summary_detailed": "cut_off! min_count! num_counts!",
    "target": "triple chip features:target_features",
    "vec_type_hint": "hint is_signed",
    "vscale_range": "minRange:int maxRange:int",
    "mlir.module_flag": ":int",
    "mlir.workgroup_attribution": ":int",
    **dict.fromkeys(
        "address_space constant_range dependent_libraries di_expression framePointerKind "
        "overflow target_features tbaa_member uwtableKind".split(),
        "",
    ),
}
_DEFAULTS: Final = (("0",), ("false",), ("Zero",), ("Default",), ("DW_TAG_null",))
# These need all of their keys, with one item each.
_COMPLETE: Final = ("blockaddress", "blocktag", "memory_effects", "vscale_range")

Item = str | Attribute | tuple[Any, ...]
"""Text; an attribute; or a tuple of an opening bracket, items, and the closing bracket."""
Entries = Sequence[tuple[str, Sequence[Any]]]
"""Keys, of which the first may be empty, each with its items."""


def _kinds_by_key(mnemonic: str) -> dict[str, str]:
    """For each key: the mnemonic of its nodes, `!`, or nothing."""
    split = [word.replace("!", ":!").partition(":") for word in _KEYS[mnemonic].split()]
    return {key: kind for key, _, kind in split}


class Metadata(DialectAttr):
    parameters = ("mnemonic", "entries")
    mnemonic: str
    entries: tuple[tuple[str, tuple[Item, ...]], ...]

    def __new__(cls, mnemonic: str, entries: Entries | None = None) -> Self:
        """An item that is a list is the entries of a node whose mnemonic its key implies."""
        kinds = _kinds_by_key(mnemonic)
        given = {key: _named(items, kinds.get(key, "")) for key, items in entries or ()}
        if len(given) < len(entries or ()):
            raise InvalidValueError("duplicate struct parameter name")
        if unknown := given.keys() - {"", *kinds}:
            raise InvalidValueError(f"duplicate or unknown struct parameter name: {min(unknown)}")
        for key in given.keys() & {"flags", "subprogramFlags"}:
            given[key] = tuple(_sorted_flags(key, item) for item in given[key])
        kept = [
            (key, given[key])
            for key in {"": "", **kinds}
            if key in given and not (kinds.get(key) == "" and given[key] in _DEFAULTS)
        ]
        new = cls._intern(mnemonic, tuple(kept))
        if problem := _node_error(new):
            raise InvalidValueError(problem)
        return new

    def get(self, key: str = "") -> tuple[Item, ...]:
        return dict(self.entries).get(key, ())

    def alias_name(self) -> str | None:
        return self.mnemonic if self.mnemonic in _ALIASED else None

    def spell(self, speller: Speller) -> str:
        if not self.entries and self.mnemonic in ("di_null_type", "tbaa_root"):
            return f"#llvm.{self.mnemonic}"
        kinds = _kinds_by_key(self.mnemonic)
        texts = [
            f"{key} = " * bool(key) + _spell_items(items, kinds.get(key, ""), speller)
            for key, items in self.entries
        ]
        return f"#llvm.{self.mnemonic}<{', '.join(texts)}>"


def is_node(item: object, mnemonic: str) -> bool:
    return isinstance(item, Metadata) and item.mnemonic == mnemonic


def _node_error(node: Metadata) -> str | None:
    if node.mnemonic in _COMPLETE:
        for key in _kinds_by_key(node.mnemonic):
            if len(node.get(key)) != 1:
                return f"struct is missing required parameter: {key}"
    if node.mnemonic == "mlir.module_flag":
        return _module_flag_error(node.get())
    if node.mnemonic == "target_features":
        for feature in (str(item).strip('"') for items in node.get() for item in _inside(items)):
            if not feature:
                return "target features can not be null or empty"
            if feature[0] not in "+-":
                return "target features must start with '+' or '-'"
            if "," in feature:
                return "target features can not contain ','"
    return None


def _inside(item: Item) -> tuple[Item, ...]:
    return item[1:-1] if isinstance(item, tuple) else (item,)


def _module_flag_error(items: Sequence[Item]) -> str | None:
    if len(items) != 3:
        return "expected a behavior, a key and a value"
    _, key, value = items
    if key == '"CG Profile"':
        fits = isinstance(value, tuple) and all(is_node(i, "cgprofile_entry") for i in value[1:-1])
        return None if fits else "'CG Profile' key expects an array of '#llvm.cgprofile_entry'"
    if key == '"ProfileSummary"':
        fits = is_node(value, "profile_summary")
        return None if fits else "'ProfileSummary' key expects a '#llvm.profile_summary' attribute"
    if isinstance(value, IntegerAttr | str):
        return None
    return f"only integer and string values are currently supported for unknown key '{key}'"


def _sorted_flags(key: str, item: Item) -> Item:
    """In MLIR's order, in which the access comes first and the others follow by their bits."""
    from pyopt.dialects.llvm.dwarf import ACCESS, BITS, spell_flags

    if not isinstance(item, str) or not item.strip('"'):
        return item
    bits = {name: bit for bit, names in BITS[key].items() for name in names.split("|")}
    names = dict.fromkeys(name.strip() for name in item.strip('"').split("|"))
    if not all(name.isidentifier() for name in names):
        return item
    access = 0
    for name in names:
        access |= ACCESS.get(name, 0)
    others = sorted(names.keys() - ACCESS.keys(), key=lambda name: (bits.get(name, -1), name))
    return spell_flags([name for name in ACCESS if ACCESS[name] == access][:1] + others)


def _named(items: Iterable[Any], kind: str) -> tuple[Item, ...]:
    named: list[Item] = []
    for item in items:
        if isinstance(item, list):
            if kind not in _KEYS:
                raise InvalidValueError("expected attribute value")
            item = Metadata(kind, item)
        elif kind == "int" and isinstance(item, str) and item.removeprefix("-").isdigit():
            item = IntegerAttr(int(item), I64)
        named.append(_named(item, kind) if isinstance(item, tuple) else item)
    return tuple(named)


def _spell_items(items: Iterable[Item], kind: str, speller: Speller) -> str:
    texts = []
    for item in items:
        if isinstance(item, tuple):
            item = f"{item[0]}{_spell_items(item[1:-1], kind, speller)}{item[-1]}"
        elif isinstance(item, Attribute):
            item = speller.attribute(item).removeprefix(f"#llvm.{kind}" * is_node(item, kind))
        texts.append(item)
    return ", ".join(texts)


def node(mnemonic: str, *, is_named: bool = False) -> AttrConstraint[Metadata]:
    """Unless it `is_named`, a template spells it without its mnemonic."""
    return AttrConstraint(
        f"#llvm.{mnemonic} attribute",
        lambda attribute: is_node(attribute, mnemonic),
        wrap=partial(Metadata, mnemonic),
        rule="node",
        write=lambda value, speller: _spell_items([value], mnemonic * (not is_named), speller),
    )


def nodes(mnemonic: str, description: str) -> AttrConstraint[tuple[Metadata, ...]]:
    return array_of(node(mnemonic), description)


_action = dialect_action("llvm")


@_action
def node_body(_: Parser, items: list[tuple[Token | None, Any]] | None) -> Entries:
    entries: list[tuple[str, list[Any]]] = []
    for key, item in items or ():
        if key is not None or not entries:
            entries.append((key.text if key else "", []))
        entries[-1][1].append(item)
    return entries


@_action
def unkeyed(_: Parser, item: object) -> tuple[None, object]:
    return None, item


@_action
def node_word(_: Parser, word: Token) -> str:
    return word.text.replace(" ", "").replace(",", ", ")


@_action
def node_number(_: Parser, number: int, type_: Type | None) -> Item:
    if type_ is not None and not isinstance(type_, IntegralType):
        raise InvalidValueError("integer literal not valid for specified type")
    return str(number) if type_ is None else IntegerAttr(number, type_)


@_action
def node_strings(_: Parser, first: str, between: Token | None, second: str | None) -> str:
    if between is None or second is None:
        return quote(first)
    return quote(first) + (":" if between.text == ":" else " in ") + quote(second)


@_action
def node_braces(_: Parser, items: list[Any] | None) -> Item:
    return "{", *(items or ()), "}"


@_action
def node_brackets(_: Parser, items: list[Any] | None) -> Item:
    return "[", *(items or ()), "]"


def _read(mnemonic: str, _: Parser, entries: Entries | None) -> Metadata:
    return Metadata(mnemonic, entries)


for _mnemonic in _KEYS:
    DIALECT.attributes[_mnemonic] = Spelling("attr_node", partial(_read, _mnemonic), dict)
