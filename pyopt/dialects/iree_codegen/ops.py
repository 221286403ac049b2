"""IREE's code generation settings, which pass through as text."""

from pyopt.opdef import dialect_named

dialect_named("iree_codegen").keeps_unknown_attributes = True
