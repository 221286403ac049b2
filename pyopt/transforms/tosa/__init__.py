"""Transforms within the tosa dialect."""
