"""Runs the Python of the manual, and its commands that need the package. tests/docs/ runs the rest."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

from processes import PATIENCE, Processes

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"^(?:<!-- (?P<mark>[^\n]*) -->\n)?```(?P<language>\w+)\n(?P<text>.*?)^```$", re.M | re.S)
NEEDS_PACKAGE = "needs the Python package"
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    if re.search(f"```pycon|<!-- {NEEDS_PACKAGE}", page.read_text(encoding="utf-8"))
]


def run_beside_a_cluster(command):
    processes = Processes(Path.cwd())
    try:
        Path("scheduler.json").unlink(missing_ok=True)
        processes.worker(processes.scheduler())
        subprocess.run(command, env=processes.environment, check=True, timeout=PATIENCE)
    finally:
        processes.close()


def test_the_pages_are_found():
    assert {"python.md", "cookbook.md", "clusters.md"} <= {page.name for page in PAGES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_does_what_it_shows(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source, names = page.read_text(encoding="utf-8"), {}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    for block in BLOCK.finditer(source):
        mark, text = block["mark"] or "", block["text"]
        if mark.startswith("file: "):
            Path(mark.removeprefix("file: ")).write_text(text, encoding="utf-8")
        elif mark == NEEDS_PACKAGE:
            run_beside_a_cluster({"sh": ["sh", "-ec", text], "python": [sys.executable, "-c", text]}[block["language"]])
        elif block["language"] == "pycon":
            line = source.count("\n", 0, block.start("text"))
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), line)
            results = runner.run(test, clear_globs=False)
            assert results.attempted
            assert not results.failed
            names = test.globs
