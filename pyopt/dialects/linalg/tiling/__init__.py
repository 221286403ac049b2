"""The tilers of the linalg ops. `models/tiling.py` says which op has which."""
