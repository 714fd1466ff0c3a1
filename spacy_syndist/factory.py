"""The ``syndist_parser`` factory. Every ``spacy.blank()`` imports it, so it stays light."""

from typing import Any

from spacy.language import Language

from .config.settings import NAMES, Settings


@Language.factory(
    "syndist_parser",
    assigns=["doc.spans", "token.is_sent_start", "token.tag", "token.pos"],
    default_config={
        **dict.fromkeys(NAMES),
        "scorer": {"@scorers": "syndist.scorer.v1"},
        "trainer": {"@misc": "syndist.trainer.v1"},
    },
    default_score_weights={"syndist_sentence_f1": 1.0, "syndist_corpus_f1": 0.0},
)
def make_parser(
    nlp: Language,
    name: str,
    preset: Any,
    model: Any,
    layer: Any,
    head: Any,
    f: Any,
    bias: Any,
    punctuation: Any,
    spans_key: Any,
    precision: Any,
    pooling: Any,
    decoder: Any,
    normalize: Any,
    binary: Any,
    source: Any,
    weights: Any,
    max_words: Any,
    too_long: Any,
    batch_pieces: Any,
    boundaries: Any,
    scorer: Any,
    trainer: Any,
) -> Any:
    """Build the constituency parser. Every setting is optional.

    preset: A row of ``config.presets``, such as ``induced`` or ``supervised``. Unset, it is
        ``paper`` if any of ``model``, ``layer``, ``head``, ``f`` and ``source`` is given,
        ``trained`` with ``weights``, and ``induced`` otherwise.
    model: A hub name or a folder.
    layer: A layer counted from 1, or a list of layers to average.
    head: An attention head counted from 1, or ``"avg"``.
    f: The distance function or span score.
    bias: The paper's lambda. Positive favours right-branching trees, negative left.
    punctuation: ``drop`` hides it from the encoder, ``context`` shows it but gives it no
        distance, and ``keep`` makes it words.
    spans_key: Where in ``doc.spans`` the trees go.
    precision: ``float32``, ``bfloat16``, ``int8``, or ``auto`` for the fastest.
    pooling: A token's vector is the ``mean`` of its pieces, or the ``first`` or ``last``.
    decoder: ``split``, or ``coo`` for the biased decoder of earlier work.
    normalize: Divide each span score by the mean for its width.
    binary: Make a span classifier give binary trees.
    source: ``model`` runs an encoder, ``transformer`` reads that component's output, and
        ``tensor`` reads ``doc.tensor``. With ``preset="trained"``, ``transformer`` makes the
        parser a listener of that component.
    weights: A weights file that ``syndist train`` wrote.
    max_words: Longer sentences get a flat tree.
    too_long: ``warn`` about such a sentence, or raise an ``error``.
    batch_pieces: The most pieces in one pass of the encoder.
    boundaries: For a Doc that has none: ``prose`` finds them, ``lines`` makes each line a
        sentence, and ``whole`` makes the Doc one.
    scorer: What ``spacy evaluate`` calls, with the examples and the ``spans_key``.
    trainer: What ``spacy train`` fits the parser with.
    """
    # The types are checked by Settings, whose errors say how to mend a value.
    arguments = locals()
    settings = Settings.checked(**{key: arguments[key] for key in NAMES})
    from .component import SyndistParser
    from .parser.words import splits_characters

    return SyndistParser(
        settings,
        name=name,
        lang=nlp.lang or "xx",
        characters=splits_characters(nlp),
        scorer=scorer,
        trainer=trainer,
    )
