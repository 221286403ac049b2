"""How loops map to a GPU's threads, its address spaces, its barrier, and its modules."""

from __future__ import annotations

from pyopt.dialects.builtin.ops import ModuleOp as BuiltinModuleOp
from pyopt.dialects.func.function import spell_results, unless_all_empty, verify_attribute_list
from pyopt.ir import (
    UNIT,
    Block,
    DictionaryAttr,
    FunctionLike,
    FunctionType,
    IntegerAttr,
    IntegerType,
    Region,
    StringAttr,
    Trait,
    symbol_name,
)
from pyopt.ir.attributes import spell_symbol
from pyopt.opdef import (
    Enum,
    Op,
    attribute,
    dialect_named,
    optional_attribute,
    region,
    variadic_operand,
)
from pyopt.opdef.attribute_constraints import (
    ANY_ATTR,
    ARRAY_ATTR,
    BARE_MAP_ATTR,
    DENSE_I32S,
    DICTIONARY_ARRAY_ATTR,
    SYMBOL_NAME_ATTR,
    integer,
    keyword_among,
    type_of,
)
from pyopt.opdef.parametrized import AttrDef, parameter
from pyopt.opdef.type_constraints import ANY
from pyopt.syntax import Parser, Printer, Token
from pyopt.syntax.actions.common import FunctionHead

DIALECT = dialect_named("gpu")
DIALECT.is_partial = DIALECT.keeps_invalid_text = True

_AXES = ("x", "y", "z", *[f"linear_dim_{number}" for number in range(10)])
_SPACES = ("global", "workgroup", "private", "constant")  # The last is newer than MLIR 22.
_PROCESSORS = ("block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z", "sequential")

for _unit in ("block", "warpgroup", "warp", "thread", "lane"):
    Enum(f"gpu.{_unit}", _AXES, f"a mapping to GPU {_unit}s")
ADDRESS_SPACE = Enum("gpu.address_space", _SPACES, "GPU address space")
MEMORY_SPACE = Enum("gpu.memory_space", _SPACES, "GPU address space")


class MaskAttr(AttrDef, name="gpu.mask"):
    """A bit for each processing unit that takes part."""

    mask = parameter(integer(IntegerType(64, "ui")).spelled("bits", lambda bits, _: str(bits)))

    syntax = "<{mask}>"


class LoopDimMapAttr(AttrDef, name="gpu.loop_dim_map"):
    """The processor that a dimension of an `scf.parallel` maps to."""

    processor = parameter(keyword_among(*_PROCESSORS))
    map = parameter(BARE_MAP_ATTR)
    bound = parameter(BARE_MAP_ATTR)

    syntax = "<{struct}>"


class BarrierOp(Op, name="gpu.barrier"):
    """Wait for the other threads of the workgroup."""

    syntax = "{attrs}"


class ModuleOp(Op, name="gpu.module", traits=BuiltinModuleOp.traits & ~Trait.AFFINE_SCOPE):
    """The functions that run on a GPU. Its custom form here takes no targets."""

    sym_name = attribute(SYMBOL_NAME_ATTR)
    targets = optional_attribute(ARRAY_ATTR)
    offloading_handler = optional_attribute(ANY_ATTR, key="offloadingHandler")
    body = region(key="bodyRegion", blocks=1)

    @classmethod
    def parse(
        cls, parser: Parser, name: str, attributes: DictionaryAttr | None, body: Region
    ) -> Op:
        if body.is_empty:
            body.append(Block())
        return parser.with_attributes(cls(name, body=body), attributes)

    def print(self, printer: Printer) -> str:
        attributes = printer.attribute_dict(self, ("sym_name",), keyword=True)
        return f" {spell_symbol(self.sym_name)}{attributes} {printer.region(self.body)}"


_IN_HEAD = "sym_name function_type arg_attrs res_attrs gpu.kernel workgroup_attributions".split()


class FuncOp(
    Op,
    FunctionLike,
    name="gpu.func",
    traits=Trait.ISOLATED | Trait.SYMBOL | Trait.ALLOCATION_SCOPE,
):
    """A function or a kernel. One with workgroup or private memory has only the generic form."""

    function_type = attribute(type_of(FunctionType, "type attribute of function type"))
    arg_attrs = optional_attribute(DICTIONARY_ARRAY_ATTR)
    res_attrs = optional_attribute(DICTIONARY_ARRAY_ATTR)
    known_block_size = optional_attribute(DENSE_I32S)
    known_grid_size = optional_attribute(DENSE_I32S)
    known_cluster_size = optional_attribute(DENSE_I32S)
    workgroup_attrib_attrs = optional_attribute(DICTIONARY_ARRAY_ATTR)
    private_attrib_attrs = optional_attribute(DICTIONARY_ARRAY_ATTR)
    body = region()

    parents = ("gpu.module",)

    @property
    def signature(self) -> FunctionType:
        return self.function_type

    @classmethod
    def parse(
        cls,
        parser: Parser,
        head: FunctionHead,
        kernel: Token | None,
        attributes: DictionaryAttr | None,
        body: Region,
    ) -> Op:
        if head.visibility:
            raise parser.op_error("expected valid '@'-identifier for symbol name")
        op = cls(
            FunctionType([each.type for each in head.parameters], [t for t, _ in head.results]),
            unless_all_empty([each.attributes for each in head.parameters]),
            unless_all_empty([extra for _, extra in head.results]),
            body=body,
        )
        op.attributes |= {"sym_name": StringAttr(head.name), _IN_HEAD[-1]: IntegerAttr(0)}
        op.attributes |= {"gpu.kernel": UNIT} if kernel else {}
        return parser.with_attributes(op, attributes or head.attributes)

    def verify(self) -> None:
        inputs, results = self.signature.inputs, self.signature.results
        if symbol_name(self) is None:
            raise self.error("requires string attribute 'sym_name'")
        verify_attribute_list(self, "argument", self.arg_attrs, len(inputs))
        verify_attribute_list(self, "result", self.res_attrs, len(results))
        if results and "gpu.kernel" in self.attributes:
            raise self.error("expected void return type for kernel function")
        if self.body.is_empty:
            raise self.error("expected body with at least one block")
        types = self.body.entry.argument_types
        if len(types) < len(inputs):
            raise self.error(f"expected at least {len(inputs)} arguments to body region")
        for at, (wanted, given) in enumerate(zip(inputs, types, strict=False)):
            if given is not wanted:
                raise self.error(
                    f"expected body region argument #{at} to be of type '{wanted}', got '{given}'"
                )

    def fits_custom_form(self) -> bool:
        has_memory = len(self.body.entry.arguments) > len(self.signature.inputs)
        return not has_memory and self.attributes.get(_IN_HEAD[-1]) in (None, IntegerAttr(0))

    def print(self, printer: Printer) -> str:
        arguments = self.body.entry.arguments
        extras = self.arg_attrs or [DictionaryAttr({})] * len(arguments)
        head = f" {spell_symbol(symbol_name(self) or '')}"
        head += f"({', '.join(map(printer.argument, arguments, extras))})"
        head += spell_results(printer, self.signature.results, self.res_attrs)
        head += " kernel" * ("gpu.kernel" in self.attributes)
        head += printer.attribute_dict(self, _IN_HEAD, keyword=True)
        return f"{head} {printer.region(self.body, arguments=False)}"


class ReturnOp(Op, name="gpu.return", traits=Trait.PURE | Trait.TERMINATOR):
    """Leave a `gpu.func` with its results."""

    values = variadic_operand(ANY)

    syntax = "{attrs} [?{values} : {values.type}?]"
    parents = ("gpu.func",)

    def verify(self) -> None:
        assert isinstance(self.parent_op, FuncOp)
        results = self.parent_op.signature.results
        if len(self.operands) != len(results):
            raise self.error(f"expected {len(results)} result operands")
        for at, (given, wanted) in enumerate(zip(self.operand_types, results, strict=True)):
            if given is not wanted:
                raise self.error(f"unexpected type `'{given}'' for operand #{at}")
