"""The ops of the transform dialect. pyopt.schedule runs them."""
