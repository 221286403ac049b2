"""IREE's code generation settings, which pass through as text."""

from pyopt.opdef import dialect_named

_DIALECT = dialect_named("iree_codegen")
_DIALECT.keeps_unknown_attributes = _DIALECT.is_partial = True
