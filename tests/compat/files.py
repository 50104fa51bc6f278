"""Where the frozen files are, and how their data is compared."""

import json
from pathlib import Path

HERE = Path(__file__).parent
FROZEN = HERE / "frozen"
FORMAT_2 = HERE / "format_2"
RELEASES = {"first": FROZEN, "second": FORMAT_2}
CLONE = HERE.parent.parent


def frozen(name, folder=FROZEN):
    return json.loads((folder / name).read_bytes())


def entries(name):
    """Every release's entries in the file of that name, each as (its release's folder, key, entry), by a test's id."""
    return {
        f"{release}-{key}": (folder, key, entry)
        for release, folder in RELEASES.items()
        for key, entry in frozen(name, folder).items()
    }


def missing(old, new, place=""):
    """The places where `new` doesn't hold what `old` did. A mapping may have gained keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        lost = [f"{place}/{key} is gone" for key in old if key not in new]
        return lost + [fault for key in old if key in new for fault in missing(old[key], new[key], f"{place}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [fault for at, item in enumerate(old) for fault in missing(item, new[at], f"{place}/{at}")]
    return [] if old == new else [f"{place} was {old!r}, and is {new!r}"]
