"""The way of computing that the steps on a wide encoder share."""

import torch

from spacy_syndist.training.compute import Compute


def in_int8() -> Compute:
    """Multiply by the frozen matrices in int8, as parsing does, since that is faster on a CPU."""
    return Compute.choose("int8", device=torch.device("cpu"))
