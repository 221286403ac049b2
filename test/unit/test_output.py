"""`-o` and the standard streams."""

import errno
import os
import signal
import sys

import pytest

from pyopt.support.files import replace_file

PRINTED = "module {\n}\n\n"
NOBODY = 65534
needs_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


@pytest.fixture
def shell(run_command, tmp_path):
    (tmp_path / "in.mlir").write_text("module {}")
    return lambda line: run_command("bash", "-c", line, cwd=tmp_path)


@pytest.fixture
def write_as_user(run_command, tmp_path):
    """Permissions do not bind root, so root gives up its rights once pyopt is imported."""
    script = f"""
import os, signal, threading
from pyopt.support.files import replace_file
os.getuid() or os.setuid({NOBODY})
replace_file("out", [b"new"])
"""
    return lambda: run_command(sys.executable, "-c", script, cwd=tmp_path)


def test_a_read_only_file_is_refused(write_as_user, tmp_path):
    (tmp_path / "out").write_text("old")
    (tmp_path / "out").chmod(0o444)
    tmp_path.chmod(0o777)
    assert "PermissionError" in write_as_user().stderr
    assert (tmp_path / "out").read_text() == "old"


@pytest.mark.parametrize("folder_mode", [0o555, 0o777])
def test_a_writable_file_is_written_whatever_its_folder(write_as_user, tmp_path, folder_mode):
    (tmp_path / "out").write_text("old and long")
    (tmp_path / "out").chmod(0o666)
    tmp_path.chmod(folder_mode)
    assert write_as_user().stderr == ""
    assert (tmp_path / "out").read_text() == "new"
    assert (os.listdir(tmp_path), (tmp_path / "out").stat().st_uid) == (["out"], os.getuid())


@pytest.mark.parametrize("old", ["", "old", "old and longer than the new"])
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_links_are_kept(tmp_path, link, old):
    (tmp_path / "f").write_text(old)
    link(tmp_path / "f", tmp_path / "g")
    replace_file(str(tmp_path / "g"), [b"new ", b"text"])
    assert (tmp_path / "f").read_text() == "new text"


@pytest.mark.skipif(os.getuid() != 0, reason="only root can give a file away")
def test_the_owner_is_kept(shell, tmp_path):
    assert shell("touch f && chown 1234:4321 f && pyopt in.mlir -o f").returncode == 0
    assert (tmp_path / "f").stat()[4:6] == (1234, 4321)


def test_a_mounted_file_is_overwritten(tmp_path, monkeypatch):
    def busy(source, target):
        raise OSError(errno.EBUSY, "busy", source, None, target)

    monkeypatch.setattr(os, "replace", busy)
    (tmp_path / "f").write_text("old")
    replace_file(str(tmp_path / "f"), iter([b"new ", b"text"]))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new text"]


@pytest.mark.parametrize("prepare", ["true", "ln f g"])
def test_running_out_of_room_keeps_the_old_file(shell, tmp_path, prepare):
    large = f'module attributes {{a.b = "{"x" * 5000}"}} {{}}'
    run = shell(f"echo old > f; {prepare}; ulimit -f 1; echo '{large}' | pyopt -o f")
    assert (run.returncode, (tmp_path / "f").read_text()) == (1, "old\n")
    assert not list(tmp_path.glob(".pyopt*"))


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_litter(run_command, tmp_path, stop):
    script = f"""
import signal
from pyopt.support.files import replace_file
signal.signal({stop.value}, signal.SIG_DFL)
replace_file("out", (signal.raise_signal({stop.value}) or b"x" for _ in range(2)))
"""
    assert run_command(sys.executable, "-c", script, cwd=tmp_path).returncode == -stop
    assert [path.read_text() for path in tmp_path.iterdir()] == ["xx"]


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/stderr", "/dev/fd/3"])
def test_a_stream_by_name_keeps_its_place(shell, tmp_path, name):
    shell(f"(echo first; pyopt in.mlir -o {name}; echo last) > log 2>&1 3>&1")
    assert (tmp_path / "log").read_text() == f"first\n{PRINTED}last\n"


@pytest.mark.parametrize("redirection", ["2>&-", ">&-", "<&-", "<&- >&- 2>&-"])
def test_a_stream_that_is_not_needed_may_be_closed(shell, tmp_path, redirection):
    assert shell(f"pyopt in.mlir --mlir-timing -o out {redirection}").returncode == 0
    assert (tmp_path / "out").read_text() == PRINTED


@needs_full_device
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("pyopt in.mlir >&-", 1),
        ("pyopt in.mlir >/dev/full", 1),
        ("pyopt --help >/dev/full", 1),
        ("pyopt-run --version >&-", 1),
        ("echo 'func.func private @f()' | pyopt-diff in.mlir - >/dev/full", 2),
        ("pyopt in.mlir -o missing/", 1),
        ("pyopt in.mlir -o missing/../out", 1),
    ],
)
def test_output_that_cannot_be_written_is_an_ordinary_error(shell, tmp_path, line, status):
    run = shell(line)
    (said,) = run.stderr.splitlines()
    assert run.returncode == status
    assert "error: cannot write" in said
    assert os.listdir(tmp_path) == ["in.mlir"]
