"""Indonesian."""

from .grammar import (
    Clauses,
    Coordinations,
    Copulas,
    Grammar,
    each,
    read_kinds,
    read_rules,
    read_steps,
    read_tags,
    reading,
)
from .record import LanguageRules

_VERB, _CLAUSE = "VBI VBT VBP VBL", "S SINV SQ SBAR"
_NOUN = "NNO NNP PRN/ PRI"
_PREDICATE = f"first VP {_VERB}; first {_CLAUSE} SBARQ; first ADJP ADJ UCP; last NP PP RPN QP"
_HEADS = {
    f"{_CLAUSE} SBARQ PRN FRAG": _PREDICATE,
    "CP RPN": f"first CSN PRR; {_PREDICATE}; first CP",
    "VP": f"first TAME {_VERB} VP; first ADJP ADJ NP",
    "NP WHNP": f"first {_NOUN} NP WHNP; first SYM NUM QP KUA; first PRK RPN ADJP ADJ VP",
    "PP WHPP": "first PPO PP; first PAR CSN",
    "ADJP WHADJP": "first ADJ ADJP",
    "ADVP WHADVP": "first ADV ADVP PRI",
    "QP": "first NUM QP; last KUA",
    "UCP CONJP": "first *",
    "*": f"first {_CLAUSE} VP {_VERB}; first NP {_NOUN}; first ADJP ADJ PP CP",
}
_CONTENT_HEADS = _HEADS | {
    "CP RPN": f"{_PREDICATE}; first CP {_NOUN} NUM ADV",
    "VP": f"first {_VERB} VP; first ADJP ADJ NP",
    "PP WHPP": (
        f"first NP WHNP {_NOUN} PP; first VP {_VERB} {_CLAUSE} CP RPN UCP; "
        "first NUM QP KUA ADJP ADJ; first ART PRK ADV; last PPO"
    ),
}

GRAMMAR = Grammar(
    "Indonesian with ICON's",
    labels=each(
        f"{_CLAUSE} ADJP ADVP CONJP CP FRAG INTJ NP PP PRN QP RPN SBARQ UCP VP "
        "WHADJP WHADVP WHNP WHPP"
    ),
    readings=read_tags(
        {
            "PUNCT": "PUN",
            "SYM": "SYM",
            "NOUN": "NNO",
            "PROPN": "NNP",
            "PRON": "PRN PRI PRK PRR",
            "DET": "ART KUA",
            "VERB": _VERB,
            "AUX": "TAME",
            "ADJ": "ADJ",
            "ADV": "ADV",
            "ADP": "PPO",
            "CCONJ": "CCN",
            "SCONJ": "CSN",
            "PART": "NEG PAR",
            "NUM": "NUM",
            "INTJ": "INT",
        },
        {
            "VBL": [reading("AUX", "adalah ialah")],
            "TAME": [reading("ADV", "masih pernah"), reading("PART", "belum")],
            "NUM": [reading("DET", "sebuah seorang seekor")],
        },
    ),
    punctuation=each("PUN"),
    heads=read_rules(_HEADS),
    content_heads=read_rules(_CONTENT_HEADS),
    copulas=Copulas(
        each("adalah ialah"),
        read_steps(f"first NP ADJP UCP {_NOUN} NUM ADJ; first VP CP RPN {_CLAUSE}; first PP"),
    ),
    clauses=Clauses(
        each(_CLAUSE),
        verbs=each(f"{_VERB} ADJ"),
        verb_phrases=each("VP ADJP UCP"),
        reduced=each("CP RPN SBARQ"),
        introduced=each("CP RPN SBARQ"),
    ),
    coordinations=Coordinations(
        each("CCN CONJP"),
        commas=each(", ;"),
        kinds=read_kinds(f"{_CLAUSE} SBARQ FRAG", f"NP {_NOUN}", f"VP {_VERB}", "ADJP ADJ"),
        unlike="UCP",
        hyphens=each("-"),
    ),
)

_ABBREVIATIONS = "dll dsb dst dkk tsb hlm tgl no rp telp"
_TITLES = """
    Dr dr Drs Dra Ir Prof Hj Bpk Sdr Sdri Yth Ny Tn Moh Muh Jl Jln Gg Kec Kab Kel Prov PT CV
"""

RULES = LanguageRules(
    "id",
    clitics="nya|lah|kah|ku|mu",
    abbreviations=each(_ABBREVIATIONS),
    titles=each(_TITLES),
    grammar=GRAMMAR,
)
