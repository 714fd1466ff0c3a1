"""Running the network, through spacy-transformers. Piece ids in, every layer's output out."""

import os
import threading
from typing import Any

import torch
from numpy.typing import NDArray
from spacy_transformers.data_classes import HFObjects
from spacy_transformers.layers.hf_wrapper import HFWrapper
from thinc.types import ArgsKwargs

_FIRST_PROCESS = os.getpid()

# On a CPU, torch compiles a kernel for each shape of batch and keeps a thousand of them, at a
# quarter of a megabyte each. Text has ever new shapes, so memory would creep up for hours.
for _variable in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_variable, "64")


def leave_threads_behind() -> None:
    """torch's thread pool does not survive a fork, and a child that waits for it hangs."""
    if os.getpid() != _FIRST_PROCESS:
        torch.set_num_threads(1)


class Backend:
    """The wrapper takes pieces as they are.

    ``TransformerModel`` would tokenize again, add special tokens and cut long input short.
    """

    def __init__(self, module: Any, tokenizer: Any) -> None:
        self.module = module
        self._wrapper = HFWrapper(HFObjects(tokenizer, module, None), _inputs, _outputs)
        # The wrapper turns dropout back on after each call, under any other thread's feet.
        self._lock = threading.Lock()

    def __call__(self, ids: NDArray, mask: NDArray, *, gradients: bool) -> Any:
        arrays = {"input_ids": ids, "attention_mask": mask}
        inputs = {name: torch.from_numpy(a).to(self.module.device) for name, a in arrays.items()}
        with self._lock:
            return self._wrapper(inputs, is_train=gradients)[0]


def _inputs(_: Any, inputs: dict[str, Any], __: bool) -> tuple[ArgsKwargs, None]:
    return ArgsKwargs((), inputs), None


def _outputs(_: Any, inputs_and_output: tuple[Any, Any], __: bool) -> tuple[Any, None]:
    """Gradients go back through torch's own graph, so thinc needs no callback."""
    return inputs_and_output[1], None
