"""A rule sheet as one printable page: two columns, in the largest type that fits."""

from __future__ import annotations

from collections.abc import Sequence

from unoengine.display.cards import card_svg
from unoengine.display.grids import escape, wrap
from unoengine.display.sections import Section

# In points: what both A4 and Letter have inside the margins.
_COLUMN_WIDTH, _COLUMN_HEIGHT = 255, 724

_STYLE = """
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


def page(title: str, sections: Sequence[Section], language: str) -> str:
    size = 11.0
    while size > 6 and _height(title, sections, size) > _COLUMN_HEIGHT:
        size -= 0.25
    body = "\n".join(map(_section, sections))
    return (
        f'<!doctype html>\n<html lang="{escape(language)}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n</head>\n"
        f'<body style="--print-size:{size:g}pt">\n<h1>{escape(title)}</h1>\n<main>\n{body}\n</main>\n</body>\n</html>\n'
    )


def _section(section: Section) -> str:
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


def _height(title: str, sections: Sequence[Section], size: float) -> float:
    """A cautious guess, in points, at the printed height. It follows `_STYLE`, and allows for a wide font."""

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
