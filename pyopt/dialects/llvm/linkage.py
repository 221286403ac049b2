"""What functions, globals and aliases share as symbols of a linker."""

from __future__ import annotations

from collections.abc import Container

from pyopt.dialects.llvm.attributes import LINKAGE, UNNAMED_ADDR, VISIBILITY
from pyopt.ir import Operation, SymbolRefAttr, SymbolTables, Trait
from pyopt.opdef import Op, attribute, flag
from pyopt.opdef.attribute_constraints import SYMBOL_NAME_ATTR


class LinkedOp(Op, traits=Trait.ISOLATED | Trait.SYMBOL):
    sym_name = attribute(SYMBOL_NAME_ATTR)
    linkage = attribute(LINKAGE, default="external")
    visibility = attribute(VISIBILITY, key="visibility_", default="")
    unnamed_addr = attribute(UNNAMED_ADDR, default="", stored=False)
    dso_local = flag()

    has_linkage = True

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        comdat = self.attributes.get("comdat")
        if isinstance(comdat, SymbolRefAttr) and not is_one_of(
            symbols.lookup(self, comdat), ["llvm.comdat_selector"]
        ):
            raise self.plain_error("expected comdat symbol")


def is_one_of(symbol: Operation | None, names: Container[str]) -> bool:
    """Going by the name lets a symbol pass that was kept as unknown text."""
    return symbol is not None and symbol.name in names


def is_at_module_level(op: Operation) -> bool:
    parent, wanted = op.parent_op, Trait.SYMBOL_TABLE | Trait.ISOLATED
    return parent is None or parent.traits & wanted == wanted
