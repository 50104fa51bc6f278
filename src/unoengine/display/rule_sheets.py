"""Rule sheets as text, Markdown and one printable page."""

from __future__ import annotations

import attrs

from unoengine import PRESETS, Ruleset, UnoError
from unoengine.display import sections
from unoengine.display.cards import card_svg
from unoengine.display.grids import (
    columns,
    escape,
    escape_markdown,
    html_block,
    html_table,
    markdown_table,
    plain,
    text_table,
    wrap,
)
from unoengine.display.sections import Section
from unoengine.display.wording import decks_by_size
from unoengine.model.arguments import whole_number
from unoengine.model.errors import brief

_MAX_TITLE_LENGTH = 200

_PAGE_STYLE = """
@page { margin: 12mm; }
:root { color-scheme: light dark; }
body { font: 15px/1.35 system-ui, "Segoe UI", Helvetica, Arial, sans-serif; max-width: 68em; margin: 2em auto;
  padding: 0 1em; overflow-wrap: anywhere; }
h1 { font-size: 2em; margin: 0; }
h1::after { content: ""; display: block; height: 5px; margin-top: .25em; print-color-adjust: exact;
  background: linear-gradient(90deg, #c9302c 25%, #f5c518 25% 50%, #1e7f45 50% 75%, #1f63c6 75%); }
h2 { font-size: 1.25em; margin: 1em 0 .3em; break-after: avoid; }
p { margin: .5em 0; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .28em .8em .28em 0; border-bottom: 1px solid #8886; text-align: left; vertical-align: top; }
th, td:not(:last-child) { overflow-wrap: break-word; }
.topics th { width: 10em; }
thead th { font-size: .8em; text-transform: uppercase; letter-spacing: .04em; opacity: .7; }
tr { break-inside: avoid; }
.cards td, .cards th { vertical-align: middle; }
.cards td:nth-child(1) { width: 2.3em; }
.cards tbody th { width: 6.5em; }
.cards td:nth-child(3):not(:last-child) { width: 4.8em; }
.cards td:nth-child(4):not(:last-child) { width: 3.4em; }
.cards svg { display: block; width: 2.3em; max-width: none !important; }
.wide-and-narrow { display: grid; grid-template-columns: 5fr 3fr; column-gap: 2em; align-content: start; }
@media screen and (max-width: 50em) { .wide-and-narrow { display: block; } }
@media print { body { font-size: var(--print-size); max-width: none; margin: 0; padding: 0; } }
"""


def ruleset_title(rules: Ruleset) -> str:
    """A preset's name, or else a title that fits any rules."""
    name = next((name for name, preset in PRESETS.items() if preset == rules), None)
    return f"UNO: {name.replace('_', ' ').title()} rules" if name else "UNO: our house rules"


@attrs.frozen(repr=False)
class RuleSheet:
    """A ruleset in players' words, made by `rule_sheet`. It prints, and draws itself in a notebook.

    Each of its three parts is a sheet too, with the same methods.

    Attributes:
        title: The heading.
    """

    title: str
    _all: tuple[Section, Section, Section]
    _part: int | None = None

    @property
    def quick_reference(self) -> RuleSheet:
        """A table of every rule in force, house rules last."""
        return RuleSheet(self.title, self._all, 0)

    @property
    def card_mapping(self) -> RuleSheet:
        """What each card does and is worth; for a regular deck, also what it plays as."""
        return RuleSheet(self.title, self._all, 1)

    @property
    def teach_script(self) -> RuleSheet:
        """Up to 240 words to read aloud. House rules that don't fit in them are left to the quick reference."""
        return RuleSheet(self.title, self._all, 2)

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
                blocks.append(text_table(section.rows, header, width=width))
            blocks += ["\n".join(wrap(plain(paragraph), width)) for paragraph in section.paragraphs]
        return "\n\n".join(blocks)

    def to_markdown(self) -> str:
        """The sheet as Markdown with pipe tables."""
        blocks = [f"# {escape_markdown(self.title).replace(' #', ' &#35;')}"] if self._part is None else []
        for section in self._sections:
            blocks.append(f"## {section.title}")
            if section.rows:
                blocks.append(markdown_table(section.rows, section.header))
            blocks += map(escape_markdown, section.paragraphs)
        return "\n\n".join(blocks) + "\n"

    def to_html(self) -> str:
        """A whole HTML document that needs no other file. It prints on one A4 or Letter page. Save it as UTF-8."""
        first, *rest = map(_page_section, self._sections)
        body = f'{first}<div class="wide-and-narrow">{"".join(rest)}</div>' if rest else first
        return (
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{escape(self.title)}</title>\n<style>{_PAGE_STYLE}</style>\n</head>\n"
            f'<body style="--print-size:{self._print_size():.1f}pt">\n<h1>{escape(self.title)}</h1>\n{body}\n'
            "</body>\n</html>\n"
        )

    def _print_size(self) -> float:
        """The largest type that keeps the sheet to a page, short of being too small to read."""
        size = 11.0
        while size > 6 and _height(self._sections, size) > 720:
            size -= 0.25
        return size

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<RuleSheet {self.title!r}: {', '.join(section.title.lower() for section in self._sections)}>"

    def _repr_html_(self) -> str:
        parts = [f"<h3>{escape(self.title)}</h3>"] if self._part is None else []
        for section in self._sections:
            parts.append(f"<h4>{section.title}</h4>")
            if section.rows:
                parts.append(html_table(section.rows, section.header if len(section.header) > 2 else ()))
            parts += [f"<p>{escape(paragraph)}</p>" for paragraph in section.paragraphs]
        return html_block(*parts)


def _underlined(title: str, mark: str) -> str:
    return f"{plain(title)}\n{mark * columns(plain(title))}"


def _page_section(section: Section) -> str:
    parts = [f"<h2>{section.title}</h2>"]
    if section.rows:
        pictures = [f"<td>{card_svg(card)}</td>" for card in section.samples] or [""] * len(section.rows)
        rows = [
            f'<tr>{picture}<th scope="row">{escape(lead)}</th>{"".join(f"<td>{escape(x)}</td>" for x in rest)}</tr>'
            for picture, (lead, *rest) in zip(pictures, section.rows, strict=True)
        ]
        first, *others = section.header
        head = f'<thead><tr><th colspan="2">{first}</th>{"".join(f"<th>{name}</th>" for name in others)}</tr></thead>'
        parts += [f'<table class="cards">{head}' if section.samples else '<table class="topics">', *rows, "</table>"]
    parts += [f"<p>{escape(paragraph)}</p>" for paragraph in section.paragraphs]
    return "\n".join(["<section>", *parts, "</section>"])


def _height(parts: tuple[Section, ...], size: float) -> float:
    """A cautious guess, in points, at the printed height: the first section, then the others side by side."""

    def lines(text: str, points: float) -> int:
        return len(wrap(text, max(int(points / (0.56 * size)), 8)))

    def row_ems(row: tuple[str, ...], width: float, pictured: bool) -> float:
        # The page's style gives the leading columns these widths, and the last one the rest.
        leading = [size * ems for ems in ((6.5, 4.8, 3.4)[: len(row) - 1] if pictured else (10,))]
        last = width - sum(leading) - size * (0.8 * len(row) + 3.1 * pictured)
        return max(1.35 * max(map(lines, row, [*leading, last])), 3.4 * pictured) + 0.7

    def ems(section: Section, width: float) -> float:
        rows = sum(row_ems(row, width, bool(section.samples)) for row in section.rows)
        return 4 + rows + sum(1.35 * lines(text, width) + 0.5 for text in section.paragraphs)

    first, *rest = parts
    return size * (4 + ems(first, 525) + max(map(ems, rest, (320, 190)), default=0))


def rule_sheet(rules: Ruleset, *, players: int | None = None, title: str | None = None) -> RuleSheet:
    """Write a ruleset out for players: a quick reference, the card mapping and a script that teaches it aloud.

    Args:
        rules: Any ruleset. Each house rule's words come from its `Rule.describe`.
        players: The size of the table. Left out, the sheet covers every size that can play.
        title: The heading, of up to 200 characters. By default a preset's name, or "UNO: our house rules".

    Raises:
        SetupError: If no table, or not that one, can play by these rules.
        RuleError: If a house rule's `describe` fails.
    """
    if not isinstance(rules, Ruleset):
        raise UnoError(f"rule_sheet needs a Ruleset, such as PARTY or state.rules, not {brief(rules)}.")
    if title is not None and not (isinstance(title, str) and len(title) <= _MAX_TITLE_LENGTH):
        raise UnoError(f"title must be text of up to {_MAX_TITLE_LENGTH} characters, not {brief(title)}.")
    decks = decks_by_size(rules, players)
    parts = (
        sections.quick_reference(rules, decks),
        sections.card_mapping(rules, decks),
        sections.teach_script(rules, decks),
    )
    return RuleSheet(title or ruleset_title(rules), parts)
