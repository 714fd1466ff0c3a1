"""English."""

from .record import LanguageRules

_SPLIT_WORDS = "can|not gon|na wan|na got|ta i|m i|ve you|re they|re that|s what|s"
#: After these, ``'s`` is a word of the next phrase: is, has or us.
_NO_POSSESSIVE = ("he", "she", "it", "that", "there", "here", "what", "who", "where", "how", "let")

RULES = LanguageRules(
    "en",
    spaced=False,
    articles=frozenset({"a", "an", "the"}),
    clitics=r"n['’]?t|['’](s|m|d|re|ve|ll)",
    split_words=frozenset(tuple(word.split("|")) for word in _SPLIT_WORDS.split()),
    suffixes=frozenset({"n't", "nt", "not", "na", "ta", "'", "'s"}),
    contractions=frozenset((word, "'s") for word in _NO_POSSESSIVE),
)
