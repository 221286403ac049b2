"""Transforms on arith and math ops."""
