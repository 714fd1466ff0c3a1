"""The page templates. Everything is escaped unless it is a picture of our own making."""

from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..trees.drawing import draw_svg
from ..trees.parse import Parse

TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(template).render(**values)


def picture(parse: Parse, against: Sequence[Parse] = ()) -> Markup:
    """A tree. Phrases that the tree it is set ``against`` lacks are red."""
    known = {phrase[:2] for other in against for phrase in other.phrases}
    made = {phrase[:2] for phrase in parse.phrases[1:] if phrase.end - phrase.start > 1}
    return Markup(draw_svg([parse], made - known if against else ()))
