"""What a weights file says of its tensors: a recipe for each kind of trained scorer."""

from typing import ClassVar, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, PositiveInt

#: What an attention head says about the gap between two words: how differently they attend, how
#: much each attends to the other, and to the other's whole side, and how much attention crosses.
Feature = Literal["hel", "back", "forward", "leftward", "rightward", "cross_left", "cross_right"]
#: The tag of a character that goes on with the word before it.
INSIDE_WORD = "+"


class Recipe(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
    kind: ClassVar[str]

    #: Whether the encoder saw a space between every two tokens.
    spaced: bool
    punctuation: Literal["drop", "context", "keep"] = "context"

    @property
    def only_binary(self) -> bool:
        """Whether the setting ``binary`` is fixed at true."""
        return False


class DistanceRecipe(Recipe):
    #: The language whose spelling overrules the distances.
    language: str = "en"


class EnsembleRecipe(DistanceRecipe):
    kind = "ensemble"

    #: (layer, head, feature), by layer. Format 1 has another name for them.
    features: tuple[tuple[PositiveInt, PositiveInt, Feature], ...] = Field(
        validation_alias=AliasChoices("features", "cues")
    )


class LinearRecipe(DistanceRecipe):
    kind = "linear"

    layers: tuple[PositiveInt, ...] = Field(min_length=1)
    width: PositiveInt
    special_tokens: bool


class RecurrentRecipe(DistanceRecipe):
    kind = "recurrent"

    layers: tuple[PositiveInt, ...] = Field(min_length=1)
    #: Of the encoder's vectors, and of the BiLSTM's.
    width: PositiveInt
    size: PositiveInt


class DetailRecipe(BaseModel):
    """The network that gives a span classifier's trees their function tags and traces."""

    model_config = Recipe.model_config

    size: PositiveInt
    #: In the order in which they are written. Without any, it predicts none.
    functions: tuple[str, ...] = ()
    #: The forms of empty elements, in brackets and without indices. Likewise.
    empties: tuple[str, ...] = ()


class SpanRecipe(Recipe):
    kind = "spans"

    #: Whether it reads an encoder of its own, or the last layer of the pipeline's transformer.
    source: Literal["model", "transformer"] = "model"
    layers: tuple[PositiveInt, ...] = Field(min_length=1)
    #: Of the encoder's vectors, and of the classifier's own.
    width: PositiveInt
    size: PositiveInt = 256
    #: The number of BiLSTM layers.
    depth: int = Field(2, ge=0)
    #: Unary chains, top first. Without them the trees are unlabelled.
    labels: tuple[tuple[str, ...], ...] = ()
    tags: tuple[str, ...] = ()
    #: Whether each sentence's mean vector is subtracted, which hides much of its language.
    centred: bool = False
    binary: bool = False
    #: Whether the classifier is told each token's letter case, which an uncased encoder loses.
    cased: bool = False
    #: Whether a sentence in capitals is read in lower case.
    fold_capitals: bool = False
    #: As in ``encoder.base.Needs``.
    lone_spaces: bool = True
    #: The shapes that the treebank does not have, as ``decoders.grammar`` writes them. With
    #: None, spans and labels are chosen independently.
    forbidden: tuple[tuple[str, str, str], ...] | None = None
    #: The slope and the intercept that turn a span's logit into that of its confidence.
    calibration: tuple[float, float] = (1.0, 0.0)
    details: DetailRecipe | None = None

    @property
    def only_binary(self) -> bool:
        return self.binary


RECIPES: dict[str, type[Recipe]] = {
    recipe.kind: recipe for recipe in (EnsembleRecipe, LinearRecipe, RecurrentRecipe, SpanRecipe)
}
