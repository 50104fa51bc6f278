"""Promises that the example's source keeps."""

import ast
import re

import unoengine as uno

from examples.online.settings import Settings
from helpers.online.harness import ROOT

EXAMPLE = ROOT / "examples" / "online"


def test_it_uses_public_names_only():
    used = set()
    for path in EXAMPLE.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("unoengine"):
                assert node.module == "unoengine.bots"
            elif isinstance(node, ast.Attribute):
                owner = ast.unparse(node.value)
                assert owner == "self" or not re.match("_[a-z]", node.attr), f"{path.name}: {ast.unparse(node)}"
                if owner == "uno":
                    used.add(node.attr)
    assert {"Room", "say", "standings"} <= used
    assert used <= set(uno.__all__)


def test_the_page_never_turns_text_into_markup():
    scripts = [path.read_text(encoding="utf-8") for path in EXAMPLE.glob("static/*.js")]
    assert scripts
    assert not re.findall(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write", "".join(scripts))


def test_the_manual_states_every_limit_and_time():
    page = (EXAMPLE / "README.md").read_text(encoding="utf-8")
    stated = {
        name.replace("-", "_"): float(value.replace(",", ""))
        for name, value in re.findall(r"^\| `--([\w-]+)` \| ([\d,.]+) \|", page, re.MULTILINE)
    }
    assert stated == {field.name: field.default for field in Settings.__attrs_attrs__ if field.metadata}
