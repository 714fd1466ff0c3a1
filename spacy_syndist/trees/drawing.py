"""Pictures of trees. The layout is our own because the libraries for it recurse."""

import unicodedata
from collections.abc import Collection, Sequence
from html import escape

from .parse import DUMMY_LABEL, Parse

_CHAR, _LEVEL, _GAP = 8.0, 30, 14
_FONT = "font-family='system-ui,sans-serif' font-size='14' text-anchor='middle'"


def visible(text: str) -> str:
    """Text with its control characters spelt out, which XML forbids and terminals obey."""
    hidden = ("Cc", "Cs", "Cn")
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) in hidden else c for c in text)


def text_width(text: str) -> float:
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in text)
    return _CHAR * (len(text) + 0.8 * wide + 0.25 * sum(map(str.isupper, text)))


def draw_text(parse: Parse) -> str:
    """An outline, in which a phrase of words alone stands on one line."""
    lines: list[str] = []
    stack: list[tuple[int, str]] = []
    flat = False
    for event, i in parse.walk():
        if event == "close":
            stack.pop()
            flat = False
            continue
        if flat:
            lines[-1] += " " + visible(parse.tokens[i])
            continue
        end = parse.phrases[i].end if event == "open" else i + 1
        last = not stack or end == stack[-1][0]
        indent = stack[-1][1] if stack else ""
        branch = indent + ("└─ " if last else "├─ ") if stack else ""
        lines.append(
            branch + visible(parse.phrases[i].label if event == "open" else parse.tokens[i])
        )
        if event == "open":
            stack.append((end, indent + ("   " if last else "│  ") if stack else ""))
            flat = i + 1 == len(parse.phrases) or parse.phrases[i + 1].start >= end
            lines[-1] += ":" * flat
    return "\n".join(lines)


def draw_svg(parses: Sequence[Parse], wrong: Collection[tuple[int, int]] = ()) -> str:
    """The trees, one under another. Phrases whose span is in ``wrong`` are drawn in red."""
    groups, width, height = [], 1.0, 0.0
    for parse in parses:
        body, w, h = _draw(parse, wrong)
        groups.append(f"<g transform='translate(0 {height + h:.0f})'>{body}</g>")
        width, height = max(width, w), height + h + 48
    size = f"width='{width:.0f}' height='{height:.0f}' viewBox='0 0 {width:.0f} {height:.0f}'"
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' role='img' {size} {_FONT}>"
        f"<rect width='100%' height='100%' fill='white'/>{''.join(groups)}</svg>"
    )


def _draw(parse: Parse, wrong: Collection[tuple[int, int]]) -> tuple[str, float, float]:
    """The shapes, with the words on the line y = 0, and their width and height."""
    shapes: list[str] = []
    #: For each open phrase, the x, level and top of its children so far.
    stack: list[list[tuple[float, int, float]]] = [[]]
    x = 4.0
    for event, i in parse.walk():
        if event == "open":
            stack.append([])
        elif event == "leaf":
            word, tag = visible(parse.tokens[i]), visible(parse.tags[i])
            room = max(text_width(word), text_width(tag) * 0.8, 2 * _CHAR) + _GAP
            middle, x = x + room / 2, x + room
            shapes.append(f"<text x='{middle:.0f}' y='18' class='word'>{escape(word)}</text>")
            if tag:
                style = "font-size='11' fill='#667'"
                shapes.append(f"<text x='{middle:.0f}' y='34' {style}>{escape(tag)}</text>")
            stack[-1].append((middle, 0, 2))
        else:
            children, phrase = stack.pop(), parse.phrases[i]
            middle = (children[0][0] + children[-1][0]) / 2
            level = 1 + max(child[1] for child in children)
            y, colour = -level * _LEVEL + 12, "#c22" if phrase[:2] in wrong else "#25a"
            path = "".join(f"M{middle:.0f} {y}H{cx:.0f}V{top:.0f}" for cx, _, top in children)
            shapes.append(f"<path d='{path}' fill='none' stroke='{colour}'/>")
            named = phrase.label != DUMMY_LABEL
            if named:
                label = escape(visible(phrase.label))
                shapes.append(f"<text x='{middle:.0f}' y='{y - 4}' fill='{colour}'>{label}</text>")
            stack[-1].append((middle, level, y - 17 * named))
    return "".join(shapes), x + 4, stack[0][0][1] * _LEVEL + 12
