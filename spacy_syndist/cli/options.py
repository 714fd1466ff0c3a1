"""Options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

from typer import Argument, Option

from ..config.settings import CHOICES
from ..errors import SettingsError
from ..process import use_gpu


def _choose_device(gpu: bool) -> bool:
    """Runs as soon as ``--gpu`` is read, and so before any model is loaded."""
    if gpu:
        use_gpu()
    return gpu


Trees = Annotated[
    str,
    Argument(
        metavar="TREES",
        help="A file, folder or zip of a treebank, or a public split such as mctb:test.",
    ),
]
Encoding = Annotated[str | None, Option(help="Of the input files that have no byte-order mark.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]
Limit = Annotated[int, Option(min=0, help="Use a fixed random sample of this many trees; 0: all.")]
Gpu = Annotated[
    bool,
    Option(
        "--gpu",
        help="Run on the GPU. It needs a CUDA build of torch, and CuPy.",
        envvar="SYNDIST_GPU",
        callback=_choose_device,
    ),
]

_SETTINGS: dict[str, tuple[type, str]] = {
    "preset": (str, "Which parser. Unset: induced, or paper with a model, layer, head or f."),
    "model": (str, "A hub name or a folder."),
    "layer": (str, "Counted from 1; several, as in 7,8,9, are averaged."),
    "head": (str, "Counted from 1, or avg."),
    "f": (str, "cos, cos_2020, l1, l2, hel, jsd, jsd_2020, sim, norm or perturb."),
    "bias": (float, "Positive favours right-branching trees, negative left."),
    "punctuation": (str, "Hidden from the encoder, seen by it, or counted as words."),
    "spans_key": (str, "Where in doc.spans the trees go."),
    "precision": (str, "Of the encoder's products; auto is the fastest."),
    "pooling": (str, "From a token's pieces to its vector."),
    "decoder": (str, "From distances to a tree."),
    "normalize": (bool, "Divide each span score by the mean for its width."),
    "binary": (bool, "Make a span classifier give binary trees."),
    "source": (str, "Run a model, or read another component of --pipeline."),
    "weights": (str, "A weights file that `syndist train` wrote."),
    "max_words": (int, "Longer sentences get a flat tree."),
    "too_long": (str, "What to do about such a sentence."),
    "batch_pieces": (int, "The most pieces in one pass of the encoder."),
    "boundaries": (str, "How to find the sentences of a text that has none marked."),
    "pipeline": (str, "A spaCy package or folder. It gets a parser if it has none."),
    "lang": (str, "spaCy's code for the language. Unset: a public corpus's own, or en."),
}


def numbers(name: str, text: str | None, kind: type = int) -> list[Any]:
    """The values of an option such as ``--layer 7,8,9``."""
    try:
        return [kind(part) for part in text.split(",")] if text else []
    except ValueError:
        raise SettingsError(
            f"{name}={text!r} is not valid. Give numbers, as in 7 or 7,8."
        ) from None


def typed_settings(given: dict[str, Any]) -> dict[str, Any]:
    """The settings, with the layers and the head turned from text into numbers."""
    typed = dict(given)
    if "layer" in given:
        layers = numbers("layer", given["layer"])
        typed["layer"] = layers[0] if len(layers) == 1 else layers
    if given.get("head", "").isdecimal():
        typed["head"] = int(given["head"])
    return typed


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the component's settings as options, in place of its ``spec``."""

    @wraps(command)
    def wrapped(gpu: bool, **values: Any) -> None:
        given = {name: value for name in _SETTINGS if (value := values.pop(name)) is not None}
        lang, pipeline = given.pop("lang", None), given.pop("pipeline", None)
        from ..parser.pipelines import PipelineSpec

        if trees := values.get("trees"):
            from ..corpora.catalog import language_of

            lang = lang or language_of(trees)
        command(spec=PipelineSpec(typed_settings(given), lang or "en", pipeline), **values)

    own = [p for p in inspect.signature(command).parameters.values() if p.name != "spec"]
    # A command with another default names it in its description.
    own_default = "is parsed with the preset" in (command.__doc__ or "")
    settings = _SETTINGS | ({"preset": (str, "Which parser.")} if own_default else {})
    added = [_parameter(name, *details) for name, details in settings.items()]
    added.append(inspect.Parameter("gpu", added[0].kind, default=False, annotation=Gpu))
    wrapped.__signature__ = inspect.Signature(own + added)  # type: ignore[attr-defined]
    wrapped.__annotations__ = {parameter.name: parameter.annotation for parameter in own + added}
    return wrapped


def _parameter(name: str, kind: type, text: str) -> inspect.Parameter:
    flag = "--" + name.replace("_", "-")
    option = Option(
        f"{flag}/--no-{name}" if kind is bool else flag,
        help=text,
        metavar="|".join(CHOICES.get(name, ())) or None,
    )
    annotation = Annotated[kind | None, option]  # type: ignore[valid-type]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )
