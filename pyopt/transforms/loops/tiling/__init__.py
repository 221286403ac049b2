"""Tiling. `loops.tile` serves every pass and transform op, through the `Tiler` interface."""
