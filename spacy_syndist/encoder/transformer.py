"""The encoder that the component runs itself, through spacy-transformers."""

import os
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from spacy_transformers.data_classes import HFObjects, WordpieceBatch
from spacy_transformers.layers.transformer_model import TransformerModel
from spacy_transformers.span_getters import get_sent_spans
from thinc.api import get_torch_default_device
from torch import Tensor

from ..errors import ModelError
from ..text.sentence import Sentence
from . import loading
from .base import Encoded, Encoder, Needs, Reader
from .batch import Batch
from .pieces import Splitter
from .precision import accelerate
from .windows import Window, cut_windows

#: The faster the products, the more a pass must hold to outweigh its fixed costs.
CPU_BATCH_PIECES = {"float32": 768, "bfloat16": 1536, "int8": 1536}
GPU_BATCH_PIECES = 32_768

if hasattr(os, "register_at_fork"):
    # torch's thread pool does not survive a fork, and a child that waits for it hangs.
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))


class TransformerEncoder(Encoder):
    """Runs length-sorted batches of windows through the layers that ``needs`` names."""

    def __init__(
        self,
        name: str,
        needs: Needs,
        *,
        revision: str | None = None,
        precision: str = "float32",
        batch_pieces: int | None = None,
        random_seed: int | None = None,
    ) -> None:
        module = loading.load_model(
            name, revision, needs.depth, attention=bool(needs.attention), random_seed=random_seed
        )
        tokenizer = loading.load_tokenizer(name, revision)
        self._splitter = Splitter(tokenizer)
        if needs.mask and self._splitter.mask is None:
            raise ModelError(
                f"f='perturb' needs a mask token, and {name} has none. "
                "Choose a masked language model such as BERT, or f='sim'."
            )
        self.shape = loading.shape_of(name, module.config)
        self.window = loading.window_size(module, tokenizer)
        self.device = get_torch_default_device()
        self.precision = accelerate(module.to(self.device), precision, self.device)
        usual = CPU_BATCH_PIECES[self.precision] if self.device.type == "cpu" else GPU_BATCH_PIECES
        self.batch_pieces = batch_pieces or usual
        self.model = TransformerModel(name, get_sent_spans)
        self.model.attrs["set_transformer"](self.model, HFObjects(tokenizer, module, None))
        # The wrapper turns dropout back on after each call, under any other thread's feet.
        self._lock = threading.Lock()

    def save(self, folder: Path) -> None:
        """Write the kept layers as safetensors, with the tokenizer."""
        with loading.quiet():
            self.model.transformer.save_pretrained(folder)
            self.model.tokenizer.save_pretrained(folder)

    def encode(
        self, sentences: Sequence[Sentence], needs: Needs, read: Reader
    ) -> Iterator[Encoded]:
        splitter = self._splitter
        ends = (splitter.prefix, splitter.suffix) if needs.special_tokens else ([], [])
        queue = [
            (i, window)
            for i, sentence in enumerate(sentences)
            for window in cut_windows(
                sentence, splitter(sentence, spaced=needs.spaced), self.window, *ends
            )
        ]
        # The windows of one sentence are equally long, so they stay together and in order.
        queue.sort(key=lambda item: -len(item[1].ids))
        parts: list[Tensor] = []
        done = 0
        while done < len(queue):
            items = self._next_batch(queue, done)
            try:
                features = self._read([window for _, window in items], needs, read)
            except torch.OutOfMemoryError:
                if len(items) == 1:
                    raise
                self.batch_pieces = len(items) // 2 * len(items[0][1].ids)
                continue
            finished: Encoded = ([], [])
            for (i, window), row in zip(items, features):
                parts.append(row[window.owned])
                done += 1
                if done < len(queue) and queue[done][0] == i:
                    continue
                if len(parts) > 1:
                    # Alone, because a scorer pads a group to its longest sentence.
                    yield [i], [torch.cat(parts)]
                else:
                    finished[0].append(i)
                    finished[1].append(parts[0])
                parts = []
            if finished[0]:
                yield finished

    def _next_batch(self, queue: list[tuple[int, Window]], start: int) -> list[tuple[int, Window]]:
        longest = len(queue[start][1].ids)
        items = queue[start : start + max(1, self.batch_pieces // longest)]
        # Padding costs more than a smaller batch does, above all on a CPU.
        shortest = (0.85 if self.device.type == "cpu" else 0.5) * longest - 2
        return [item for item in items if len(item[1].ids) >= shortest]

    @torch.no_grad()
    def _read(self, windows: list[Window], needs: Needs, read: Reader) -> Tensor:
        output = self._forward(windows)
        rows = [window.row for window in windows]
        attentions = output.attentions if needs.attention else ()
        return read(Batch(rows, output.hidden_states, attentions, needs.pooling))

    def _forward(self, windows: list[Window]) -> Any:
        lengths = [len(window.ids) for window in windows]
        mask = np.arange(max(lengths)) < np.array(lengths)[:, None]
        ids = np.full(mask.shape, self._splitter.pad, dtype=np.int64)
        ids[mask] = np.concatenate([window.ids for window in windows])
        pieces = WordpieceBatch([], ids, mask.astype(np.int64), lengths, None)  # type: ignore[arg-type]
        # The inner layer takes pieces as they are. The outer one would tokenize again, add
        # special tokens and cut long input short.
        with self._lock:
            return self.model.layers[0].predict(pieces)
