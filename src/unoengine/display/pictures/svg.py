"""The few SVG shapes that the pictures are made of.

There are no ids and no style sheets, so any number of pictures can share a page.
"""

from unoengine.display.grids import columns, escape, plain

_FONT = "system-ui,'Segoe UI',Helvetica,Arial,sans-serif"


def document(width: float, height: float, label: str, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" width="{width:g}" '
        f'height="{height:g}" role="img" aria-label="{escape(label)}" font-family="{_FONT}" '
        f'style="max-width:100%;height:auto">{body}</svg>'
    )


def group(x: float, y: float, body: str, *, scale: float = 1, title: str = "") -> str:
    tip = f"<title>{escape(title)}</title>" if title else ""
    return f'<g transform="translate({x:.1f} {y:.1f}){f" scale({scale:.3g})" if scale != 1 else ""}">{tip}{body}</g>'


def box(
    x: float, y: float, width: float, height: float, radius: float, fill: str, edge: str = "", line: float = 1
) -> str:
    stroke = f' stroke="{edge}" stroke-width="{line:g}"' if edge else ""
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{radius:g}" fill="{fill}"{stroke}/>'


def stroke(path: str, color: str, width: float) -> str:
    rounded = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="{width:g}" {rounded}/>'


def text(x: float, y: float, words: str, size: float, fill: str, *, anchor: str = "middle", bold: bool = True) -> str:
    look = f'font-size="{size:.3g}" fill="{fill}" text-anchor="{anchor}"' + (' font-weight="700"' if bold else "")
    return f'<text x="{x:g}" y="{y:g}" {look}>{escape(words)}</text>'


def ems(words: str) -> float:
    """How wide the words may be in bold type. SVG can't measure, so this allows for the widest common fonts."""
    return sum(map(_char_ems, plain(words)))


def _char_ems(char: str) -> float:
    if char in " .,:;'!|iljftrI()":
        return 0.42
    if char in "MWmw@%" or columns(char) == 2:
        return 1.1
    return 0.8 if char.isupper() or not char.isalnum() else 0.7 * columns(char)


def shortened(words: str, size: float, room: float) -> str:
    """The words, cut to fit."""
    if ems(words) * size <= room:
        return words
    words = words[: int(room)]
    while words and (ems(words) + 1) * size > room:
        words = words[:-1]
    return words + "…"
