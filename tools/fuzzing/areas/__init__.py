"""Each file here has a `generate(seed)` that gives a `Program` for one family of passes."""

import importlib
import pkgutil

from fuzzing.programs import Program

AREAS = [module.name for module in pkgutil.iter_modules(__path__)]


def generate(area: str, seed: int) -> Program:
    return importlib.import_module(f"{__name__}.{area}").generate(seed)
