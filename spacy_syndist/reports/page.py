"""The page templates. Everything is escaped unless it is a picture of our own making."""

from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..pictures.picture import Picture
from ..pictures.svg import draw_svg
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


def picture(parse: Parse, against: Sequence[Parse] = (), *, confidences: bool = False) -> Markup:
    """A tree. Phrases that the tree it is set ``against`` lacks are red."""
    known = {phrase[:2] for other in against for phrase in other.phrases}
    wrong = {
        i
        for i, (start, end, _, _) in enumerate(parse.phrases)
        if against and i and end - start > 1 and (start, end) not in known
    }
    return Markup(draw_svg([Picture(parse, wrong=wrong, confidences=confidences)]))


def rival_picture(parse: Parse, best: Parse) -> Markup:
    """Phrases that the ``best`` tree lacks, or labels otherwise, are red."""
    known = {phrase[:3] for phrase in best.phrases}
    wrong = {i for i, phrase in enumerate(parse.phrases) if phrase[:3] not in known}
    return Markup(draw_svg([Picture(parse, wrong=wrong)]))
