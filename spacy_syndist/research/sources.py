"""Which corpora a run uses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..corpora import catalog
from ..corpora.catalog import Corpus
from ..errors import DownloadError, ReadError

EMBEDDED = "Embedded sample (model-labelled: a smoke test, not a benchmark)"


@dataclass(frozen=True)
class Sources:
    """The variables of ``project.yml`` that name data. Empty means unset."""

    data: str = ""
    corpora: Sequence[str] = ()
    ptb: str = ""
    multinli: str = ""
    treebank: str = ""
    embedded: str = ""
    lang: str = "en"

    def open(self, defaults: Sequence[str], notices: list[str]) -> list[Corpus]:
        """Open the corpora that the user named, or else the ``defaults``.

        A named corpus that cannot be downloaded is an error. A default one only adds to
        ``notices``.
        """
        if self.treebank:
            return [catalog.treebank(self.treebank, self.lang)]
        found = []
        for name in self.corpora or defaults:
            try:
                found.append(self.corpus(name))
            except DownloadError as error:
                if self.corpora:
                    raise
                give_notice(notices, f"{name} could not be reached, and was not scored. {error}")
        if self.embedded and not self.corpora:
            found.append(replace(catalog.treebank(self.embedded), title=EMBEDDED))
        return found

    def corpus(self, name: str) -> Corpus:
        if name == "ptb-sample" and self.ptb:
            return catalog.penn_treebank(self.ptb)
        if name == "multinli" and self.multinli:
            return catalog.multinli(self.multinli)
        if self.data and "://" not in self.data and not Path(self.data).expanduser().is_dir():
            raise ReadError(f"data={self.data!r} is no folder. Check the path.")
        return catalog.public_corpus(name, self.data)


def give_notice(notices: list[str], message: str) -> None:
    """Add a message to a report's notices, unless it is there already."""
    if message not in notices:
        notices.append(message)
