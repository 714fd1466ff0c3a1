import csv
import io
import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_syndist import ReadError, SettingsError, Tree

TEXT = "The old ferry left. Nobody noticed it."


@pytest.fixture
def parse(syndist, tiny_model):
    return lambda *options, **more: syndist("parse", "--model", tiny_model(), *options, **more)


@pytest.fixture
def command(tiny_model):
    return [sys.executable, "-m", "spacy_syndist", "parse", "--model", tiny_model()]


@pytest.mark.parametrize(
    ("layout", "text"),
    [
        ("auto", "The old\nferry left. Nobody\nnoticed it.\n"),
        ("lines", "The old ferry left.\n\nNobody noticed it.\r\n"),
        ("tokens", "The old ferry left .\nNobody noticed it .\n"),
        ("jsonl", '{"text": "The old ferry left."}\n{"tokens": ["Nobody", "noticed", "it", "."]}'),
    ],
)
def test_every_input_gives_the_same_trees(parse, nlp, layout, text):
    assert parse("--input-format", layout, stdin=text).stdout == f"{nlp(TEXT)._.tree}\n"


def test_folders_and_spacy_files_keep_order_and_ids(parse, nlp, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.jsonl").write_text(json.dumps({"id": 7, "text": TEXT}))
    (tmp_path / "in/b.txt").write_text(f"Snow\n\n{TEXT}", encoding="utf-16")
    parse("in", "-o", "docs.spacy")
    docs = list(DocBin().from_disk(tmp_path / "docs.spacy").get_docs(spacy.Vocab()))
    rows = [json.loads(line) for line in parse("docs.spacy", "--format=jsonl").stdout.splitlines()]
    assert [row["id"] for row in rows] == [7, "in/b.txt:1", "in/b.txt:3"]
    wanted = [nlp(text)._.tree for text in (TEXT, "Snow", TEXT)]
    assert [Tree.from_dict(row) for row in rows] == [doc._.tree for doc in docs] == wanted


def test_csv_has_offsets_and_no_formulas(parse):
    rows = list(csv.DictReader(io.StringIO(parse("--format=csv", stdin=f"{TEXT}\n\n=1+1").stdout)))
    assert all(TEXT[int(row["start"]) : int(row["end"])] == row["text"] for row in rows[:5])
    assert rows[5]["text"] == "'=1+1"


def test_bad_records_are_reported_and_the_rest_parsed(parse):
    lines = [
        '{"text": "Snow fell."}',
        "{broken",
        '{"id": "x"}',
        json.dumps({"text": "a " * 9}),
        '{"text": "Rain"}',
    ]
    options = ["--input-format=jsonl", "--max-words=5", "--too-long=error"]
    result = parse(*options, stdin="\n".join(lines), code=3)
    assert len(result.stdout.splitlines()) == 2
    assert [line.split(":")[1] for line in result.stderr.splitlines()] == ["2", "3", "4"]


def test_a_failed_run_keeps_the_old_output(parse, tmp_path):
    (tmp_path / "in.txt").write_bytes(b"Snow fell.\n\n" * 1500 + b"caf\xe9")
    (tmp_path / "out.mrg").write_text("old")
    with pytest.raises(ReadError, match="line 3001"):
        parse("in.txt", "-o", "out.mrg")
    with pytest.raises(SettingsError, match="also an input"):
        parse("out.mrg", "-o", "out.mrg")
    assert {path.name for path in tmp_path.iterdir()} == {"in.txt", "out.mrg"}
    assert (tmp_path / "out.mrg").read_text() == "old"


def test_a_wrong_setting_is_one_line(python):
    result = python("-m", "spacy_syndist", "parse", "--layer=0", code=2)
    assert result.stderr.startswith("error: layer=")
    assert result.stderr.count("\n") == 1


def test_help_has_examples_and_imports_nothing_heavy(python):
    result = python("-X", "importtime", "-m", "spacy_syndist", "parse", "--help")
    assert "syndist parse book.txt" in result.stdout
    assert not {"spacy", "torch", "numpy"} & set(result.stderr.split())


def test_a_closed_pipe(command):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as child:
        child.stdout.close()
        child.stdin.write(TEXT.encode())
        child.stdin.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk(python, command):
    result = python(*command[1:], "-o", "/dev/full", stdin=TEXT, code=1)
    assert result.stderr.startswith("error: Cannot write the output: No space left")


def test_an_interrupt_leaves_no_file(command, tmp_path):
    with subprocess.Popen(
        [*command, "-o", tmp_path / "out"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        while child.poll() is None and not list(tmp_path.glob(".out*")):
            time.sleep(0.05)
        child.send_signal(signal.SIGINT)
        assert (child.stderr.read().strip(), child.wait()) == (b"", 130)
    assert not list(tmp_path.iterdir())
