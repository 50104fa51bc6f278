import importlib
import re
import subprocess
import sys
from pathlib import Path

import pytest

import unoengine as uno

SUBPACKAGES = ("analysis", "bots", "display", "rl", "testing")
REFERENCE = (Path(__file__).parent.parent / "docs" / "api.md").read_text(encoding="utf-8")


def test_the_reference_lists_exactly_the_public_names():
    public = {name for name in uno.__all__ if name.lower() not in uno.PRESETS} - {"house"}
    for package in SUBPACKAGES:
        names = importlib.import_module(f"unoengine.{package}").__all__
        public |= {f"{package}.{name}" for name in names if name not in uno.__all__}
    assert set(re.findall(r"^::: unoengine\.(\S+)", REFERENCE, re.MULTILINE)) == public


def test_every_public_name_loads():
    assert [name for name in uno.__all__ if not hasattr(uno, name)] == []


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'aply'"):
        _ = uno.aply


def test_importing_the_package_loads_no_library_but_attrs():
    script = "import sys; before = set(sys.modules); import unoengine; print(*set(sys.modules) - before)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"attr", "attrs", "unoengine"}


def test_importing_the_package_is_enough_to_reach_its_plain_subpackages():
    script = "import unoengine as uno; uno.display.to_svg, uno.bots.BOTS, uno.analysis.Report"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
