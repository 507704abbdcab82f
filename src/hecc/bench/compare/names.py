"""What groups and strategies are called in tables and figures."""

from typing import NamedTuple

from hecc._runtime.native import IFMA
from hecc.timing.results import Measurement, family_of

_FAMILIES = {
    "a=-3": "a = \N{MINUS SIGN}3",
    "edwards": "Edwards",
    "montgomery": "Montgomery",
    "kummer": "Kummer",
    "glv": "GLV",
    "glv-gls": "GLV-GLS",
}
_FAMILIES |= {f"{family}-special": f"{name}, special" for family, name in _FAMILIES.items()}
MODES = {"variable": "variable time", "constant-time": "constant time", "batch": "in batches"}
WINDOW_KEY = "A window w=3 has signed odd digits below 2^3. With no method before it, that is wNAF."


class Series(NamedTuple):
    """The groups of one kind, at every size."""

    family: str
    genus: int
    suite: str = ""

    @classmethod
    def of(cls, m: Measurement) -> "Series":
        return cls(family_of(m), m["genus"], m.get("suite", ""))

    @property
    def label(self) -> str:
        genus = "elliptic" if self.genus == 1 else f"genus {self.genus}"
        family = "" if self.family == "prime" else _FAMILIES.get(self.family, self.family)
        return ", ".join(filter(None, [genus, family, self.suite]))

    def has_label(self, name: str) -> bool:
        return _plain(name) == _plain(self.label)

    def answers_to(self, name: str) -> bool:
        """Tells whether a name is the label, the family or the suite of this series."""
        return self.has_label(name) or _plain(name) in map(_plain, {self.family, self.suite} - {""})


def _plain(name: str) -> str:
    return "".join(name.casefold().replace("\N{MINUS SIGN}", "-").split())


def strategy_name(m: Measurement) -> str:
    window = f"w={m['window']}" if m["window"] else ""
    method = window if window and m["method"] == "wnaf" else f"{m['method']} {window}".strip()
    name = f"{m['coordinates']}, {method}, {m['reduction']}"
    if m["backend"] == IFMA:
        return f"{name}, vector lanes"
    return f"{name}, table" if m.get("through_table") else name
