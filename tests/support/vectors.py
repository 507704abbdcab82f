"""Known answers from Sage and PARI. HECC_VECTORS names a folder with a fuller set."""

import json
import os
from pathlib import Path

from hecc import GF, HyperellipticCurve
from support.curves import poly

FOLDER = Path(os.environ.get("HECC_VECTORS") or Path(__file__).parents[1] / "data" / "vectors")


def load(name):
    return json.loads((FOLDER / f"{name}.json").read_text())


def numbers(texts):
    return tuple(int(text, 16) for text in texts)


def pair(entry):
    return numbers(entry["u"]), numbers(entry["v"])


def curve(entry):
    p, n, modulus = (entry["field"][key] for key in ("p", "n", "modulus"))
    field = GF(int(p, 16), n, modulus and numbers(modulus))
    return HyperellipticCurve(poly(field, numbers(entry["f"])), poly(field, numbers(entry["h"])))


def edge_case(name):
    (case,) = (case for case in load("edge_cases") if case["case"] == name)
    return case["input"], case["expected"]
