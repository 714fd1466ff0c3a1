"""Loading a Hugging Face model: quietly, cut to the layers needed, and with no remote code."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import huggingface_hub.utils as hub
import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from ..errors import ModelError, SyndistError
from .base import Shape

#: No window is longer, even where the model allows it: attention is quadratic.
MAX_WINDOW = 512


@contextmanager
def quiet() -> Iterator[None]:
    """Silence reports of unused weights and the like. A download still shows on a terminal."""
    levels = logging.get_verbosity(), hub.logging.get_verbosity()
    bars = logging.is_progress_bar_enabled()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        logging.set_verbosity(logging.CRITICAL)
        hub.logging.set_verbosity(logging.CRITICAL)
        logging.disable_progress_bar()
        if bars and sys.stderr.isatty():
            hub.enable_progress_bars()
        try:
            yield
        finally:
            logging.set_verbosity(levels[0])
            hub.logging.set_verbosity(levels[1])
            if bars:
                logging.enable_progress_bar()


@contextmanager
def _explained(name: str) -> Iterator[None]:
    # transformers and its backends share no base class for a missing or damaged model.
    try:
        with quiet():
            yield
    except (SyndistError, MemoryError):
        raise
    except Exception as error:
        reason = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise ModelError(
            f"Cannot load the model {name!r}. Give a hub name or a folder with a complete model; "
            f"the first use of a hub name needs the network. The cause: {reason}"
        ) from None


def load_config(name: str, revision: str | None = None, *, offline: bool = False) -> Any:
    with _explained(name):
        config = AutoConfig.from_pretrained(
            name, revision=revision, trust_remote_code=False, local_files_only=offline
        )
    sized = all(hasattr(config, key) for key in ("num_hidden_layers", "hidden_size", "vocab_size"))
    if config.is_encoder_decoder or not sized:
        raise ModelError(
            f"{name} is a {config.model_type} model, which is no single stack of layers over "
            "text. Choose an encoder such as BERT or RoBERTa, or a decoder such as GPT-2."
        )
    return config


def shape_of(name: str, config: Any) -> Shape:
    layers = getattr(config, "syndist_full_depth", config.num_hidden_layers)
    return Shape(name, layers, getattr(config, "num_attention_heads", 0), config.hidden_size)


def load_shape(name: str, revision: str | None = None, *, offline: bool = False) -> Shape:
    return shape_of(name, load_config(name, revision, offline=offline))


def load_tokenizer(name: str, revision: str | None) -> Any:
    with _explained(name):
        tokenizer = AutoTokenizer.from_pretrained(name, revision=revision, trust_remote_code=False)
    # A folder without tokenizer files gives a tokenizer that knows only its special tokens.
    if not hasattr(tokenizer, "backend_tokenizer") or len(tokenizer) <= len(
        tokenizer.all_special_ids
    ):
        raise ModelError(
            f"{name} has no fast tokenizer, which is needed to align pieces with tokens. "
            "Choose a model that has a tokenizer.json."
        )
    return tokenizer


def load_model(
    name: str, revision: str | None, depth: int, *, attention: bool, random_seed: int | None
) -> Any:
    """The model's first ``depth`` layers in float32; with a seed, freshly initialised."""
    config = load_config(name, revision)
    shape, stored = shape_of(name, config), config.num_hidden_layers
    shape.check(depth)
    if depth > stored:
        raise ModelError(
            f"Layer {depth} is needed, but only the first {stored} were saved in {name}. "
            "Build the pipeline again with the new settings."
        )
    for key, value in config.to_dict().items():
        if isinstance(value, list) and len(value) == stored and ("layer" in key or "window" in key):
            setattr(config, key, value[:depth])
    config.num_hidden_layers, config.syndist_full_depth = depth, shape.layers
    config.use_cache = False
    with _explained(name):
        kind: Any = AutoModel._model_mapping[type(config)]
        fused = not attention and kind._supports_sdpa
        options: dict[str, Any] = {
            "attn_implementation": "sdpa" if fused else "eager",
            "dtype": torch.float32,
            "trust_remote_code": False,
        }
        if random_seed is None:
            model, report = AutoModel.from_pretrained(
                name, config=config, revision=revision, output_loading_info=True, **options
            )
            missing = sorted(key for key in report["missing_keys"] if "pooler" not in key)
            if missing:
                raise ModelError(f"{name} lacks weights, such as {missing[0]}. Get a fresh copy.")
        else:
            with torch.random.fork_rng(devices=[]):
                torch.manual_seed(random_seed)
                model = AutoModel.from_config(config, **options)
        model.config.output_attentions = attention
        model.config.output_hidden_states = True
        model.eval().requires_grad_(False)
        _probe(name, model, cut=depth < shape.layers)
    return model


def window_size(model: Any, tokenizer: Any) -> int:
    positions = getattr(model.config, "max_position_embeddings", 0)
    table = getattr(getattr(model, "embeddings", None), "position_embeddings", None)
    if getattr(table, "padding_idx", None) is not None:
        positions -= table.padding_idx + 1  # type: ignore[union-attr]
    return int(min(MAX_WINDOW, tokenizer.model_max_length, positions if positions > 0 else 1e9))


def cached_revision(name: str) -> str | None:
    """The commit of the hub model that was downloaded under this name."""
    from huggingface_hub import try_to_load_from_cache

    path = None if Path(name).is_dir() else try_to_load_from_cache(name, "config.json")
    return Path(path).parent.name if isinstance(path, str) else None


def file_stamps(name: str) -> list[tuple[str, int]]:
    """When each file of a local model last changed, for a cache key. A hub name has none."""
    files = sorted(Path(name).iterdir()) if Path(name).is_dir() else []
    return [(path.name, path.stat().st_mtime_ns) for path in files]


def _probe(name: str, model: Any, *, cut: bool) -> None:
    """Run the model once, to check its outputs and to find any norm after its last layer.

    In a model that was cut short, that norm would change the last kept layer's hidden state.
    """
    outputs: dict[torch.nn.Module, torch.Tensor] = {}
    hooks = [
        module.register_forward_hook(lambda norm, _, output: outputs.update({norm: output}))
        for path, module in model.named_modules()
        if "Norm" in type(module).__name__ and not any(p.isdigit() for p in path.split("."))
    ]
    size = 7
    ids = torch.arange(5, 5 + size)[None]
    result = model(input_ids=ids, attention_mask=torch.ones_like(ids))
    for hook in hooks:
        hook.remove()
    if any(state.shape[1] != size for state in result.hidden_states):
        raise ModelError(f"{name} has no hidden state for each piece. Choose another model.")
    if model.config.output_attentions and not (
        len(getattr(result, "attentions", None) or ()) == model.config.num_hidden_layers
        and all(layer.shape[2:] == (size, size) for layer in result.attentions)
    ):
        raise ModelError(f"{name} gives no full attention. Use an f on hidden states, such as l2.")
    for norm, output in outputs.items():
        if cut and torch.equal(output, result.last_hidden_state):
            norm.register_forward_hook(lambda _, inputs, __: inputs[0])
