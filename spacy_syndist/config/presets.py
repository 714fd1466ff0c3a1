"""From what the user set to every setting that the parser runs with."""

from dataclasses import replace
from pathlib import Path

from ..encoder.loading import load_shape
from ..errors import ModelError, SettingsError
from ..research.published import find_row
from ..scorers import TRAINED, Scorer, find_scorer
from ..scorers.weights import Weights
from ..trees.storage import DEFAULT_KEY
from .settings import SHIPPED, Settings

PAPER_MODEL = "google-bert/bert-base-cased"
PAPER_BIAS = 1.5
ENGLISH_ONLY = ("ensemble", "induced", "supervised")
#: spaCy's languages whose verbs and adpositions follow their objects.
HEAD_FINAL = frozenset(
    "am az bn bo eu gu hi ja kn ko ky ml mr ne sa si ta te ti tr tt ur".split()  # noqa: SIM905
)

_PAPER_ONLY = ("model", "layer", "head", "f", "source")
_BY_SCORER = ("head", "bias", "decoder", "normalize", "binary")


def name_preset(given: Settings) -> str:
    if given.preset:
        return given.preset
    if given.weights:
        return "trained"
    return "paper" if given.to_dict().keys() & _PAPER_ONLY else "induced"


def paper_bias(lang: str) -> float:
    return -PAPER_BIAS if lang in HEAD_FINAL else PAPER_BIAS


def shipped_file(preset: str) -> Path:
    return Path(__file__).parent.parent / "weights" / f"{preset}.safetensors"


def find_weights(given: Settings) -> Weights | None:
    preset = name_preset(given)
    if preset in SHIPPED:
        return Weights.from_file(shipped_file(preset))
    if preset == "trained" and not given.weights:
        raise SettingsError(
            "preset='trained' has no weights. Open the folder that `syndist train` wrote with "
            "spacy.load, or set weights to the weights.safetensors inside it."
        )
    return Weights.from_file(given.weights) if preset == "trained" and given.weights else None


def resolves_offline(given: Settings) -> bool:
    """Whether the settings can be resolved with no download and no saved pipeline."""
    if name_preset(given) == "trained":
        return bool(given.weights and Path(given.weights).is_file())
    if given.model and not given.layer and not find_row("ptb", given.model, PAPER_BIAS):
        try:
            load_shape(given.model, offline=True)
        except ModelError:
            return False
    return True


def check(given: Settings) -> None:
    """Refuse settings that the preset cannot honour, before anything is loaded."""
    preset = name_preset(given)
    if preset != "trained" and given.weights:
        raise SettingsError(f"preset={preset!r} takes no weights. Leave one of the two unset.")
    if preset == "paper":
        if (given.model or "").startswith("benepar_") and not Path(str(given.model)).is_dir():
            raise SettingsError(
                f"{given.model} is a model of benepar's. For labelled trees, set "
                "preset='supervised' in place of model."
            )
        return
    for name in given.to_dict().keys() & {*_PAPER_ONLY, "pooling"}:
        raise SettingsError(
            f"preset={preset!r} cannot honour {name}={getattr(given, name)!r}: its weights fit "
            f"one way of reading one encoder. Leave {name} unset, use preset='paper', or fit "
            "your own with `syndist train`."
        )


def resolve(given: Settings, weights: Weights | None, lang: str = "en") -> Settings:
    """Fill in what is unset. It reads the model's config only to find a middle layer."""
    preset = name_preset(given)
    if weights is None:
        settings = _resolve_paper(given, lang)
        scorer, owner = find_scorer(str(settings.f)), f"f={settings.f!r}"
    else:
        settings = replace(given, model=weights.model)
        scorer, owner = trained_scorer(weights), f"preset={preset!r}"
    for name in given.to_dict().keys() & set(_BY_SCORER) - scorer.takes:
        raise SettingsError(
            f"{owner} cannot honour {name}={getattr(given, name)!r}: {_REASONS[name]}. "
            f"Leave {name} unset."
        )
    optional = {"bias": 0.0, "decoder": "split", "normalize": False, "binary": False}
    defaults = {
        "punctuation": weights.recipe.get("punctuation", "context") if weights else "drop",
        "spans_key": DEFAULT_KEY,
        "precision": "float32",
        "max_words": scorer.max_words,
        "too_long": "warn",
        **{name: value for name, value in optional.items() if name in scorer.takes},
    }
    if weights and weights.recipe.get("binary"):
        if given.binary is False:
            raise SettingsError(f"{owner} gives only binary trees. Leave binary unset.")
        defaults["binary"] = True
    return Settings(**{**defaults, **settings.to_dict(), "preset": preset})


def trained_scorer(weights: Weights) -> type[Scorer]:
    if weights.kind not in TRAINED:
        raise SettingsError(f"Weights of the kind {weights.kind!r} need a newer spacy-syndist.")
    return TRAINED[weights.kind]


_REASONS = {
    "head": "it reads hidden states, which have no heads",
    "bias": "it scores spans, and the bias is added to distances",
    "decoder": "it scores spans, which are decoded by CKY",
    "normalize": "that is for the span scores sim, norm and perturb",
    "binary": "its trees are always binary",
}


def _resolve_paper(given: Settings, lang: str) -> Settings:
    source = given.source or "model"
    if source != "model":
        _check_upstream(given, source)
    model = (given.model or PAPER_MODEL) if source == "model" else None
    row = find_row("ptb", model, PAPER_BIAS) if model else None
    f = given.f or ("l2" if source == "tensor" else row.f if row else "hel")
    takes = find_scorer(str(f)).takes
    layer = given.layer or (row.layer if row else None)
    if layer is None:
        layer = max(1, round(load_shape(model).layers * 2 / 3)) if model else 1
    defaults = {
        "head": row.head if row and row.head else "avg",
        "bias": paper_bias(lang),
    }
    return Settings(
        **{
            "pooling": "mean",
            **{name: value for name, value in defaults.items() if name in takes},
            **given.to_dict(),
            **{"model": model, "layer": layer, "f": f, "source": source},
        }
    )


def _check_upstream(given: Settings, source: str) -> None:
    where = f"source={source!r} reads what an earlier component computed"
    for name in given.to_dict().keys() & {"model", "precision", "batch_pieces"}:
        raise SettingsError(f"{where}, so it cannot honour {name}. Leave {name} unset.")
    if given.f == "perturb":
        raise SettingsError(f"{where}, and f='perturb' must run the encoder. Use source='model'.")
    if source == "transformer" and given.layer is None:
        raise SettingsError(f"{where}: say which of its layers, as in layer=8.")
    if source == "tensor":
        attention = given.f is not None and "head" in find_scorer(given.f).takes
        if attention or given.layers not in ((), (1,)):
            raise SettingsError(
                "source='tensor' has one layer and no attention. Leave layer unset, and choose "
                "an f on hidden states, such as l2 or sim."
            )
