"""Writes a file so that a failure leaves its old content in place."""

import errno
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

# The folder is read-only, the owner cannot be kept, or the file is mounted into a container.
_CANNOT_RENAME = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EINVAL, errno.EBUSY)


def replace_file(path: str, chunks: Iterable[bytes | memoryview]) -> None:
    """The file keeps its links, owner and permissions. A device or pipe is written to directly."""
    descriptor = _descriptor_named(path)
    try:
        # Opening the old file, without emptying it, asks the system whether it may be written.
        opened = os.open(path, os.O_WRONLY) if descriptor is None else os.dup(descriptor)
    except FileNotFoundError:
        old = None
    else:
        with open(opened, "wb") as file:
            old = os.fstat(opened)
            if descriptor is not None or not stat.S_ISREG(old.st_mode):
                file.writelines(chunks)
                return
    with _signals_held():
        if old is not None and old.st_nlink > 1:
            _overwrite(path, b"".join(chunks))
        else:
            _rename_over(path, iter(chunks), old)


def _descriptor_named(path: str) -> int | None:
    """For a name like `/dev/stdout`. Opening that again would lose the place in a redirection."""
    folder, name = os.path.split(path)
    if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
        return int(name)
    if os.path.islink(path) and os.path.exists(path):
        return _descriptor_named(os.path.join(folder, os.readlink(path)))
    return None


@contextmanager
def _signals_held() -> Iterator[None]:
    """A request to stop takes effect afterwards, so that it leaves no part of a file behind."""
    import signal
    import threading

    held: list[int] = []
    stops = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    if threading.current_thread() is not threading.main_thread():
        stops = []  # Only the main thread may set handlers.
    handlers = [signal.signal(stop, lambda number, _: held.append(number)) for stop in stops]
    try:
        yield
    finally:
        for stop, handler in zip(stops, handlers, strict=True):
            signal.signal(stop, handler)
        for number in held:
            signal.raise_signal(number)


def _rename_over(
    path: str, chunks: Iterator[bytes | memoryview], old: os.stat_result | None
) -> None:
    """Atomic, unless the system lets the old file only be overwritten."""
    target = os.path.realpath(path) if os.path.islink(path) else path
    temporary = os.path.join(os.path.dirname(target), f".pyopt-{os.urandom(8).hex()}.tmp")
    try:
        with open(temporary, "xb") as file:
            if old is not None:
                new = os.fstat(file.fileno())
                if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
                    os.chown(temporary, old.st_uid, old.st_gid)
                os.chmod(temporary, stat.S_IMODE(old.st_mode))
            file.writelines(chunks)
        os.replace(temporary, target)
    except OSError as error:
        if old is None or error.errno not in _CANNOT_RENAME or error.filename is None:
            raise
        if error.filename2 is None:
            _overwrite(path, b"".join(chunks))
        else:  # Only the renaming failed.
            with open(temporary, "rb") as written:
                _overwrite(path, written.read())
    finally:
        if os.path.exists(temporary):
            os.remove(temporary)


def _overwrite(path: str, data: bytes) -> None:
    """What lies past the old end goes first, so that a full disk finds the old content whole."""
    old_size = os.path.getsize(path)
    try:
        with open(path, "ab") as file:
            file.write(memoryview(data)[old_size:])
    except OSError:
        os.truncate(path, old_size)
        raise
    with open(os.open(path, os.O_WRONLY), "wb") as file:
        file.write(memoryview(data)[:old_size])
        file.truncate(len(data))
