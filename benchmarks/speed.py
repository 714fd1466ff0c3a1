"""Speed and memory of every preset and its rivals, side by side: python benchmarks/speed.py

Each contender runs in a process of its own, on the same sentences as raw text. A name that ends in
@2 runs as two processes of one thread at once, and their rates are added. The rival is benepar's
architecture under an untrained head: each ratio is to its best rate in as many processes.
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

#: ``best`` is the matrix library that has been the faster so far.
RIVALS = ("benepar", "benepar:onednn", "benepar:best@2", "plain")
CONTENDERS = (*RIVALS, "paper", *SHIPPED, "fast@2", "fast:auto")
#: The methods of a scorer's networks that take tensors and give tensors.
NETWORK_METHODS = ("forward", "chart", "label_logits", "functions", "empties", "antecedents")
Parse = Callable[[list[str]], Any]
#: By contender: tokens a second, and F1 unless it is a rival.
Points = dict[str, tuple[float, float | None]]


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
    names = only.split(",") if only else list(CONTENDERS)
    if not find_spec("benepar"):
        names = [name for name in names if not name.startswith("benepar")]
        print("benepar is left out: pip install benepar==0.2.0 sentencepiece protobuf")
    print(f"{len(texts)} sentences, {tokens} tokens; {environment()}\n")
    print(
        "| Parser | Tokens/s | × rival | Share of the limit | One sentence, ms | Peak MB "
        "| Outside the network | First tree, s | Unlabelled F1 |\n|---" + "|--:" * 8 + "|"
    )
    points: Points = {}
    for name in names:
        best = max(rival_rates(points, ""), default=(0, "benepar"))[1]
        name = name.replace("benepar:best", best)
        runs = launch(name, seconds, texts)
        found, rate, f1 = runs[0], sum(tokens / run["all"] for run in runs), None
        shares = ["", ""]
        if "trees" in found:
            parses = (next(read_brackets(text)) for text in found["trees"])
            moved = [onto_tokens(p, [t.text for t in doc]) for p, doc in zip(parses, docs)]
            f1 = score_parses(golds, moved)["sentence_f1"]
            shares = [f"{found['limit'] / found['all']:.0%}", f"{found['outside']:.0%}"]
        points[name] = rate, f1
        rival = max(rival_rates(points, name.partition("@")[2]), default=None)
        ratio = f"{rate / rival[0]:.1f}" if rival and not name.startswith("benepar") else ""
        cells = [f"`{name}`", f"{rate:,.0f}", ratio, shares[0]]
        cells += [f"{1000 * found['latency']:.0f}", f"{sum(run['peak'] for run in runs):,.0f}"]
        cells += [shares[1], f"{found['first']:.1f}", f"{f1:.1f}" if f1 else ""]
        print(f"| {' | '.join(cells)} |", flush=True)
    if plot:
        import_module("tradeoff").draw(points, plot)


def rival_rates(points: Points, processes: str) -> list[tuple[float, str]]:
    return [
        (rate, name)
        for name, (rate, _) in points.items()
        if name.startswith("benepar") and name.partition("@")[2] == processes
    ]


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
    # A first round also compiles kernels, which must not count against the rival.
    began, rounds, least = time.perf_counter(), 0, 2 if kind == "benepar" else 1
    while rounds < least or time.perf_counter() - began < seconds:
        rounds += 1
        if (taken := timed(parse, texts)) < found["all"]:
            found |= {"all": taken, **({"outside": 1 - own.in_network / taken} if own else {})}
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
    """The public component, with a clock on the encoder and on the scorer's networks."""

    def __init__(self, name: str, precision: str = "float32") -> None:
        import spacy

        # Each text is one sentence of the treebank, as it is for the rivals.
        config = {"preset": name, "precision": precision, "boundaries": "whole"}
        self.nlp = spacy.blank("en")
        engine = self.nlp.add_pipe("syndist_parser", config=config).engine
        self.encoder, self.in_network, self.pieces, self.docs = engine.encoder, 0.0, 0, []
        self.encoder.module.register_forward_pre_hook(self._count, with_kwargs=True)
        self._clock(self.encoder.module, "forward")
        self._clock(engine.scorer, "read")
        for network in ("network", "details"):
            for method in NETWORK_METHODS:
                self._clock(getattr(engine.scorer, network, None), method)

    def __call__(self, texts: list[str]) -> None:
        self.in_network, self.pieces = 0.0, 0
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

    def _count(self, _: Any, __: Any, inputs: dict[str, Any]) -> None:
        self.pieces += int(inputs["attention_mask"].sum())

    def _clock(self, owner: Any, name: str) -> None:
        """Add the time in a method, if there is one, to ``in_network``."""

        def clocked(*arguments: Any, **keywords: Any) -> Any:
            began = time.perf_counter()
            result = method(*arguments, **keywords)
            self.in_network += time.perf_counter() - began
            return result

        if method := getattr(owner, name, None):
            setattr(owner, name, clocked)


if __name__ == "__main__":
    typer.run(main)
