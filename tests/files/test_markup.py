import pytest

from spacy_syndist.files.markup import html_blocks, markdown_blocks

MARKDOWN = """---
title: Boats
---
# The *old* ferry {#ferry}

It [left](http://a.example) at
**dawn**.[^1] ![a gull](g.png)

```sh
make tea
```

    indented code

- [x] Run `make` &amp; wait
  1. Pay $5 or $6

| Boat | Fate |
|---|---|
| ferry | ~~It~~ sank. |

<aside markdown="1">
  <!-- a note -->
  Ask [Ann][ann].
</aside>

> Quoted. {% include x.html %}

$$
x^2
$$

[ann]: http://a.example
[^1]: Or so.
"""


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_markdown(end):
    assert list(markdown_blocks(MARKDOWN.replace("\n", end))) == [
        (4, "The old ferry"),
        (6, "It left at dawn."),
        (15, "Run make & wait"),
        (16, "Pay $5 or $6"),
        (18, "Boat"),
        (18, "Fate"),
        (20, "ferry"),
        (20, "It sank."),
        (24, "Ask Ann."),
        (27, "Quoted."),
        (34, "Or so."),
    ]


def test_a_rule_at_the_top_is_no_front_matter():
    assert [text for _, text in markdown_blocks("---\nIt left.\n\n---\nGo.")] == ["It left.", "Go."]


def test_html():
    page = """<!doctype html><title>Tab</title><style>p {color: red}</style>
    <script>if (a < b) x = "<p>no</p>"</script><nav><ul><li>Home</ul></nav>
    <![i x]><h1>The ferry</h1><p>It l<b>ef</b>t
       at dawn &amp; sank.<p>One<br>two<pre>code</pre>
    <div hidden><div>no</div>no</div><ul><li>eggs<li><ruby>塩<rt>しお</ruby></ul>
    <table><tr><td>a<td>b</table>The end"""
    assert html_blocks(page) == [
        (3, "The ferry"),
        (3, "It left at dawn & sank."),
        (4, "One\ntwo"),
        (5, "eggs"),
        (5, "塩"),
        (6, "a"),
        (6, "b"),
        (6, "The end"),
    ]
