"""Decides whether two programs compute the same."""
