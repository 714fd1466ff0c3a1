"""Speed and memory of every preset and its rivals, side by side: python benchmarks/speed.py

Each contender runs in a process of its own, on the same sentences as raw text.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer
from usage import peak_megabytes

PRESETS = ("induced", "ensemble", "supervised", "multilingual", "paper")
#: A fast contender runs more rounds, so that a passing disturbance cannot spoil them all.
LEAST_SECONDS = 15
Parse = Callable[[list[str]], Any]


def main(
    trees: str = "ptb-sample:validation",
    sentences: int = 300,
    rounds: int = 2,
    only: Annotated[str, typer.Option(help="Contenders, as in plain,induced:int8.")] = "",
    child: Annotated[str, typer.Option(hidden=True)] = "",
) -> None:
    if child:
        print(json.dumps(measure(child, rounds, **json.load(sys.stdin))))
        return
    import spacy

    from spacy_syndist.corpora.catalog import find_golds
    from spacy_syndist.evaluation.report import environment

    nlp = spacy.blank("en")
    texts = [gold.to_doc(nlp.vocab).text for gold in find_golds(trees, limit=sentences)]
    tokens = sum(len(nlp(text)) for text in texts)
    names = ["plain", "benepar", *PRESETS, "induced:auto", "supervised:auto"]
    if not find_spec("benepar"):
        names.remove("benepar")
        print("benepar is left out: pip install benepar==0.2.0 sentencepiece protobuf")
    print(f"{len(texts)} sentences, {tokens} tokens, best of {rounds}+ rounds; {environment()}\n")
    print(
        "| Parser | Tokens/s | Encoder alone | Limit | Outside the encoder | One sentence, ms "
        "| First tree, s | Peak MB |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    )
    for name in only.split(",") if only else names:
        command = [sys.executable, str(Path(__file__)), "--child", name, "--rounds", str(rounds)]
        job = json.dumps({"texts": texts, "launched": time.time()})
        run = subprocess.run(command, input=job, stdout=subprocess.PIPE, text=True, check=True)
        found = json.loads(run.stdout.splitlines()[-1])
        rates = [
            f"{tokens / found[k]:,.0f}" if k in found else "" for k in ("all", "encoder", "limit")
        ]
        outside = f"{1 - found['encoder'] / found['all']:.1%}" if "encoder" in found else ""
        cells = [found["name"], *rates, outside, f"{1000 * found['latency']:.0f}"]
        cells += [f"{found['first']:.1f}", f"{found['peak']:,.0f}"]
        print(f"| {' | '.join(cells)} |", flush=True)


def measure(name: str, rounds: int, texts: list[str], launched: float) -> dict[str, Any]:
    """Times are in seconds, for all the texts unless the key says otherwise."""
    own = Preset(*name.split(":")) if name.startswith(PRESETS) else None
    parse: Parse = own or import_module("rivals").RIVALS[name]()
    parse(texts[:1])
    found: dict[str, Any] = {"name": name, "first": time.time() - launched, "all": float("inf")}
    times: list[float] = []
    while len(times) < rounds or sum(times) < LEAST_SECONDS:
        times.append(seconds := timed(parse, texts))
        if seconds < found["all"]:
            found |= {"all": seconds, **({"encoder": own.in_encoder} if own else {})}
    found["latency"] = statistics.median(timed(parse, [text]) for text in texts[:50])
    found["peak"] = peak_megabytes()
    if own:
        found |= {"limit": own.limit(texts), "name": f"{own.name}, {own.encoder.precision}"}
    return found


def timed(function: Callable[..., Any], *arguments: Any) -> float:
    began = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - began


class Preset:
    """The public component, with a clock on the transformer's forward pass."""

    def __init__(self, name: str, precision: str = "float32") -> None:
        import spacy

        self.name, self.nlp = name, spacy.blank("en")
        self.parser = self.nlp.add_pipe(
            "syndist_parser", config={"preset": name, "precision": precision}
        )
        self.encoder = self.parser.engine.encoder
        self.in_encoder = self._began = 0.0
        self._pieces = 0
        self.encoder.module.register_forward_pre_hook(self._enter, with_kwargs=True)
        self.encoder.module.register_forward_hook(self._leave)

    def __call__(self, texts: list[str]) -> list[Any]:
        self.in_encoder, self._pieces = 0.0, 0
        return list(self.nlp.pipe(texts))

    def limit(self, texts: list[str]) -> float:
        """The time of the layers' products alone, unpadded, at this machine's best rate."""
        import torch

        from spacy_syndist.encoder.precision import KERNELS

        self(texts)
        weights = self.encoder.module.encoder.parameters()
        products = self._pieces * sum(weight.numel() for weight in weights if weight.ndim == 2)
        kernel = KERNELS[self.encoder.precision](torch.randn(2048, 2048), torch.randn(2048))
        rows = torch.randn(1024, 2048)
        return products / (1024 * 2048**2) * min(timed(kernel, rows) for _ in range(20))

    def _enter(self, _: Any, __: Any, inputs: dict[str, Any]) -> None:
        self._pieces += int(inputs["attention_mask"].sum())
        self._began = time.perf_counter()

    def _leave(self, *_: Any) -> None:
        self.in_encoder += time.perf_counter() - self._began


if __name__ == "__main__":
    typer.run(main)
