"""LLVM IR as a dialect: where lowering ends."""
