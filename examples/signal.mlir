// Needs --load-plugin examples/signal_dialect.py.
func.func @limit(%sample: i32) -> i32 {
  %byte = signal.clamp %sample between -128 and 127 : i32
  %short = signal.clamp %byte between -32768 and 32767 : i32
  return %short : i32
}
