"""Creating, rearranging and lowering `linalg.pack` and `linalg.unpack`."""
