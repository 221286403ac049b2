"""Transforms on memref ops."""
