"""From tensors to buffers, and the placing and freeing of those buffers."""
