"""The prose of HTML and Markdown, a heading, paragraph, item or cell at a time."""

import re
from collections.abc import Iterator
from functools import cache
from html.parser import HTMLParser
from typing import Any, NamedTuple

_BLOCKS = """
    address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p
    pre section summary table td th tr ul
"""
_NO_PROSE = """
    audio button canvas iframe math nav noscript object pre script select style svg template
    textarea title video
"""
_BLOCK_TAGS, _NO_PROSE_TAGS = frozenset(_BLOCKS.split()), frozenset(_NO_PROSE.split())
_SPACES = re.compile(r"[ \t\r\n\f]+")
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n(?=[^\n]*[:=]|#).*?\n(?:\1|\.\.\.) *$", re.S | re.M)
#: The tags and attribute lists of site generators: Jekyll, Hugo, kramdown and Pandoc.
_TEMPLATE = re.compile(r"\{%[^{}]*%\}|\{\{[<%][^{}]*[>%]\}\}|\{(?::[^{}]*|[#.][\w-][^{}]*)\}")


class Block(NamedTuple):
    """``line`` is where it starts in the file, from 1."""

    line: int
    text: str


def html_blocks(text: str) -> list[Block]:
    """What a browser shows as text, without navigation, controls and blocks of code."""
    reader = _Reader()
    reader.feed(text)
    reader.close()
    reader.end_block()
    return reader.blocks


def markdown_blocks(text: str) -> Iterator[Block]:
    """Code inside a sentence is kept as its words, because the sentence needs them."""
    markdown = _markdown()
    links: dict[str, Any] = {}
    text = text.replace("\r\n", "\n")
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text)
    first = 0
    for token in markdown.parse(text, links):
        first = token.map[0] if token.map else first
        if token.type == "inline":
            html = markdown.renderer.renderInline(token.children, markdown.options, links)
        elif token.type == "html_block":
            # Site generators read Markdown inside HTML too.
            html = markdown.renderInline(token.content, links)
        else:
            continue
        for line, prose in html_blocks(_TEMPLATE.sub("", html)):
            yield Block(first + line, prose)


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.tasklists import tasklists_plugin

    markdown = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    markdown.use(footnote_plugin, inline=False, move_to_end=False).use(tasklists_plugin)
    # Only blocks of mathematics: a dollar sign in a sentence is more often money.
    markdown.use(dollarmath_plugin).disable("math_inline")
    markdown.add_render_rule("footnote_ref", lambda *_: "")
    return markdown


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._parts: list[str] = []
        self._line = 0
        #: The element that is being passed over, and the elements of its name inside it.
        self._skipped: list[str] = []
        self._in_reading_aid = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipped:
            self._skipped += [tag] * (tag == self._skipped[0])
            return
        if tag in _BLOCK_TAGS:
            self.end_block()
        # Other elements may lack an end tag, and would hide the rest of the page.
        hidden = tag in ("div", "span", "section", "dialog") and "hidden" in dict(attrs)
        if hidden or tag in _NO_PROSE_TAGS:
            self._skipped.append(tag)
        elif tag == "br":
            self._parts.append("\n")
        self._in_reading_aid = tag in ("rt", "rp")

    def handle_endtag(self, tag: str) -> None:
        self._in_reading_aid = False
        if self._skipped:
            if tag == self._skipped[0]:
                self._skipped.pop()
        elif tag in _BLOCK_TAGS:
            self.end_block()

    def handle_data(self, data: str) -> None:
        if self._skipped or self._in_reading_aid:
            return
        if not self._line and data.strip():
            self._line = self.getpos()[0] + data.count("\n", 0, len(data) - len(data.lstrip()))
        self._parts.append(_SPACES.sub(" ", data))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """To a browser ``<![`` opens a comment. Older Pythons fail an assertion on most."""
        return self.parse_bogus_comment(i, report)

    def end_block(self) -> None:
        lines = "".join(self._parts).split("\n")
        text = "\n".join(_SPACES.sub(" ", line).strip() for line in lines).strip()
        if text:
            self.blocks.append(Block(self._line, text))
        self._parts, self._line = [], 0
