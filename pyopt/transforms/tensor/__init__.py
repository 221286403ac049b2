"""Transformations of slices, pads and empty tensors."""
