"""Transforms of vector ops."""
