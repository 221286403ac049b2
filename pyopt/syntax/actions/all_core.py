"""Importing this registers every core action."""

from pyopt.syntax.actions import affine, attributes, common, elements, structure, types

__all__ = ["affine", "attributes", "common", "elements", "structure", "types"]
