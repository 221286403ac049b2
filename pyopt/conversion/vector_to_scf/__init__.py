"""Lowers transfers of several dimensions, and prints of vectors, to loops."""
