"""What a results file must hold. docs/reference/formats.md describes the format."""

import dataclasses
from typing import Annotated, Literal, Required, TypedDict

import msgspec

from hecc._runtime.files import Document, checked
from hecc.timing.noise import Noise

MODES = ("variable", "constant-time", "batch")

_Count = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
_Amount = Annotated[float, msgspec.Meta(ge=0, lt=1e18)]


class _Omission(TypedDict):
    bits: int
    genus: int
    family: str
    suite: str
    reason: str


class _Settings(TypedDict, total=False):
    mode: Literal["variable", "constant-time", "batch"]
    baseline: str | None
    catalogue: list[object]
    omitted: list[_Omission]
    workers: list[object]
    records: list[str]
    level_modes: list[Literal["variable", "constant-time", "batch"]]


class _Measurement(TypedDict, total=False):
    kind: Required[str]
    samples_ns: Required[list[Annotated[float, msgspec.Meta(ge=1e-6, lt=1e18)]]]
    samples_cycles: list[Annotated[float, msgspec.Meta(ge=1, lt=1e18)]]
    operations: dict[str, _Amount]
    limit_cycles: _Amount
    family: str
    suite: str
    aids: str
    curves: _Count
    scalar_bits: _Count


class _File(TypedDict):
    experiment: str
    label: str
    date: str
    seed: int
    complete: bool
    machine: dict[str, str]
    settings: _Settings
    measurements: list[_Measurement]


HEADER = [*_File.__annotations__]


def _fields(counts: str, texts: str) -> type:
    """Returns a type that needs those whole numbers and those texts."""
    fields = [(name, _Count) for name in counts.split()] + [(name, str) for name in texts.split()]
    return msgspec.defstruct("Measurement", fields)


_SIZES, _CHOICES = "genus bits field_bits window", "method coordinates reduction backend"
# What each kind of measurement holds, beside its kind and its samples.
_KINDS = {
    **dict.fromkeys(("trial", "playoff", "best", "best-avanzi", "step"), _fields(_SIZES, _CHOICES)),
    **dict.fromkeys(("subfield", "variety", "unsplit"), _fields(_SIZES, f"{_CHOICES} family")),
    **dict.fromkeys(
        ("level-trial", "level-playoff", "level-best", "level-lanes"),
        _fields(_SIZES, f"{_CHOICES} mode"),
    ),
    "counted": _fields(f"{_SIZES} I M S", _CHOICES),
    "rival": _fields(f"{_SIZES} I M S D", f"{_CHOICES} family"),
    "operation": _fields("", "field operation variant"),
    "inversion": _fields("M R I", "field variant"),
    "entry": _fields("", "table row column"),
    "case": _fields("I M S", "first second"),
    "cell": _fields("row column", "table family variant"),
    "threshold": _fields("bits size", "family name variant"),
    "field": _fields("bits", "operation backend variant"),
    "formula": _fields("bits I M S R", "name published"),
}
_NOISE = msgspec.defstruct("Noise", [(f.name, _Amount) for f in dataclasses.fields(Noise)])


def validate(document: Document) -> Noise:
    """Raises ValueError for a damaged file. It returns the noise, which the first release did not
    measure."""
    checked(document, _File, "the file")
    for number, measurement in enumerate(checked(document["measurements"], list[Document]), 1):
        if fields := _KINDS.get(str(measurement["kind"])):
            checked(measurement, fields, f"measurement {number}")
    if "noise" not in document:
        return Noise()
    return Noise(*msgspec.structs.astuple(checked(document["noise"], _NOISE, "the noise")))
