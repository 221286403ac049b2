"""Writes a file so that a failure leaves its old content in place."""

import os
import stat
from collections.abc import Iterable


def replace_file(path: str, chunks: Iterable[bytes]) -> None:
    """A link is followed, and a device or pipe is written to directly."""
    mode = os.stat(path).st_mode if os.path.exists(path) else None
    if mode is not None and not stat.S_ISREG(mode):
        with open(path, "wb") as device:
            device.writelines(chunks)
        return
    target = os.path.realpath(path)
    temporary = os.path.join(os.path.dirname(target), f".pyopt-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if mode is not None:
                os.chmod(temporary, stat.S_IMODE(mode))
            file.writelines(chunks)
        os.replace(temporary, target)
    finally:
        if os.path.exists(temporary):
            os.remove(temporary)
