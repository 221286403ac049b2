"""Padding. `operands.pad` serves every pass and transform op."""
