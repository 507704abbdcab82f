"""results.json: the samples of one experiment. docs/reference/formats.md describes the format."""

from __future__ import annotations

import dataclasses
import json
import os
import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, Required, TypedDict, Unpack, cast

from hecc._runtime.files import read_document, user_path, write_atomically
from hecc._runtime.machine import describe_machine
from hecc.timing.noise import Noise
from hecc.timing.validation import HEADER, validate

FORMAT, VERSION = "hecc-results", 1
FILE_NAME = "results.json"


class About(TypedDict, total=False):
    """What a measurement is of. validation.py says which of these each kind has."""

    genus: int
    bits: int
    field_bits: int
    family: str
    method: str
    window: int
    coordinates: str
    reduction: str
    backend: str
    through_table: bool
    aids: str
    mode: str
    suite: str
    curves: int
    scalar_bits: int
    name: str
    field: str
    operation: str
    variant: str
    published: str
    table: str
    row: int | str
    column: int | str
    size: int
    first: str
    second: str
    I: int
    M: int
    S: int
    D: int
    R: int


class Measurement(About, total=False):
    kind: str
    samples_ns: Required[list[float]]
    samples_cycles: list[float]
    operations: dict[str, float]
    limit_cycles: float


class CurveDescription(TypedDict, total=False):
    genus: int
    bits: int
    family: str
    p: str
    f: list[str]
    h: list[str]
    modulus: list[str]
    order: str


class Omission(TypedDict):
    """A group that has no code for the mode of a run."""

    bits: int
    genus: int
    family: str
    suite: str
    reason: str


class Settings(TypedDict, total=False):
    """What an experiment was asked for, and the curves that it drew."""

    quick: bool
    full: bool
    bits: list[int]
    genus: list[int]
    family: list[str]
    catalogue: list[str]
    by: str
    baseline: str | None
    mode: str
    family_bits: list[int]
    suites: dict[str, list[str]]
    omitted: list[Omission]
    curves: list[CurveDescription]
    workers: list[dict[str, str]]
    records: list[str]
    level: int
    level_modes: list[str]
    level_curves: list[CurveDescription]


class Spread(NamedTuple):
    """The median and the quartiles of some samples."""

    median: float
    low: float
    high: float


def spread(samples: Sequence[float]) -> Spread:
    if len(samples) == 1:
        return Spread(samples[0], samples[0], samples[0])
    low, middle, high = statistics.quantiles(samples, n=4, method="inclusive")
    return Spread(middle, low, high)


def time_of(measurement: Measurement) -> Spread:
    """Returns the time of a measurement in nanoseconds."""
    return spread(measurement["samples_ns"])


def ratios_by_round(numerator: Measurement, denominator: Measurement) -> list[float]:
    """Returns the ratio in each round. Within a round, drift in the machine's speed cancels."""
    rounds = zip(numerator["samples_ns"], denominator["samples_ns"], strict=False)
    return [a / b for a, b in rounds]


def ratio_of(numerator: Measurement, denominator: Measurement) -> Spread:
    return spread(ratios_by_round(numerator, denominator))


def rank(rivals: Sequence[Measurement]) -> list[int]:
    """The places of rivals in the list, fastest first. Each sample is judged within its round."""
    typical = list(map(statistics.median, zip(*(m["samples_ns"] for m in rivals), strict=False)))
    scores = [ratio_of(m, {"samples_ns": typical}).median for m in rivals]
    return sorted(range(len(rivals)), key=scores.__getitem__)


def family_of(measurement: Measurement) -> str:
    return str(measurement.get("family", "prime"))


def new_seed(seed: int | None) -> int:
    return random.SystemRandom().getrandbits(32) if seed is None else seed


@dataclass
class Results:
    experiment: str
    seed: int
    settings: Settings
    label: str = ""
    date: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    complete: bool = False
    machine: dict[str, str] = field(default_factory=describe_machine)
    measurements: list[Measurement] = field(default_factory=list)
    noise: Noise = field(default_factory=Noise)

    @property
    def name(self) -> str:
        return self.label or self.machine.get("cpu", self.experiment)

    @property
    def by_security(self) -> bool:
        """Whether `bits` are those of security, and not of the group."""
        return self.settings.get("by") == "security"

    @property
    def mode(self) -> str:
        return self.settings.get("mode", "variable")

    def finish(self) -> None:
        """Judges the noise of what has been measured."""
        self.noise.judge([m["samples_ns"] for m in self.measurements])

    def warnings(self) -> list[str]:
        """The reasons, if there are any, not to trust the ratios."""
        found = self.noise.warnings()
        if slowed := sum(1 for m in self.measurements if m.get("through_table")):
            found.append(
                f"No C compiler could be used, so {slowed} measurements ran their formulae through "
                'the field\'s table, which is slower. Their rows are marked "table". For a fair '
                "race, install gcc or clang and measure again."
            )
        return found

    def record(self, kind: str, **about: Unpack[About]) -> Measurement:
        """A new measurement, to which the caller appends samples."""
        self.measurements.append(cast(Measurement, {"kind": kind, **about, "samples_ns": []}))
        return self.measurements[-1]

    def select(self, kind: str, **about: Unpack[About]) -> list[Measurement]:
        """The measurements that match and have samples."""
        wanted = {"kind": kind, **about}.items()
        return [m for m in self.measurements if wanted <= m.items() and m["samples_ns"]]

    def find(self, kind: str, **about: Unpack[About]) -> Measurement | None:
        return next(iter(self.select(kind, **about)), None)

    def save(self, path: Path) -> Path:
        header = {"format": FORMAT, "version": VERSION} | {
            key: getattr(self, key) for key in HEADER
        }
        del header["measurements"]
        header["noise"] = dataclasses.asdict(self.noise)
        rows = ",\n".join(f"  {json.dumps(m)}" for m in self.measurements if m["samples_ns"])
        opening = json.dumps(header, indent=1).removesuffix("\n}")
        return write_atomically(path, f'{opening},\n "measurements": [\n{rows}\n ]\n}}\n')

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Results:
        """Reads a results file, or the one in a folder."""
        path = user_path(path)
        path = path / FILE_NAME if path.is_dir() else path
        try:
            document = read_document(path, FORMAT, VERSION, mebibytes=32)
            noise = validate(document)
        except ValueError as error:
            raise ValueError(f"cannot read the results file {path}: {error}") from None
        return cls(**{key: document[key] for key in HEADER}, noise=noise)  # type: ignore[arg-type]
