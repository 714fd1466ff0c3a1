"""The library leaves its host's process alone, unless the program opts in."""

import logging
import os
import threading
from types import SimpleNamespace

import pytest
import torch
import transformers
from tiny import SAMPLE

from spacy_syndist import SettingsError, process
from spacy_syndist.encoder.hub import quiet

HOST = """
import logging, os, random, sys, warnings
import numpy, spacy, torch
import transformers.models.bert.modeling_bert
spacy.blank("en")

def state():
    levels = [logging.getLogger(name).level for name in ("", "transformers", "huggingface_hub")]
    drawn = torch.get_rng_state().tolist(), random.getstate(), numpy.random.get_state()[1].tolist()
    return dict(os.environ), list(warnings.filters), levels, torch.get_num_threads(), drawn

def watched(*arguments, read=transformers.AutoModel.from_pretrained, **options):
    during.append(state())
    return read(*arguments, **options)

before, during = state(), []
transformers.AutoModel.from_pretrained = watched
for config in ({"model": sys.argv[1]}, {"weights": sys.argv[2]}):
    nlp = spacy.blank("en")
    nlp.add_pipe("syndist_parser", config=config)
    nlp("The ferry left the harbour.")
assert during == [before] and state() == before
"""


@pytest.mark.heavy
def test_importing_loading_and_parsing_change_nothing(python, tiny_model, span_weights):
    assert not python("-c", HOST, tiny_model(), span_weights).stderr


def test_only_the_loading_thread_is_silenced(monkeypatch):
    logger, heard = transformers.logging.get_logger("transformers.test"), []
    handler = logging.Handler()
    handler.emit = lambda record: heard.append(record.msg)
    monkeypatch.setattr(logging.getLogger("transformers"), "handlers", [handler])
    with quiet():
        logger.error("loader")
        other = threading.Thread(target=logger.error, args=["other"])
        other.start()
        other.join()
    logger.error("later")
    assert heard == ["other", "later"]


def test_a_forked_child_is_limited_once_and_a_later_choice_stands(nlp, monkeypatch):
    chosen = []
    monkeypatch.setattr(torch, "set_num_threads", chosen.append)
    nlp("Snow fell.")
    assert chosen == []
    monkeypatch.setattr(process, "_first_process", -1)
    monkeypatch.setattr(process, "_limited_process", 0)
    nlp("Snow fell.")
    nlp("Snow fell again.")
    assert chosen == [1]


def test_freed_memory_is_released_only_after_opting_in_and_growing(monkeypatch):
    trims = []
    library = SimpleNamespace(malloc_trim=lambda _: trims.append(process._resident_pages()))
    monkeypatch.setattr(process.ctypes, "CDLL", lambda _: library)
    monkeypatch.setattr(process.sys, "platform", "linux")
    monkeypatch.setattr(process, "_most_pages", None)
    monkeypatch.setattr(os, "environ", {"LRU_CACHE_CAPACITY": "9"})
    for pages in (700, 800, 900, 1000, 1100, 1300, 700, 1400):
        if pages == 800:
            process.keep_memory_level()
        monkeypatch.setattr(process, "_resident_pages", lambda pages=pages: pages)
        process.release_freed_memory()
    assert trims == [800, 1100, 1400]
    assert os.environ == {"LRU_CACHE_CAPACITY": "9", "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "64"}


@pytest.mark.heavy
def test_the_command_line_opts_in(python):
    program = """
import atexit, os, sys
from spacy_syndist.cli import main
atexit.register(lambda: print(os.environ["ONEDNN_PRIMITIVE_CACHE_CAPACITY"]))
sys.argv[1:] = ["--help"]
main()
"""
    assert python("-c", program).stdout.endswith("64\n")


@pytest.mark.parametrize(
    "command",
    [
        *(["parse"], ["search", "NP"], ["measure"], ["draw", "-o", "a.svg"], ["explain", "Go."]),
        *(["evaluate", SAMPLE], ["sweep", SAMPLE], ["train", SAMPLE, "-o", "out"]),
        *(["workflow", name] for name in ("evaluate", "reproduce", "spans", "ideal", "presets")),
    ],
    ids=lambda command: " ".join(map(str, command[:1])),
)
def test_a_gpu_that_torch_cannot_find_says_what_to_install(syndist, monkeypatch, command):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    with pytest.raises(SettingsError, match="Install a CUDA build of torch"):
        syndist(*command, "--gpu")


def test_a_gpu_without_cupy_says_what_to_install(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr("spacy.prefer_gpu", lambda: False)
    with pytest.raises(SettingsError, match="pip install cupy"):
        process.use_gpu()
