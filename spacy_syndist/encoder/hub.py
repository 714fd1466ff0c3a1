"""Getting a model's files: from the cache if they are there, and only then from the hub."""

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import huggingface_hub as hub
from huggingface_hub.errors import HfHubHTTPError

from ..errors import ModelError, SyndistError
from ..files.progress import note

T = TypeVar("T")
#: A hub that has not answered by then is taken to be out of reach.
TIMEOUT_SECONDS = 8
#: Unless it is set, transformers asks the hub to convert a model that has no safetensors.
_NO_CONVERSION = "DISABLE_SAFETENSORS_CONVERSION"


def cache_first(
    load: Callable[[str, str | None], T],
    name: str,
    revision: str | None,
    *,
    offline: bool = False,
    announce: bool = False,
) -> T:
    """``load(name, revision)``, with no request if it can be. ``announce`` states the size."""
    # transformers and its backends share no base class for a missing or damaged model.
    try:
        with quiet():
            if Path(name).is_dir():
                return load(name, None)
            # By its folder, because the hub's library calls home even with local_files_only.
            if folder := _snapshot(name, revision):
                try:
                    return load(str(folder), None)
                except (OSError, ValueError):
                    if offline:
                        raise
            if offline:
                raise FileNotFoundError("It is not in the cache.")
            _ask_hub(name, revision, announce)
            return load(name, revision)
    except (SyndistError, MemoryError):
        raise
    except Exception as error:
        raise ModelError(
            f"Cannot load the model {name!r}. Give a hub name or a folder with a complete model. "
            f"The cause: {_first_line(error)}"
        ) from None


def cached_revision(name: str) -> str | None:
    """The commit of the hub model that was downloaded under this name."""
    folder = None if Path(name).is_dir() else _snapshot(name, None)
    return folder.name if folder else None


@contextmanager
def quiet() -> Iterator[None]:
    """Silence reports of unused weights and the like. The bars of a download are left alone."""
    from transformers.utils import logging

    levels = logging.get_verbosity(), hub.logging.get_verbosity()
    logging.set_verbosity(logging.CRITICAL)
    hub.logging.set_verbosity(logging.CRITICAL)
    hook = logging.set_tqdm_hook(lambda bar, given, named: bar(*given, **named | {"disable": True}))
    unset = _NO_CONVERSION not in os.environ
    os.environ.setdefault(_NO_CONVERSION, "1")
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.set_verbosity(levels[0])
        hub.logging.set_verbosity(levels[1])
        logging.set_tqdm_hook(hook)
        if unset:
            os.environ.pop(_NO_CONVERSION, None)


def _snapshot(name: str, revision: str | None) -> Path | None:
    with suppress(ValueError):
        path = hub.try_to_load_from_cache(name, "config.json", revision=revision)
        if isinstance(path, str):
            return Path(path).parent
    return None


def _ask_hub(name: str, revision: str | None, announce: bool) -> None:
    """Raise at once where transformers would retry for minutes."""
    files = ("config.json", "model.safetensors")
    config, weights = (hub.hf_hub_url(name, file, revision=revision) for file in files)
    try:
        hub.get_hf_file_metadata(config, timeout=TIMEOUT_SECONDS)
    except HfHubHTTPError:
        raise
    except Exception as error:
        raise ModelError(
            f"Cannot load the model {name!r}: it is not in the cache, and its first use needs the "
            f"network ({_first_line(error)}). To bring it along, build the pipeline on a "
            "connected machine, save it with nlp.to_disk and load that folder here; or copy "
            f"that machine's model cache to {hub.constants.HF_HUB_CACHE}."
        ) from None
    if announce:
        with suppress(HfHubHTTPError):
            size = hub.get_hf_file_metadata(weights, timeout=hub.constants.HF_HUB_ETAG_TIMEOUT).size
            note(f"Downloading {name} ({(size or 0) / 1e6:,.0f} MB), once.")


def _first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0]
