"""Runs every sample in the README and the docs. The blocks of a page share one folder.

A `python` block is a script. In a `console` block, a line after `$ ` is a command, and the lines
under it must appear in its output in that order, with `...` for a gap. A block whose first line is
a comment `file: NAME` is written to that file.
"""

import re
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# These install pyopt, so .ci/run runs them instead.
CI_SCRIPT_COMMANDS = [line.strip() + "\n" for line in (ROOT / ".ci/run").read_text().splitlines()]
PAGES_WITH_SAMPLES = [page for page in PAGES if BLOCK.search(page.read_text())]


def check_output(output, expected):
    position = 0
    for part in (part.strip() for line in expected for part in line.split("...")):
        position = output.find(part, position)
        assert position >= 0, f"{part!r} is missing from:\n{output}"
        position += len(part)


@pytest.mark.parametrize("page", PAGES_WITH_SAMPLES, ids=lambda page: page.name)
def test_the_samples_run(page, tmp_path, run_command):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for language, text in BLOCK.findall(page.read_text()):
        if named := re.match(r"(?:#|//) file: (\S+)", text):
            (tmp_path / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / named[1]).write_text(text)
        elif language == "python":
            (tmp_path / "sample.py").write_text(text)
            run = run_command(sys.executable, "sample.py", cwd=tmp_path)
            assert run.returncode == 0, text + run.stderr
        elif language == "console":
            for entry in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
                command, *expected = entry.splitlines()
                run = run_command("bash", "-c", f"exec 2>&1; {command}", cwd=tmp_path)
                assert run.returncode == 0, f"{command}\n{run.stdout}"
                check_output(run.stdout, expected)
        else:
            assert text in CI_SCRIPT_COMMANDS, f"nothing runs this sample:\n{text}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
