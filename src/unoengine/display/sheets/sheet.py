"""Rule sheets as text, Markdown and one printable page."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from unoengine import PRESETS, Card, Message, Ruleset, UnoError
from unoengine.display import grids
from unoengine.display.grids import escape, escape_markdown, plain, wrap
from unoengine.display.pictures.cards import card_svg
from unoengine.display.sheets.contents import Contents
from unoengine.display.sheets.parts import Section, card_mapping, quick_reference, teach_script, tips
from unoengine.language.catalogs import Language, catalog
from unoengine.model.arguments import whole_number
from unoengine.model.errors import brief

_MAX_TITLE_LENGTH = 200

# In points: what both A4 and Letter have inside the margins.
_COLUMN_WIDTH, _COLUMN_HEIGHT = 255, 724

_PAGE_STYLE = """
@page { margin: 12mm; }
:root { color-scheme: light dark; }
body { font: 15px/1.3 system-ui, "Segoe UI", Helvetica, Arial, sans-serif; max-width: 68em; margin: 2em auto;
  padding: 0 1em; overflow-wrap: anywhere; }
main { columns: 2 24em; column-gap: 17pt; }
h1 { font-size: 2em; margin: 0 0 .4em; }
h1::after { content: ""; display: block; height: 5px; margin-top: .2em; print-color-adjust: exact;
  background: linear-gradient(90deg, #c9302c 25%, #f5c518 25% 50%, #1e7f45 50% 75%, #1f63c6 75%); }
h2 { font-size: 1.25em; margin: 0 0 .2em; break-after: avoid; }
section { margin-bottom: 1em; }
p { margin: .45em 0; }
table, thead, tbody, tr { display: block; }
tr { padding: .2em 0; border-bottom: 1px solid #8886; break-inside: avoid; }
th, td { display: inline; padding: 0; text-align: left; }
.topics th::after { content: ": "; }
.cards tr { display: grid; grid-template-columns: 2.1em 1fr 8em; column-gap: .5em; align-content: center; }
.cards.scored tr { grid-template-columns: 2.1em 1fr auto 5.6em; }
.cards td:first-child { grid-row: span 2; }
.cards td:last-child { grid-column: 2 / -1; }
.cards.scored tr > :nth-child(4) { text-align: right; }
.cards thead { break-after: avoid; opacity: .7; }
.cards thead th:last-child { display: none; }
.cards svg { display: block; }
@media print { body { font-size: var(--print-size); max-width: none; margin: 0; padding: 0; } main { columns: 2; } }
"""


def ruleset_title(rules: Ruleset) -> Message:
    """A preset's name, or else a title that fits any rules."""
    if name := next((name for name, preset in PRESETS.items() if preset == rules), None):
        return Message(f"UNO: {name.replace('_', ' ').title()} rules")
    return Message("UNO: our house rules") if rules.call == "UNO" else Message("Our house rules")


@attrs.frozen(repr=False)
class RuleSheet:
    """A ruleset in players' words, made by `rule_sheet`. It prints, and draws itself in a notebook.

    Each of its four parts is a sheet too, with the same methods.

    Attributes:
        title: The heading.
    """

    title: str
    _all: tuple[Section, ...]
    _language: str
    _part: int | None = None

    @property
    def quick_reference(self) -> RuleSheet:
        """A table of every rule in force, house rules last."""
        return attrs.evolve(self, part=0)

    @property
    def card_mapping(self) -> RuleSheet:
        """What each card does and is worth; for a regular deck, also what it plays as."""
        return attrs.evolve(self, part=1)

    @property
    def teach_script(self) -> RuleSheet:
        """Up to 240 words to read aloud. Cards and house rules that don't fit are left to the other parts."""
        return attrs.evolve(self, part=2)

    @property
    def tips(self) -> RuleSheet:
        """The usual advice, for the cards that this deck has. Its rows are (tip, how)."""
        return attrs.evolve(self, part=3)

    @property
    def header(self) -> tuple[str, ...]:
        """The titles of the columns of a part's table. The whole sheet, which has several tables, has none."""
        return () if self._part is None else self._all[self._part].header

    @property
    def samples(self) -> tuple[Card, ...]:
        """A card to show beside each row of the card mapping."""
        return tuple(card for section in self._sections for card in section.samples)

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        """The rows of its tables, unescaped, for a front end to lay out. The quick reference's are (topic, rule)."""
        return tuple(row for section in self._sections for row in section.rows)

    @property
    def paragraphs(self) -> tuple[str, ...]:
        """The rest of its text, unescaped: the notes under the tables, and the teach script."""
        return tuple(text for section in self._sections for text in section.paragraphs)

    @property
    def _sections(self) -> tuple[Section, ...]:
        return self._all if self._part is None else (self._all[self._part],)

    def to_text(self, *, width: int = 80) -> str:
        """The sheet for a terminal of that many columns. A table may need more than a narrow one has."""
        width = whole_number("width", width, 20, 10_000)
        blocks = [_underlined(self.title, "=")] if self._part is None else []
        for section in self._sections:
            blocks.append(_underlined(section.title, "-"))
            if section.rows:
                header = section.header if len(section.header) > 2 else ()
                blocks.append(grids.text_table(section.rows, header, width=width))
            blocks += ["\n".join(wrap(plain(paragraph), width)) for paragraph in section.paragraphs]
        return "\n\n".join(blocks)

    def to_markdown(self) -> str:
        """The sheet as Markdown with pipe tables."""
        blocks = [f"# {escape_markdown(self.title).replace(' #', ' &#35;')}"] if self._part is None else []
        for section in self._sections:
            blocks.append(f"## {escape_markdown(section.title)}")
            if section.rows:
                blocks.append(grids.markdown_table(section.rows, section.header))
            blocks += map(escape_markdown, section.paragraphs)
        return "\n\n".join(blocks) + "\n"

    def to_html(self) -> str:
        """A whole HTML document that needs no other file. It prints on one A4 or Letter page. Save it as UTF-8."""
        return _page(self.title, self._sections, self._language)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<RuleSheet {self.title!r}: {', '.join(section.title.lower() for section in self._sections)}>"

    def _repr_html_(self) -> str:
        parts = [f"<h3>{escape(self.title)}</h3>"] if self._part is None else []
        for section in self._sections:
            parts.append(f"<h4>{escape(section.title)}</h4>")
            if section.rows:
                parts.append(grids.html_table(section.rows, section.header if len(section.header) > 2 else ()))
            parts += [f"<p>{escape(paragraph)}</p>" for paragraph in section.paragraphs]
        return grids.html_block(*parts)


def _underlined(title: str, mark: str) -> str:
    return f"{plain(title)}\n{mark * grids.columns(plain(title))}"


def rule_sheet(
    rules: Ruleset, *, players: int | None = None, title: str | None = None, language: Language = "en"
) -> RuleSheet:
    """Write a ruleset out for players: a quick reference, the card mapping, a script that teaches it aloud, and tips.

    Args:
        rules: Any ruleset. Each house rule's words come from its `Rule.describe`.
        players: The size of the table. Left out, the sheet covers every size that can play.
        title: The heading, of up to 200 characters. By default a preset's name, or "UNO: our house rules".
        language: As for `say`. A plug-in's words come from its `translations`, or stay English.

    Raises:
        SetupError: If no table, or not that one, can play by these rules.
        RuleError: If a house rule's `describe` fails.
    """
    if not isinstance(rules, Ruleset):
        raise UnoError(f"rule_sheet needs a Ruleset, such as PARTY or state.rules, not {brief(rules)}.")
    if title is not None and not (isinstance(title, str) and len(title) <= _MAX_TITLE_LENGTH):
        raise UnoError(f"title must be text of up to {_MAX_TITLE_LENGTH} characters, not {brief(title)}.")
    deck = Contents.for_tables(catalog(language, rules), players)
    parts = (quick_reference(deck), card_mapping(deck), teach_script(deck), tips(deck))
    return RuleSheet(title or deck.tell(ruleset_title(rules)), parts, deck.words.tag)


def _page(title: str, sections: Sequence[Section], language: str) -> str:
    """Two columns, in the largest type that fits."""
    size = 11.0
    while size > 6 and _printed_height(title, sections, size) > _COLUMN_HEIGHT:
        size -= 0.25
    body = "\n".join(map(_page_section, sections))
    return (
        f'<!doctype html>\n<html lang="{escape(language)}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_PAGE_STYLE}</style>\n</head>\n"
        f'<body style="--print-size:{size:g}pt">\n<h1>{escape(title)}</h1>\n<main>\n{body}\n</main>\n</body>\n</html>\n'
    )


def _page_section(section: Section) -> str:
    parts = [f"<h2>{escape(section.title)}</h2>"]
    if section.rows:
        named = zip(section.samples, section.sample_names, strict=True)
        pictures = [f"<td>{card_svg(card, name=name, label=label)}</td>" for card, (name, label) in named]
        units = section.units[1:] or ("",)
        rows = [
            f'<tr>{picture}<th scope="row">{escape(lead)}</th>{"".join(map(_cell, rest, units))}</tr>'
            for picture, (lead, *rest) in zip(pictures or [""] * len(section.rows), section.rows, strict=True)
        ]
        head = f"<thead><tr>{''.join(f'<th>{escape(name)}</th>' for name in ('', *section.header))}</tr></thead>"
        cards = f'<table class="cards{" scored" * (len(section.header) > 3)}">{head}'
        parts += [cards if section.samples else '<table class="topics">', *rows, "</table>"]
    parts += [f"<p>{escape(paragraph)}</p>" for paragraph in section.paragraphs]
    return "\n".join(["<section>", *parts, "</section>"])


def _cell(text: str, unit: str) -> str:
    # A table can run on into the next column, away from its header.
    return f"<td>{escape(unit.replace('{number}', text) if unit and text[0].isdigit() else text)}</td>"


def _printed_height(title: str, sections: Sequence[Section], size: float) -> float:
    """A cautious guess, in points, at the printed height. It follows `_PAGE_STYLE`, and allows for a wide font."""

    def ems(text: str, less: float = 0, letter: float = 0.54) -> float:
        return 1.3 * len(wrap(text, max(int((_COLUMN_WIDTH / size - less) / letter), 8)))

    blocks = []
    for section in sections:
        blocks += [2.9 + 1.8 * bool(section.samples), *(ems(text) + 0.45 for text in section.paragraphs)]
        for *lead, last in section.rows:
            if section.samples:
                blocks.append(max(ems(" ".join(lead[:2]), 9.2, 0.66) + ems(last, 2.6), 3.1) + 0.5)
            else:
                blocks.append(ems(f"{lead[0]}: {last}") + 0.5)
    # A column can end short by most of a row.
    return size * (2 * ems(title, letter=0.7) + 1.8 + (sum(blocks) + 6) / 2)
