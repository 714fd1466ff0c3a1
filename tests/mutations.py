"""Seeded damage to a valid file: to its bytes, or to one value of the data in it."""

import copy

SNIPPETS = [
    *(bytes([byte]) for byte in b"()[]{}<>\"'\\,:;#*-=|&\t\r\n \0\xff1"),
    *("é\u2028\u3000\ufeff\x85\x1c²"[i].encode() for i in range(7)),
    *b"(()) -NONE- -U0020- -UD800- ## (ID (CODE null NaN 1e999 -1 \\ud800 \\u0000 1-2 0.1".split(),
    b"9" * 5000,
    b"\n\n",
]
VALUES = [None, True, -1, 0, 1, 7, 2**40, 1.5, float("nan"), "", " ", "x", [], [0], [[]], {}]


def damage_bytes(data, rng):
    for _ in range(rng.choice([1, 1, 2, 4])):
        at = rng.randint(0, len(data))
        end = at + rng.choice([0, 1, 1, 3, 12])
        data = rng.choice(
            [
                data[:at] + rng.choice(SNIPPETS) + data[end:],
                data[:at] + rng.choice(SNIPPETS) + data[at:],
                data[:at] + data[end:],
                data[:end] + data[at:],
                data[:at] + rng.randbytes(1) + data[at + 1 :],
                data[:at],
            ]
        )
    return data


def damage_data(data, rng):
    """A copy in which one item, at any depth, is replaced, removed or taken from elsewhere."""
    data = copy.deepcopy(data)
    places, pending = [], [data]
    for node in pending:
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            places.append((node, key))
            pending += [node[key]] if isinstance(node[key], dict | list) else []
    (node, key), (other, other_key) = rng.choice(places), rng.choice(places)
    way = rng.random()
    if way < 0.15:
        del node[key]
    elif way < 0.4:
        node[key] = copy.deepcopy(other[other_key])
    elif way < 0.7 and isinstance(node[key], bytes):
        node[key] = damage_bytes(node[key], rng)
    else:
        node[key] = copy.deepcopy(rng.choice(VALUES))
    return data
