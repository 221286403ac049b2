"""The questions that generic code may ask of an op, and what several dialects share."""
