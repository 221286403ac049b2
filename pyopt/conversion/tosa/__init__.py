"""The lowerings of TOSA: to linalg, arith, tensor and scf."""
