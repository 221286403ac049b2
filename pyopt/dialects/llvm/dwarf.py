"""The names of the numbers in debug info: those of DWARF 5, and LLVM's flags."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final


def _numbered(prefix: str, names: str) -> dict[int, str]:
    """Each name has the number after the last one's. A number in hexadecimal sets the count."""
    table, number = {}, 0
    for name in names.split():
        if name.startswith("0x"):
            number = int(name, 16)
        else:
            table[number], number = prefix + name, number + 1
    return table


def _series(stem: str) -> str:
    return " ".join(f"{stem}{number}" for number in range(32))


NAMES: Final = {
    "tag": _numbered(
        "DW_TAG_",
        """0x1 array_type class_type entry_point enumeration_type formal_parameter
        0x8 imported_declaration 0xa label lexical_block 0xd member 0xf pointer_type reference_type
        compile_unit string_type structure_type 0x15 subroutine_type typedef union_type
        unspecified_parameters variant common_block common_inclusion inheritance inlined_subroutine
        module ptr_to_member_type set_type subrange_type with_stmt access_declaration base_type
        catch_block const_type constant enumerator file_type friend namelist namelist_item
        packed_type subprogram template_type_parameter template_value_parameter thrown_type
        try_block variant_part variable volatile_type dwarf_procedure restrict_type interface_type
        namespace imported_module unspecified_type partial_unit imported_unit 0x3f condition
        shared_type type_unit rvalue_reference_type template_alias coarray_type generic_subrange
        dynamic_type atomic_type call_site call_site_parameter skeleton_unit immutable_type""",
    ),
    "encoding": _numbered(
        "DW_ATE_",
        """0x1 address boolean complex_float float signed signed_char unsigned unsigned_char
        imaginary_float packed_decimal numeric_string edited signed_fixed unsigned_fixed
        decimal_float UTF UCS ASCII""",
    ),
    "sourceLanguage": _numbered(
        "DW_LANG_",
        """0x1 C89 C Ada83 C_plus_plus Cobol74 Cobol85 Fortran77 Fortran90 Pascal83 Modula2 Java C99
        Ada95 Fortran95 PLI ObjC ObjC_plus_plus UPC D Python OpenCL Go Modula3 Haskell
        C_plus_plus_03 C_plus_plus_11 OCaml Rust C11 Swift Julia Dylan C_plus_plus_14 Fortran03
        Fortran08 RenderScript BLISS Kotlin Zig Crystal 0x2a C_plus_plus_17 C_plus_plus_20 C17
        Fortran18""",
    ),
    "callingConvention": _numbered(
        "DW_CC_", "0x1 normal program nocall pass_by_reference pass_by_value"
    ),
    "opcode": _numbered(
        "DW_OP_",
        f"""0x6 deref 0x10 constu consts dup drop over pick swap rot xderef abs and div minus mod
        mul neg not or plus plus_uconst shl shr shra xor bra eq ge gt le lt ne skip {_series("lit")}
        {_series("reg")} {_series("breg")} regx fbreg bregx piece deref_size xderef_size nop
        push_object_address 0x9f stack_value 0x1000 LLVM_fragment LLVM_convert LLVM_tag_offset
        LLVM_entry_value LLVM_implicit_pointer LLVM_arg""",
    ),
    "emissionKind": _numbered("", "None Full LineTablesOnly DebugDirectivesOnly"),
    "nameTableKind": _numbered("", "Default GNU None Apple"),
}
"""By the key that has the number."""

BITS: Final = {
    "flags": _numbered(
        "",
        """Bit0 Bit1 FwdDecl AppleBlock ReservedBit4 Virtual Artificial Explicit Prototyped
        ObjcClassComplete ObjectPointer Vector StaticMember LValueReference RValueReference
        ExportSymbols SingleInheritance|MultipleInheritance|VirtualInheritance
        0x12 IntroducedVirtual BitField NoReturn 0x16 TypePassByValue TypePassByReference EnumClass
        Thunk NonTrivial BigEndian LittleEndian AllCallsDescribed""",
    ),
    "subprogramFlags": _numbered(
        "",
        """Virtual PureVirtual LocalToUnit Definition Optimized Pure Elemental Recursive
        MainSubprogram Deleted 0xb ObjCDirect""",
    ),
}
"""By the key, and then by the position of the bit."""

ACCESS: Final = {"Private": 1, "Protected": 2, "Public": 3, "Bit0": 1, "Bit1": 2}
"""The two lowest bits of `flags` are one number, which prints as its first name here."""


def spell_flags(names: Iterable[str]) -> str:
    """Several flags stand in quotes, and a single one does not."""
    text = "|".join(names)
    return f'"{text}"' if "|" in text else text
