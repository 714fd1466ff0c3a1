"""The results of a run as plain data, which is also their JSON form."""

import os
import platform
import re
from dataclasses import dataclass, field
from datetime import date
from importlib.metadata import version
from pathlib import Path
from typing import Any

_PACKAGES = ("spacy-syndist", "spacy", "spacy-transformers", "torch", "transformers", "numpy")


def environment() -> dict[str, str]:
    """Describe the date, processor and package versions of this run."""
    cpuinfo = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    return {
        "date": date.today().isoformat(),
        "processor": f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores",
        "python": platform.python_version(),
        **{name: version(name) for name in _PACKAGES},
    }


@dataclass
class ResultRow:
    """One parser's row in a table of results."""

    name: str
    scores: dict[str, Any]
    settings: dict[str, Any] = field(default_factory=dict)
    #: The paper's sentence F1 for the same method, as printed.
    published: str | None = None


@dataclass
class Section:
    """The results on one test set."""

    title: str
    licence: str = ""
    remark: str = ""
    #: Whether this is the paper's own test set.
    comparable: bool = False
    rows: list[ResultRow] = field(default_factory=list)
    #: The (layer, sentence F1) points of each line, by the plot's title and the line's name.
    curves: dict[str, dict[str, list[tuple[int, float]]]] = field(default_factory=dict)
    #: By title and layer, the sentence F1 of each attention head, and last of their average.
    maps: dict[str, dict[int, list[float]]] = field(default_factory=dict)
    #: For each example sentence, its bracketed trees by parser. The gold tree comes first.
    examples: list[dict[str, str]] = field(default_factory=list)

    def counting_notes(self) -> list[str]:
        """Explain how the scores were counted, for the foot of their table."""
        scores = next((row.scores for row in self.rows if row.scores), None)
        if not scores:
            return []
        unparsed, two = scores.get("unparsed", 0), scores.get("two_word_sentences", 0)
        notes = [
            f"{scores['sentences']:,} sentences scored; {scores['skipped'] - unparsed:,} of under "
            "two words skipped.",
            "F1 is unlabelled, and the mean over sentences. The labels' columns are recall.",
        ]
        if unparsed:
            notes.append(f"{unparsed:,} skipped for lack of a predicted tree.")
        if two:
            notes.append(f"Sentences of two words, on which any tree gets an F1 of 100: {two:,}.")
        if any("evalb" in row.scores for row in self.rows):
            notes.append("EVALB F1 is labelled: COLLINS.prm, without the gold tree's punctuation.")
        if any("character_f1" in row.scores for row in self.rows):
            notes.append("By characters: labelled F1, where a phrase must have the same letters.")
        return notes


@dataclass
class Report:
    """All the results of one run, with its variables and what it had to skip."""

    title: str
    variables: dict[str, Any] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)
    environment: dict[str, str] = field(default_factory=environment)
    format: int = 1
