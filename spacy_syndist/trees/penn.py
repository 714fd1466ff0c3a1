"""The Penn Treebank's conventions: tags, escapes and spelling."""

import re
from functools import lru_cache

WORD_TAGS = frozenset(
    "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO "  # noqa: SIM905
    "UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB".split()
)
PUNCTUATION_TAGS = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "$", "#", "HYPH", "NFP"})
TAGS = WORD_TAGS | PUNCTUATION_TAGS
#: Written where a token has no tag, so that every leaf has a preterminal.
NO_TAG = "XX"
#: The tag of an empty element, such as a trace.
EMPTY_TAG = "-NONE-"
#: Labels that treebanks put around a whole sentence.
WRAPPERS = ("", "ROOT", "TOP", "VROOT", "S1")

_NAMES = {"(": "LRB", ")": "RRB", "[": "LSB", "]": "RSB", "{": "LCB", "}": "RCB"}
_BRACKETS = {name: bracket for bracket, name in _NAMES.items()}
_CODE = "U[0-9A-F]{4}"
_ESCAPE = re.compile(f"-([LR][RSC]B|{_CODE})-")
# A hyphen is escaped where it would otherwise begin something that reads as an escape.
_UNSAFE_TOKEN = re.compile(rf"[\s()\[\]{{}}]|-(?=(?:[LR][RSC]B|{_CODE})[-\s()\[\]{{}}])")
_UNSAFE_LABEL = re.compile(rf"[\s()\\]|-(?={_CODE}[-\s()\\])")
_LABEL_ESCAPE = re.compile(f"-({_CODE})-")


@lru_cache(8192)
def escape(token: str) -> str:
    """Spell a token so that it is one leaf in a bracket string. ``unescape`` undoes it."""
    return _UNSAFE_TOKEN.sub(lambda m: f"-{_NAMES.get(m[0]) or _code(m[0])}-", token)


def unescape(leaf: str) -> str:
    return _ESCAPE.sub(_character, leaf) if "-" in leaf else leaf


@lru_cache(1024)
def escape_label(label: str) -> str:
    """Spell a label or tag for a bracket string. ``-LRB-`` is a tag, and stays as it is."""
    return _UNSAFE_LABEL.sub(lambda m: f"-{_code(m[0])}-", label)


def unescape_label(label: str) -> str:
    return _LABEL_ESCAPE.sub(_character, label) if "-U" in label else label


def write_leaf(tag: str, leaf: str) -> str:
    """A leaf that is already escaped, in the brackets of its tag, with a space before them."""
    # NLTK reads a backslash before a bracket as an escape.
    guard = " " if leaf.endswith("\\") else ""
    return f" ({escape_label(tag or NO_TAG)} {leaf}{guard})"


def as_typed(token: str) -> str:
    """An unescaped treebank token as a user would type it."""
    quotes = {"``": '"', "''": '"', "`": "'"}
    return quotes.get(token) or token.replace("\\/", "/").replace("\\*", "*")


def bare_label(label: str) -> str:
    """A label without function tags, indices and features: ``NP-SBJ-1`` is ``NP``."""
    label = without_features(label)
    return label if label.startswith("-") else re.split(r"[-=|;]", label)[0] or label


def without_features(label: str) -> str:
    """A tag or label without what SPMRL files add to it, as in ``NN##lem=ship|n=p##``."""
    return label.partition("##")[0] or label


def _code(char: str) -> str:
    return f"U{ord(char):04X}"


def _character(match: re.Match[str]) -> str:
    if match[1] in _BRACKETS:
        return _BRACKETS[match[1]]
    char = chr(int(match[1][1:], 16))
    return char if char.isspace() or char in "-()\\" else match[0]
