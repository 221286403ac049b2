"""The casts of this dialect trap where those of `iree_encoding` do."""

import pyopt.dialects.iree_encoding.models.trapping  # noqa: F401
