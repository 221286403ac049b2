"""Checks a tree of ops: each op's own rules, the shape of blocks, symbols and dominance."""

from __future__ import annotations

from pyopt.ir.core import Block, Operation, Region, Value
from pyopt.ir.dominance import Dominance
from pyopt.ir.symbols import SymbolTables, symbol_name
from pyopt.ir.traits import Trait
from pyopt.support.diagnostics import Diagnostic, PyoptError, error_at
from pyopt.support.limits import room_to_nest


def verify(root: Operation) -> None:
    """Raise PyoptError with the first error of each isolated op, such as a function."""
    with room_to_nest():
        _ScopeVerifier(root).run()


class _ScopeVerifier:
    """Verifies one op and what it holds, handing each isolated op to a verifier of its own."""

    def __init__(self, root: Operation) -> None:
        self.root = root
        # Values known to dominate the current op. Any other operand is looked into at the end.
        self.visible: set[Value] = set()
        self.doubtful: list[Operation] = []

    def run(self) -> None:
        self.verify_op(self.root)
        if self.doubtful:
            dominance = Dominance()
            for op in self.doubtful:
                _verify_dominance(op, dominance)

    def verify_op(self, op: Operation) -> None:
        op.verify_declaration()
        op.verify()
        if op.regions:
            isolated: list[Operation] = []
            for region in op.regions:
                self.verify_region(op, region, isolated)
            if isolated:
                _verify_each(isolated)
            if op.traits & Trait.ISOLATED:
                self.verify_isolation(op)
            op.verify_regions()
            if op.traits & Trait.SYMBOL_TABLE:
                _verify_symbol_table(op)

    def verify_region(self, owner: Operation, region: Region, isolated: list[Operation]) -> None:
        if region.first is not None and region.first.users:
            raise owner.plain_error("entry block of region may not have predecessors")
        visible = self.visible
        blocks: list[Block] = region.blocks
        for block in blocks:
            if block.first is None and _needs_terminator(owner, block):
                raise owner.plain_error("empty block: expect at least a terminator")
            defined: list[Value] = list(block.arguments)
            visible.update(defined)
            op = block.first
            while op is not None:
                if op.successors and op.next is not None:
                    raise op.plain_error(
                        "operation with block successors must terminate its parent block"
                    )
                for operand in op.operands:
                    if operand not in visible:
                        self.doubtful.append(op)
                        break
                if not op.regions:
                    op.verify_declaration()
                    op.verify()
                elif op.traits & Trait.ISOLATED:
                    isolated.append(op)
                else:
                    self.verify_op(op)
                for result in op.results:
                    visible.add(result)
                    defined.append(result)
                op = op.next
            visible.difference_update(defined)
            _verify_block_end(owner, block)

    def verify_isolation(self, owner: Operation) -> None:
        for op in self.doubtful:
            for operand in op.operands:
                if operand.parent_block is None:
                    raise op.plain_error("operation's operand is unlinked")
                if not owner.defines(operand):
                    raise op.error("using value defined outside the region").note(
                        "required by region isolation constraints", owner.loc.position()
                    )


def _verify_each(ops: list[Operation]) -> None:
    diagnostics: list[Diagnostic] = []
    for op in ops:
        try:
            _ScopeVerifier(op).run()
        except PyoptError as error:
            diagnostics += error.diagnostics
    if diagnostics:
        raise PyoptError(*diagnostics)


def _needs_terminator(owner: Operation, block: Block) -> bool:
    is_alone = block.prev is None and block.next is None
    return not (is_alone and owner.traits & (Trait.NO_TERMINATOR | Trait.UNREGISTERED))


def _verify_block_end(owner: Operation, block: Block) -> None:
    last = block.last
    if last is None:
        return
    for successor in last.successors:
        if successor.parent is not block.parent:
            raise last.error("branching to block of a different region")
    if not last.traits & (Trait.TERMINATOR | Trait.UNREGISTERED) and _needs_terminator(
        owner, block
    ):
        # mlir-opt goes on with the op's text. Here the source line follows.
        raise last.plain_error("block with no terminator, has ").hint(
            f"the block ends in '{last.name}', which is not a terminator"
        )


def _verify_symbol_table(table: Operation) -> None:
    seen: dict[str, Operation] = {}
    for op in table.children():
        name = symbol_name(op)
        if name is not None and seen.setdefault(name, op) is not op:
            raise op.plain_error(f"redefinition of symbol named '{name}'").note(
                "see existing symbol definition here", seen[name].loc.position()
            )
    symbols = SymbolTables()
    in_other_tables: set[Operation] = set()
    for op in table.walk()[1:]:
        if op in in_other_tables:
            continue
        if type(op).verify_symbol_uses is not Operation.verify_symbol_uses:
            op.verify_symbol_uses(symbols)
        if op.regions and op.traits & Trait.SYMBOL_TABLE:
            in_other_tables.update(op.walk())


def _verify_dominance(op: Operation, dominance: Dominance) -> None:
    region = op.parent_region
    if region is None or not (op.block.is_entry or dominance.tree(region).is_reachable(op.block)):
        return
    for position, operand in enumerate(op.operands):
        if not dominance.is_available(operand, op):
            error = error_at(op.loc.position(), f"operand #{position} does not dominate this use")
            raise error.note(_where_defined(operand, op), operand.loc.position())


def _where_defined(value: Value, user: Operation) -> str:
    block = value.parent_block
    region, user_region = block.parent if block else None, user.parent_region
    if block is None or region is None or user_region is None:
        return "operand defined here (op without parent)"
    if region is user_region:
        place = "in the same block" if block is user.parent and value.op else "in the same region"
    elif region.ancestor_block(user.parent):
        place = "in a parent region"
    elif user_region.ancestor_block(block):
        place = "in a child region"
    else:
        place = "is neither in a parent nor in a child region" if value.op else "in another region"
    if value.op is not None:
        return f"operand defined here (op {place})"
    return f"operand defined as a block argument (block #{region.blocks.index(block)} {place})"
