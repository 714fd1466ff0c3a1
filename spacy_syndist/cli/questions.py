"""What ``search``, ``measure`` and ``draw`` share."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .inputs import Inputs, parsed_inputs

if TYPE_CHECKING:
    from ..bulk.local import Parsed


def labelled_inputs(
    inputs: Inputs, spec: Any, output: Path | None, *, also: Sequence[Path] = ()
) -> AbstractContextManager["Parsed"]:
    """The trees that the inputs have, and labelled ones for their raw text."""
    spec = replace(spec, default_preset="supervised")
    return parsed_inputs(inputs, spec, output, keep_trees=True, also=also)
