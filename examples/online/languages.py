"""The game's own words in each language. A file in `catalogs/` adds a language."""

import gettext
import io
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import attrs

import unoengine as uno


@attrs.frozen(eq=False)
class Language:
    """`words` maps the English sentences of the page and the server. `library` is the `language` for unoengine."""

    tag: str
    name: str
    words: Mapping[str, Any]
    library: str | gettext.NullTranslations

    def tell(self, sentence: str, /, **details: object) -> str:
        """One of the server's own sentences."""
        if isinstance(sentence, uno.Message):
            return self.tell(sentence.key, **sentence.details)
        return str(uno.Message(self.words.get(sentence) or sentence, **details))

    def say(self, thing: Any, table: uno.View | uno.Ruleset | None = None) -> str:
        """A card, a move, an event or an error, in the library's words."""
        return uno.say(thing, table, self.library)


def read_catalog(path: Path) -> Language:
    try:
        catalog = json.loads(path.read_bytes())
        name, words = catalog["name"], catalog["words"]
    except (ValueError, KeyError, TypeError) as error:
        raise SystemExit(f'{path} must be a JSON object with a "name" and "words": {error}') from None
    compiled = path.with_suffix(".mo")
    library = gettext.GNUTranslations(io.BytesIO(compiled.read_bytes())) if compiled.exists() else path.stem
    return Language(path.stem, name, words, library)


LANGUAGES = {
    path.stem.lower(): read_catalog(path) for path in sorted(Path(__file__).with_name("catalogs").glob("*.json"))
}
ENGLISH = LANGUAGES["en"]


def preferred(tags: Iterable[str]) -> Language:
    """The first of a browser's languages that there is a catalog for. `es-MX` falls back to `es`."""
    wanted = (each for tag in tags for each in (tag.lower(), tag.lower().partition("-")[0]))
    return next((LANGUAGES[tag] for tag in wanted if tag in LANGUAGES), ENGLISH)
