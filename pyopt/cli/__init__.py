"""The commands. In an installed copy they import pyopt's modules from its bundle."""

import gc
import sys

from pyopt.support.bundle import BUNDLE

# Modules and the IR are large cycles that stay alive, so frequent collections only cost time.
gc.set_threshold(2_000_000, 100, 100)

if BUNDLE is not None:
    sys.meta_path.insert(0, BUNDLE)
