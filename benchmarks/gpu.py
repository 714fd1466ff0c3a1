"""The presets on a GPU: whether they give the CPU's trees, and how fast they are.

python benchmarks/gpu.py agreement induced supervised fast
python benchmarks/gpu.py speed fast supervised
"""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import spacy
import torch
import typer

from spacy_syndist.config.settings import Settings
from spacy_syndist.corpora.catalog import find_golds
from spacy_syndist.evaluation.protocol import predict
from spacy_syndist.parser.engine import Engine
from spacy_syndist.process import use_gpu
from spacy_syndist.trees.brackets import write_brackets

app = typer.Typer(help=__doc__)
TREES = "ptb-sample:validation"


@app.command()
def agreement(presets: list[str], trees: str = TREES, limit: int = 300, lang: str = "en") -> None:
    """Count the trees that differ from those of a CPU in float32."""
    golds = find_golds(trees, limit=limit, lang=lang)

    def parse(preset: str, precision: str) -> list[str]:
        engine = Engine.build(Settings(preset=preset, precision=precision), lang)
        return list(map(write_brackets, predict(engine, golds)))

    on_cpu = {preset: parse(preset, "float32") for preset in presets}
    use_gpu()
    print(f"| Of {len(golds):,} trees in {lang} | float32 | bfloat16 |\n|---|--:|--:|")
    for preset, wanted in on_cpu.items():
        found = (parse(preset, precision) for precision in ("float32", "bfloat16"))
        counts = (str(sum(map(str.__ne__, own, wanted))) for own in found)
        print(f"| `{preset}` | {' | '.join(counts)} |", flush=True)


@app.command()
def speed(presets: list[str], trees: str = TREES, copies: int = 5, precision: str = "auto") -> None:
    """Time `nlp.pipe` on raw text, in one process. Reading the card's load needs nvidia-ml-py."""
    use_gpu()
    vocab = spacy.blank("en").vocab
    texts = [gold.to_doc(vocab).text for gold in find_golds(trees)]
    print(f"{len(texts) * copies:,} sentences; {torch.cuda.get_device_name()}; {torch.__version__}")
    print(
        "| Preset | Sentences/s | Tokens/s | Card busy | Peak MB on it |\n|---" + "|--:" * 4 + "|"
    )
    for preset in presets:
        nlp = spacy.blank("en")
        config = {"preset": preset, "precision": precision, "boundaries": "whole"}
        nlp.add_pipe("syndist_parser", config=config)
        torch.cuda.reset_peak_memory_stats()
        tokens = copies * sum(map(len, nlp.pipe(texts)))
        seconds, load = _timed(nlp, texts * copies)
        rates = f"{len(texts) * copies / seconds:,.0f} | {tokens / seconds:,.0f}"
        peak = torch.cuda.max_memory_allocated() / 1e6
        print(f"| `{preset}` | {rates} | {load:.0f}% | {peak:,.0f} |", flush=True)


def _timed(nlp: spacy.Language, texts: list[str]) -> tuple[float, float]:
    """The seconds that the texts take, and the mean share of that time in which a kernel ran."""
    loads: list[int] = []
    done = False

    def watch() -> None:
        while not done:
            time.sleep(0.1)
            loads.append(torch.cuda.utilization())

    with ThreadPoolExecutor() as pool:
        watcher, began = pool.submit(watch), time.perf_counter()
        try:
            for _ in nlp.pipe(texts):
                pass
            seconds = time.perf_counter() - began
        finally:
            done = True
        watcher.result()
    return seconds, statistics.fmean(loads)


if __name__ == "__main__":
    app()
