"""From a Tregex or TGrep2 pattern to one that nltk.tgrep runs.

Every description of a node becomes a macro that we supply. A relation that nltk lacks becomes a
wider one that it has, and a test in the macro of the node to its right.
"""

import re
from collections.abc import Callable
from typing import NamedTuple, NoReturn, TypeVar

from ..errors import SettingsError

_SHARED = r"<<[,:']?|>>[,:']?|[<>](?:-?[1-9]\d*|[-,:'])?|[$%](?:\.\.|,,|[.,])?|\.\.|,,|[.,]"
_SYNONYMS = {
    **{"$++": "$..", "$--": "$,,", "$+": "$.", "$-": "$,"},
    **{"<<-": "<<'", ">>-": ">>'", "<<`": "<<'", ">>`": ">>'", "<`": "<'", ">`": ">'"},
}
_WIDER = {"<<#": "<<", ">>#": ">>", "<#": "<", ">#": ">", "<+": "<<", ">+": ">>"}
_RELATION = "|".join([*map(re.escape, [*_WIDER, *_SYNONYMS]), _SHARED])
_UNSUPPORTED = r"<\.\.\.|[.,]\+|[<=]=|<<<|>>>|[?:;~]"
_ATOM = (
    r'(?:i@)?(?:/(?:\\.|[^/\\])*/|"(?:\\.|[^"\\])*")|(?:PRP|WP)\$'
    r"|\$\((?![^\s)\]|&=])|(?:F\$|\$[,.]|[,.:$])(?![^\s()\[\]|&=])"
    r'|[^\s()\[\]{}|&!=<>@/"$,.:;%#?~]+'
)
_MAX_NESTING = 20
T = TypeVar("T")


class Description(NamedTuple):
    """What one node must be."""

    accepts: Callable[[str], object]
    #: Written with ``@``: function tags are ignored.
    bare: bool = False
    #: The number of the description whose very node this is.
    same_as: int | None = None
    #: A key of ``_WIDER``, with the number of the description to its left.
    relation: tuple[str, int] | None = None
    #: What the nodes between the two must be, for ``<+`` and ``>+``.
    between: "Description | None" = None


class Translation:
    """``tgrep`` names each of the ``descriptions`` as ``@N``; the first is the one to report."""

    def __init__(self, pattern: str) -> None:
        self.descriptions: list[Description] = []
        self.relations: set[str] = set()
        #: The labels and words that the pattern spells out.
        self.literals: set[str] = set()
        self._pattern, self._at, self._nesting = pattern, 0, 0
        self.tgrep = self._expression({})
        if not self._take(r"\Z"):
            self._no_relation()

    def _expression(self, names: dict[str, int], **link: object) -> str:
        """``names`` are those of the enclosing nodes, the only ones that stay bound."""
        names, number = dict(names), len(self.descriptions)
        return f"{self._node(names, **link)} {self._relations(number, names, required=False)}"

    def _node(self, names: dict[str, int], **link: object) -> str:
        if self._take(r"\("):
            return f"({self._inside(')', lambda: self._expression(names, **link))})"
        number = len(self.descriptions)
        if name := self._take(r"=\w+"):
            if name not in names:
                self._fail(f"{name} must name a node that this one hangs from", len(name))
            description = Description(lambda _: True, same_as=names[name])
        else:
            description = self._description()
            if name := self._take(r"(?<!\s)=\w+"):
                names[name] = number
        self.descriptions.append(description._replace(**link))  # type: ignore[arg-type]
        return f"@{number}"

    def _description(self) -> Description:
        negated, bare = bool(self._take("!")), bool(self._take("@"))
        tests = [self._atom()]
        while self._take(rf"\|(?!\s*(?:[|!\[(]|(?:{_RELATION})\s*[^\s)\]|]))"):
            bare |= bool(self._take("@"))
            tests.append(self._atom())
        return Description(lambda name: any(test(name) for test in tests) != negated, bare)

    def _atom(self) -> Callable[[str], object]:
        atom = self._take(_ATOM)
        if not atom:
            if self._take(r'(?=[/"])'):
                self._fail(f"this {self._pattern[self._at]} is never closed")
            self._fail('expected a label, a "word", a /regular expression/ or __')
        if atom in ("__", "*"):
            return lambda _: True
        text = atom.removeprefix("i@")
        flags = re.IGNORECASE if text != atom else 0
        if text[0] == "/":
            try:
                return re.compile(text[1:-1], flags).search
            except (re.error, OverflowError, RecursionError) as error:
                back = len(text) - 1 - (getattr(error, "pos", None) or 0)
                self._fail(f"bad regular expression, {getattr(error, 'msg', error)}", back)
        if text[0] == '"':
            text = re.sub(r"\\(.)", r"\1", text[1:-1])
        self.literals.add(text)
        return re.compile(re.escape(text), flags).fullmatch

    def _relations(self, left: int, names: dict[str, int], *, required: bool = True) -> str:
        parts = []
        while relation := self._relation(left, names):
            parts.append(relation)
            joint = self._take(r"\|\|?|&")
            parts.append(joint[:1])
            required = bool(joint)
        if required:
            self._no_relation()
        return " ".join(parts)

    def _relation(self, left: int, names: dict[str, int]) -> str:
        negation = self._take("!")
        if bracket := self._take(r"\[|\((?=\s*[!\[<>$%.,])"):
            close = "]" if bracket == "[" else ")"
            return f"{negation}[{self._inside(close, lambda: self._relations(left, names))}]"
        if found := self._take(_UNSUPPORTED):
            self._fail(f"{found} is not supported", len(found))
        relation = self._take(_RELATION)
        if not relation:
            return self._no_relation() if negation else ""
        self.relations.add(relation)
        link: dict[str, object] = {"relation": (relation, left)} if relation in _WIDER else {}
        if relation in ("<+", ">+"):
            if not self._take(r"\("):
                self._fail(f"expected what the nodes between must be, as in {relation}(VP)")
            link["between"] = self._inside(")", self._description)
        operator = _WIDER.get(relation) or _SYNONYMS.get(relation, relation)
        return f"{negation}{operator} {self._node(dict(names), **link)}"

    def _inside(self, close: str, read: Callable[[], T]) -> T:
        opened = self._at - 1
        self._nesting += 1
        if self._nesting > _MAX_NESTING:
            self._fail(f"over the limit of {_MAX_NESTING} brackets within each other", 1)
        inner = read()
        if not self._take(re.escape(close)):
            if self._take(r"\Z"):
                self._fail("this bracket is never closed", self._at - opened)
            self._no_relation()
        self._nesting -= 1
        return inner

    def _take(self, expected: str) -> str:
        """The next text if it matches, and else nothing. A match of no text gives a space."""
        while self._pattern[self._at : self._at + 1].isspace():
            self._at += 1
        match = re.compile(expected).match(self._pattern, self._at)
        self._at = match.end() if match else self._at
        return (match[0] or " ") if match else ""

    def _no_relation(self) -> NoReturn:
        if self._take(r"[)\]]"):
            self._fail("this bracket closes nothing here", 1)
        self._fail("expected a relation, such as < (over), << (anywhere over) or $ (beside)")

    def _fail(self, problem: str, back: int = 0) -> NoReturn:
        at = self._at - back
        line = re.sub(r"\s", " ", self._pattern)
        raise SettingsError(
            f"In the pattern, at character {at + 1}: {problem}.\n  {line}\n  {' ' * at}^"
        )
