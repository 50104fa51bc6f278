"""Runs every `python` and `pycon` block of the README and the manual.

The blocks of a page share one namespace and one scratch folder, in order. A `toml` or `json` block whose fence has
`title="name"` is written there as a file of that name, for later blocks to read.
"""

import doctest
import re
import sys
import types
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FENCE = re.compile(r"^```(\w+)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in (ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")))
    if re.search(r"^```(python|pycon)", page.read_text(encoding="utf-8"), re.MULTILINE)
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    module = types.ModuleType("manual_page")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    text = page.read_text(encoding="utf-8")
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    report = []
    for block in FENCE.finditer(text):
        language, info, body = block.groups()
        line = text.count("\n", 0, block.start(3))
        if language == "python":
            exec(compile("\n" * line + body, str(page), "exec"), vars(module))
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(body, {}, page.name, str(page), line)
            test.globs = vars(module)
            runner.run(test, out=report.append, clear_globs=False)
        elif title := re.search(r'title="([\w.]+)"', info):
            Path(title[1]).write_text(body, encoding="utf-8")
    assert not runner.failures, "".join(report)
