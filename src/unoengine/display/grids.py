"""Escaped text and tables, for everything in the package that draws itself. Not a public API."""

import base64
import html
import re
import unicodedata
from collections.abc import Container, Iterable, Sequence

Rows = Iterable[Sequence[object]]

# Control characters, those that reorder the text around them, and those that XML can't hold.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile("[\t\n\r\u2028\u2029]+")
_CELL = "padding:.3em .7em;border:0;border-bottom:1px solid rgba(128,128,128,.35);vertical-align:top;white-space:normal"


class Markup(str):
    """Finished HTML, which a table's cell takes as it is."""


def plain(value: object) -> str:
    """The value as one line that can't steer a terminal."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], _BREAKS.sub(" ", str(value)))


def escape(value: object) -> str:
    """The value as text in HTML or SVG, quoted attributes included."""
    return html.escape(plain(value))


def escape_markdown(value: object) -> str:
    """The value as text in the middle of a line of Markdown."""
    # Entities where dialects disagree on whether a backslash escapes.
    text = re.sub(r"[\\`*_\[\]{}|]", r"\\\g<0>", html.escape(plain(value), quote=False))
    return text.replace("$", "&#36;").replace("~", "&#126;")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def columns(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)


def wrap(text: str, width: int) -> list[str]:
    """Break text between words. Unlike `textwrap`, it counts wide characters as a terminal does."""
    if columns(text) <= width:
        return [text]
    lines: list[str] = []
    for word in text.split():
        if lines and columns(lines[-1]) + 1 + columns(word) <= width:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines or [""]


def text_table(rows: Rows, header: Sequence[object] = (), *, right: Container[int] = (), width: int = 0) -> str:
    """Aligned columns. Those in `right` align right; with a `width`, the last column wraps to fit it."""
    grid = [[plain(cell) for cell in row] for row in ([header, *rows] if header else rows)]
    widths = [max(map(columns, column)) for column in zip(*grid, strict=True)]
    if width and widths:
        widths[-1] = min(widths[-1], max(width - sum(widths[:-1]) - 2 * (len(widths) - 1), 16))

    def line(cells: Sequence[str]) -> str:
        gaps = [" " * (size - columns(cell)) for cell, size in zip(cells, widths, strict=True)]
        return "  ".join(gaps[i] + cell if i in right else cell + gaps[i] for i, cell in enumerate(cells)).rstrip()

    if header:
        grid.insert(1, ["-" * size for size in widths])
    lines = []
    for *lead, last in grid:
        first, *more = wrap(last, widths[-1])
        lines += [line([*lead, first]), *(line([""] * len(lead) + [part]) for part in more)]
    return "\n".join(lines)


def markdown_table(rows: Rows, header: Sequence[object]) -> str:
    top, *lines = (f"| {' | '.join(map(escape_markdown, row))} |" for row in (header, *rows))
    return "\n".join([top, "|" + "---|" * len(header), *lines])


def html_table(rows: Rows, header: Sequence[object] = (), *, right: Container[int] = (), caption: str = "") -> str:
    """A table in the page's own colors and font, with each row's first cell as its heading. Text is escaped."""

    def cell(value: object, index: int, scope: str) -> str:
        style = f"{_CELL};text-align:{'right' if index in right else 'left'}"
        tag, extra = ("th", f' scope="{scope}"') if scope else ("td", "")
        return f'<{tag}{extra} style="{style}">{value if isinstance(value, Markup) else escape(value)}</{tag}>'

    title = '<caption style="caption-side:top;text-align:left;color:inherit;font-weight:600;padding:.3em .7em">'
    parts = [f"{title}{escape(caption)}</caption>"] if caption else []
    if header:
        parts.append(f"<thead><tr>{''.join(cell(value, i, 'col') for i, value in enumerate(header))}</tr></thead>")
    body = ("".join(cell(value, i, "" if i else "row") for i, value in enumerate(row)) for row in rows)
    parts.append(f"<tbody>{''.join(f'<tr>{row}</tr>' for row in body)}</tbody>")
    style = "border-collapse:collapse;table-layout:auto;margin:0 0 .6em;color:inherit;font-variant-numeric:tabular-nums"
    return f'<table style="{style}">{"".join(parts)}</table>'


def svg_image(svg: str, alt: str) -> Markup:
    """A picture as an `<img>`, since Jupyter strips inline SVG from a notebook that isn't trusted."""
    data = base64.b64encode(svg.encode()).decode()
    return Markup(f'<img src="data:image/svg+xml;base64,{data}" alt="{escape(alt)}" style="max-width:100%"/>')


def html_block(*parts: str) -> str:
    """Wrap finished HTML for a notebook, whose MathJax would otherwise typeset a name with two dollar signs."""
    return f'<div class="unoengine tex2jax_ignore mathjax_ignore" style="max-width:60em">{"".join(parts)}</div>'
