"""Speed and memory of every preset and its rivals, side by side: python benchmarks/speed.py

Each contender runs in a process of its own, on the same sentences as raw text. A name that ends in
@2 runs as two processes of one thread at once, and their rates are added.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer
from usage import peak_megabytes

from spacy_syndist.config.presets import PRESETS, SHIPPED

RIVALS = ("plain", "benepar", "benepar:onednn", "benepar@2")
Parse = Callable[[list[str]], Any]


def main(
    trees: str = "ptb-sample:validation",
    sentences: int = 300,
    seconds: Annotated[float, typer.Option(help="Rounds go on for at least this long.")] = 8,
    only: Annotated[str, typer.Option(help="Contenders, as in plain,induced:int8,fast@2.")] = "",
    plot: Annotated[Path | None, typer.Option(help="An SVG of F1 against speed.")] = None,
    child: Annotated[str, typer.Option(hidden=True)] = "",
) -> None:
    if child:
        print(json.dumps(measure(child, seconds, **json.load(sys.stdin))))
        return
    import spacy

    from spacy_syndist.corpora.catalog import find_golds
    from spacy_syndist.evaluation.protocol import onto_tokens, score_parses
    from spacy_syndist.evaluation.report import environment
    from spacy_syndist.trees.brackets import read_brackets

    nlp, golds = spacy.blank("en"), find_golds(trees, limit=sentences)
    docs = [gold.to_doc(nlp.vocab) for gold in golds]
    texts = [doc.text for doc in docs]
    tokens = sum(len(nlp(text)) for text in texts)
    names = only.split(",") if only else [*RIVALS, "paper", *SHIPPED, "fast@2", "supervised@2"]
    if not find_spec("benepar"):
        names = [name for name in names if not name.startswith("benepar")]
        print("benepar is left out: pip install benepar==0.2.0 sentencepiece protobuf")
    bare = [sys.executable, "-c", "import os, spacy, torch; os._exit(0)"]
    imports = min(timed(subprocess.run, bare) for _ in range(2))
    print(f"{len(texts)} sentences, {tokens} tokens; {environment()}")
    print(f"Importing spacy and torch alone: {imports:.1f} s\n")
    print(
        "| Parser | Tokens/s | Sentence F1 | Share of the limit | Outside the encoder "
        "| One sentence, ms | First tree, s | Peak MB |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    )
    points: dict[str, tuple[float, float | None]] = {}
    for name in names:
        runs = launch(name, seconds, texts)
        found, rate, f1 = runs[0], sum(tokens / run["all"] for run in runs), None
        shares = ["", ""]
        if "trees" in found:
            parses = (next(read_brackets(text)) for text in found["trees"])
            moved = [onto_tokens(p, [t.text for t in doc]) for p, doc in zip(parses, docs)]
            f1 = score_parses(golds, moved)["sentence_f1"]
            shares = [f"{found['limit'] / found['all']:.0%}", f"{found['outside']:.0%}"]
        points[name] = rate, f1
        cells = [name, f"{rate:,.0f}", f"{f1:.1f}" if f1 else "", *shares]
        cells += [f"{1000 * found['latency']:.0f}", f"{found['first']:.1f}"]
        print(f"| {' | '.join(cells)} | {sum(run['peak'] for run in runs):,.0f} |", flush=True)
    if plot:
        import_module("tradeoff").draw(points, plot)


def launch(name: str, seconds: float, texts: list[str]) -> list[dict[str, Any]]:
    name, _, count = name.partition("@")
    command = [sys.executable, __file__, "--child", name, "--seconds", str(seconds)]
    env = os.environ | ({"OMP_NUM_THREADS": "1"} if count else {})

    def run(_: int) -> dict[str, Any]:
        job = json.dumps({"texts": texts, "launched": time.time()})
        done = subprocess.run(
            command, input=job, stdout=subprocess.PIPE, text=True, check=True, env=env
        )
        return json.loads(done.stdout.splitlines()[-1])

    with ThreadPoolExecutor() as pool:
        return list(pool.map(run, range(int(count or 1))))


def measure(name: str, seconds: float, texts: list[str], launched: float) -> dict[str, Any]:
    """Times are in seconds, and ``all`` is the best round over all the texts."""
    kind, *options = name.split(":")
    own = Preset(kind, *options) if kind in PRESETS else None
    parse: Parse = own or import_module("rivals").RIVALS[kind](*options)
    parse(texts[:1])
    found: dict[str, Any] = {"first": time.time() - launched, "all": float("inf")}
    began = time.perf_counter()
    while time.perf_counter() - began < seconds:
        if (taken := timed(parse, texts)) < found["all"]:
            found |= {"all": taken, **({"outside": 1 - own.in_encoder / taken} if own else {})}
    if own:
        found |= {"trees": [str(doc._.tree) for doc in own.docs], "pieces": own.pieces}
    found["latency"] = statistics.median(timed(parse, [text]) for text in texts[:20])
    found["peak"] = peak_megabytes()
    return found | ({"limit": own.limit(found["pieces"])} if own else {})


def timed(function: Callable[..., Any], *arguments: Any) -> float:
    began = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - began


class Preset:
    """The public component, with a clock on the transformer's forward pass."""

    def __init__(self, name: str, precision: str = "float32") -> None:
        import spacy

        # Each text is one sentence of the treebank, as it is for the rivals.
        config = {"preset": name, "precision": precision, "boundaries": "whole"}
        self.nlp = spacy.blank("en")
        self.encoder = self.nlp.add_pipe("syndist_parser", config=config).engine.encoder
        self.in_encoder = self._began = 0.0
        self.pieces, self.docs = 0, []
        self.encoder.module.register_forward_pre_hook(self._enter, with_kwargs=True)
        self.encoder.module.register_forward_hook(self._leave)

    def __call__(self, texts: list[str]) -> None:
        self.in_encoder, self.pieces = 0.0, 0
        self.docs = list(self.nlp.pipe(texts))

    def limit(self, pieces: int) -> float:
        """The time of the layers' products alone, unpadded, at this machine's best rate."""
        import torch

        from spacy_syndist.encoder.precision import KERNELS

        weights = self.encoder.module.encoder.parameters()
        products = pieces * sum(weight.numel() for weight in weights if weight.ndim == 2)
        kernel = KERNELS[self.encoder.precision](torch.randn(2048, 2048), torch.randn(2048))
        rows = torch.randn(1024, 2048)
        return products / (1024 * 2048**2) * min(timed(kernel, rows) for _ in range(10))

    def _enter(self, _: Any, __: Any, inputs: dict[str, Any]) -> None:
        self.pieces += int(inputs["attention_mask"].sum())
        self._began = time.perf_counter()

    def _leave(self, *_: Any) -> None:
        self.in_encoder += time.perf_counter() - self._began


if __name__ == "__main__":
    typer.run(main)
