"""Every English sentence of the web game that a catalog must have."""

import ast
import html.parser
import re

import unoengine as uno

from helpers.online.harness import ROOT

EXAMPLE = ROOT / "examples" / "online"
# Each call whose text players read, and where among its arguments that text is.
_CALLS = {"Problem": 1, "tell": 0, "Message": 0}


class _Page(html.parser.HTMLParser):
    def __init__(self):
        super().__init__()
        self.sentences, self._skip = set(), False

    def handle_starttag(self, tag, attrs):
        self.sentences |= {value for name, value in attrs if name in ("aria-label", "placeholder")}
        self._skip = self._skip or tag in ("title", "noscript", "kbd") or ("translate", "no") in attrs

    def handle_endtag(self, tag):
        self._skip = False

    def handle_data(self, data):
        if data.strip() and not self._skip:
            self.sentences.add(data.strip())


def _of_server(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and (place := _CALLS.get(ast.unparse(node.func).rpartition(".")[2])) is not None:
            yield from (text.value for text in node.args[place : place + 1] if isinstance(text, ast.Constant))


def sentences():
    page = _Page()
    page.feed((EXAMPLE / "static" / "index.html").read_text(encoding="utf-8"))
    found = page.sentences | {name.replace("_", " ").capitalize() for name in uno.PRESETS}
    for path in EXAMPLE.glob("static/*.js"):
        found.update(re.findall(r'\bt\("([^"]+)"', path.read_text(encoding="utf-8")))
    for path in EXAMPLE.glob("*.py"):
        found.update(_of_server(path.read_text(encoding="utf-8")))
    return found
