"""MLIR bytecode, in and out. MLIR documents the format in "MLIR Bytecode Format"."""
