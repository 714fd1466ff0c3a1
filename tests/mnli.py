"""A small MultiNLI zip in each real layout."""

import json
import zipfile

LAYOUTS = ("jsonl", "txt", "tsv")


def parse(word):
    return f'(ROOT (S (`` ") (NP (DT The) (NN {word})) (VP (VBD left) (NP (DT the) (NN port)))))'


def write_zip(path, layout="jsonl"):
    words = {"train": ["t1", "t2", "t3"], "dev_matched": ["a", "b"], "dev_mismatched": ["c"]}
    with zipfile.ZipFile(path, "w") as archive:
        for split, names in words.items():
            rows = [
                {
                    "sentence1": '"Open',
                    "sentence1_parse": parse("p"),
                    "sentence2_parse": parse(name),
                }
                for name in names
            ]
            rows = [{"index": "0", **row} for row in rows] if layout == "tsv" else rows
            table = ["\t".join(rows[0]), *("\t".join(row.values()) for row in rows)]
            stem = f"MNLI/{split}" if layout == "tsv" else f"multinli_1.0/multinli_1.0_{split}"
            lines = map(json.dumps, rows) if layout == "jsonl" else table
            archive.writestr(f"{stem}.{layout}", "\n".join(lines))
            archive.writestr(f"__MACOSX/._{split}.{layout}", b"\0")
    return path
