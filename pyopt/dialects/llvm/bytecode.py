"""The llvm properties that bytecode holds in its own way, and its encoding of metadata."""

from __future__ import annotations

from typing import Any, Final

from pyopt.bytecode.properties import STORAGE, Storage
from pyopt.bytecode.tables import DECODERS, Decoder, UnreadableError
from pyopt.bytecode.wire import Cursor
from pyopt.dialects.llvm.dwarf import BITS, NAMES, spell_flags
from pyopt.dialects.llvm.metadata import Item, Metadata
from pyopt.ir import I1, Attribute, IntegerAttr, StringAttr
from pyopt.opdef.registry import DIALECTS
from pyopt.support.strings import quote

_STORAGE: Final[dict[str, Storage]] = {
    "overflowFlags": "i32",
    "noWrapFlags": "i32",
    "op_bundle_sizes": "required",
    "linkage": "required",
}
for _kind in DIALECTS["llvm"].all_ops():
    for _key in _STORAGE.keys() & _kind.layout.attributes.keys():
        if (_kind.name, _key) != ("llvm.func", "linkage"):
            STORAGE[_kind, _key] = _STORAGE[_key]

# The position of a node is its code. A key is a number, unless a sign says otherwise: `@` for an
# attribute, `?` for one that may be absent, `*` for a list of them, `$` for a string, `!` for a
# boolean, `+` for a number that may be absent, and `#` for a list of numbers.
_NODES: Final = (
    "di_basic_type tag $name sizeInBits encoding",
    "di_compile_unit @id sourceLanguage @file ?producer !isOptimized emissionKind nameTableKind",
    """di_composite_type ?recId !isRecSelf tag ?name ?file line ?scope ?baseType flags sizeInBits
    alignInBits ?dataLocation ?rank ?allocated ?associated *elements""",
    """di_derived_type tag ?name ?baseType sizeInBits alignInBits offsetInBits +dwarfAddressSpace
    ?extraData""",
    "di_expression_elem opcode #arguments",
    "di_expression *operations",
    "di_file $name $directory",
    """di_global_variable ?scope ?name ?linkageName @file line @type !isLocalToUnit !isDefined
    alignInBits""",
    "di_global_variable_expression @var ?expr",
    "di_imported_entity tag @scope @entity ?file line ?name *elements",
    "di_label @scope ?name ?file line",
    "di_lexical_block @scope ?file line column",
    "di_lexical_block_file @scope ?file discriminator",
    "di_local_variable @scope ?name ?file line arg alignInBits ?type flags",
    "di_namespace ?name ?scope !exportSymbols",
    """di_subprogram ?recId !isRecSelf ?id ?compileUnit ?scope ?name ?linkageName ?file line
    scopeLine subprogramFlags ?type *retainedNodes *annotations""",
    "di_subrange ?count ?lowerBound ?upperBound ?stride",
    "di_subroutine_type callingConvention *types",
    """loop_annotation ?disableNonforced ?vectorize ?interleave ?unroll ?unrollAndJam ?licm
    ?distribute ?pipeline ?peeled ?unswitch ?mustProgress ?isVectorized ?startLoc ?endLoc
    *parallelAccesses""",
)


def _word(key: str, number: int) -> str:
    if key in BITS and number:
        names = [BITS[key].get(bit) for bit in range(number.bit_length()) if number >> bit & 1]
    else:
        is_named = key in NAMES and (number or 0 in NAMES[key])
        names = [NAMES[key].get(number) if is_named else str(number)]
    if None in names:
        raise UnreadableError(f"pyopt has no name for the value {number} of '{key}' in debug info")
    return spell_flags(map(str, names))


def _item(attribute: Attribute) -> Item:
    """Metadata holds strings and booleans as their text."""
    is_boolean = isinstance(attribute, IntegerAttr) and attribute.type is I1
    return str(attribute) if is_boolean or isinstance(attribute, StringAttr) else attribute


def _items(decoder: Decoder, cursor: Cursor, sign: str, key: str) -> list[Any]:
    if sign in ("@", "?"):
        found = decoder.attribute(cursor) if sign == "@" else decoder.optional_attribute(cursor)
        return [] if found is None else [_item(found)]
    if sign in ("*", "#"):
        count = cursor.items() if cursor.byte() else ()
        return [item for _ in count for item in _items(decoder, cursor, "?" * (sign == "*"), key)]
    if sign == "+":
        number, is_present = cursor.flagged()
        return [str(number)] * is_present
    if sign == "$":
        return [quote(decoder.string(cursor))]
    return [str(bool(cursor.byte())).lower() if sign else _word(key, cursor.number())]


def _decode(decoder: Decoder, cursor: Cursor) -> Attribute:
    mnemonic, *fields = cursor.pick(_NODES, "kind of llvm attribute").split()
    keys = [field.lstrip("@?*$!+#") for field in fields]
    entries = {
        key: _items(decoder, cursor, field.removesuffix(key), key)
        for field, key in zip(fields, keys, strict=True)
    }
    if mnemonic == "di_file":
        return Metadata(mnemonic, [("", [f"{entries['name'][0]} in {entries['directory'][0]}"])])
    if mnemonic == "di_expression_elem":  # It stands only for its text inside an expression.
        arguments = ", ".join(entries["arguments"])
        return StringAttr(entries["opcode"][0] + f"({arguments})" * bool(arguments))
    if mnemonic == "di_expression":
        steps = ", ".join([str(step).strip('"') for step in entries["operations"]])
        text = f"#llvm.di_expression<{steps and f'[{steps}]'}>"
        expression: Attribute = decoder.parse(Attribute, text)
        return expression
    return Metadata(mnemonic, [(key, items) for key, items in entries.items() if items])


DECODERS["llvm", Attribute] = _decode
