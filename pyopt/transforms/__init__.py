"""Transformations as plain functions on IR. The passes and the transform dialect call them."""
