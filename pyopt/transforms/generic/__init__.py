"""Transformations that name no op, and so work on any dialect."""
