"""The interpreter of the transform dialect. `interpreter.run_script` is the way in."""
