"""An mlir-opt that installs with pip.

The names in `__all__` are the public API, which docs/python-api.md describes. All else is private.
"""

from typing import TYPE_CHECKING

__version__ = "0.1.0"

__all__ = [
    "AttrDef",
    "Attribute",
    "Block",
    "Bufferizable",
    "Bufferizer",
    "Context",
    "ContractionDims",
    "Dataflow",
    "Diagnostic",
    "Execution",
    "Inlining",
    "InliningRules",
    "IntRange",
    "IntegerRanges",
    "Interpretation",
    "NoMatch",
    "Op",
    "Operation",
    "Outcome",
    "Pass",
    "Pattern",
    "PyoptError",
    "Region",
    "ResultShapes",
    "Rewriter",
    "SameType",
    "Tile",
    "Tiler",
    "Tiling",
    "Trait",
    "TransformOp",
    "Trapping",
    "Type",
    "TypeDef",
    "Value",
    "ValueBounds",
    "apply_patterns",
    "attribute",
    "build",
    "canonicalization",
    "classify_contraction",
    "execute",
    "extract_slice",
    "fold",
    "for_each_target",
    "from_numpy",
    "implements",
    "integer_ranges",
    "llvm_type",
    "load_plugin",
    "lowers",
    "mixed_sizes",
    "operand",
    "option",
    "pad",
    "parameter",
    "parse",
    "parse_attribute",
    "parse_file",
    "parse_type",
    "pattern",
    "region",
    "result",
    "run_passes",
    "tile",
    "to_numpy",
    "to_text",
    "variadic_operand",
    "variadic_result",
    "verify",
]

if TYPE_CHECKING:
    from pyopt.analysis.dataflow import Dataflow
    from pyopt.analysis.integer_ranges import integer_ranges
    from pyopt.api.arrays import from_numpy, to_numpy
    from pyopt.api.building import build
    from pyopt.api.declaring import (
        attribute,
        canonicalization,
        fold,
        implements,
        operand,
        parameter,
        pattern,
        region,
        result,
        variadic_operand,
        variadic_result,
    )
    from pyopt.api.text import parse, parse_attribute, parse_file, parse_type, to_text
    from pyopt.api.transforming import (
        apply_patterns,
        classify_contraction,
        execute,
        pad,
        run_passes,
        tile,
    )
    from pyopt.conversion.llvm_common.lowering import lowers
    from pyopt.conversion.llvm_common.types import llvm_type
    from pyopt.dialects.linalg.contraction import ContractionDims
    from pyopt.dialects.tensor.builders import extract_slice, mixed_sizes
    from pyopt.dialects.transform.base import TransformOp
    from pyopt.interfaces.bufferization import Bufferizable, Bufferizer
    from pyopt.interfaces.execution import Execution, Interpretation
    from pyopt.interfaces.inlining import Inlining, InliningRules
    from pyopt.interfaces.integer_ranges import IntegerRanges, IntRange
    from pyopt.interfaces.result_shapes import ResultShapes
    from pyopt.interfaces.tiling import Tile, Tiler, Tiling
    from pyopt.interfaces.trapping import Trapping
    from pyopt.interfaces.value_bounds import ValueBounds
    from pyopt.ir import Attribute, Block, Context, Operation, Region, Trait, Type, Value, verify
    from pyopt.opdef import Op, SameType
    from pyopt.opdef.parametrized import AttrDef, TypeDef
    from pyopt.passes.base import Pass, option
    from pyopt.rewrite import NoMatch, Outcome, Pattern, Rewriter
    from pyopt.schedule.table import for_each_target
    from pyopt.support.diagnostics import Diagnostic, PyoptError
    from pyopt.support.plugins import load_plugin
else:
    # Every run of a command imports this module, so a name's own is imported on first use.
    _HOMES = {
        "analysis.dataflow": "Dataflow",
        "analysis.integer_ranges": "integer_ranges",
        "api.arrays": "from_numpy to_numpy",
        "api.building": "build",
        "api.declaring": "attribute canonicalization fold implements operand parameter pattern "
        "region result variadic_operand variadic_result",
        "api.text": "parse parse_attribute parse_file parse_type to_text",
        "api.transforming": "apply_patterns classify_contraction execute pad run_passes tile",
        "conversion.llvm_common.lowering": "lowers",
        "conversion.llvm_common.types": "llvm_type",
        "dialects.linalg.contraction": "ContractionDims",
        "interfaces.bufferization": "Bufferizable Bufferizer",
        "interfaces.execution": "Execution Interpretation",
        "dialects.transform.base": "TransformOp",
        "dialects.tensor.builders": "extract_slice mixed_sizes",
        "interfaces.inlining": "Inlining InliningRules",
        "interfaces.integer_ranges": "IntegerRanges IntRange",
        "interfaces.result_shapes": "ResultShapes",
        "interfaces.tiling": "Tile Tiler Tiling",
        "interfaces.trapping": "Trapping",
        "interfaces.value_bounds": "ValueBounds",
        "schedule.table": "for_each_target",
        "ir": "Attribute Block Context Operation Region Trait Type Value verify",
        "opdef": "Op SameType",
        "opdef.parametrized": "AttrDef TypeDef",
        "passes.base": "Pass option",
        "rewrite": "NoMatch Outcome Pattern Rewriter",
        "support.diagnostics": "Diagnostic PyoptError",
        "support.plugins": "load_plugin",
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"pyopt.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'pyopt' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
