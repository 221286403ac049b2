"""TOSA, the operator set in which machine-learning models enter MLIR."""
