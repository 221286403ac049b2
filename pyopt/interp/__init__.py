"""Runs IR on NumPy. It shares no arithmetic with the folds, so it can check them."""

from pyopt.interp.comparison import Settings, Verdict, compare_modules
from pyopt.interp.execution import execute

__all__ = ["Settings", "Verdict", "compare_modules", "execute"]
