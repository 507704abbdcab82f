"""The sizes at which one algorithm takes over from another, and the file that holds them."""

import json
import os
import warnings
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec

from hecc._runtime.checks import shown
from hecc._runtime.files import checked, read_document, user_path, write_atomically
from hecc._runtime.machine import is_this_machine

FORMAT, VERSION = "hecc-tuning", 1
NEVER = 2**30
FAMILIES = ("prime", "binary")
_DEFAULTS = Path(__file__).with_name("default_tuning.json")  # written by `hecc tune`
_MACHINE_KEYS = ("cpu", "backend")


class Thresholds(NamedTuple):
    """The sizes from which each named algorithm is used. hecc.h says what each size counts."""

    karatsuba: int = NEVER
    whole_product: int = NEVER
    euclid: int = 0
    half_gcd: int = NEVER
    nucomp: int = 0  # genus; below, Cantor's algorithm
    double_and_add: int = 0
    wnaf: int = 0  # genus; below, double-base chains
    fast_reduction: int = 0


Tuning = dict[str, dict[int, Thresholds]]  # by family, then by the most bits that a field has


def tuning_path() -> Path:
    if chosen := os.environ.get("HECC_TUNING"):
        return user_path(chosen)
    return user_path(os.environ.get("XDG_CONFIG_HOME") or "~/.config") / "hecc" / "tuning.json"


def save_tuning(tuning: Tuning, machine: dict[str, str], path: Path) -> Path:
    families = {
        family: {bits: t._asdict() for bits, t in sizes.items()} for family, sizes in tuning.items()
    }
    document = {"format": FORMAT, "version": VERSION, "machine": machine, "thresholds": families}
    path.parent.mkdir(parents=True, exist_ok=True)
    return write_atomically(path, json.dumps(document, indent=1) + "\n")


_Threshold = Annotated[int, msgspec.Meta(ge=0, le=NEVER)]
_Stored = msgspec.defstruct("Thresholds", [(name, _Threshold) for name in Thresholds._fields])


class _File(msgspec.Struct):
    machine: dict[str, str]
    thresholds: dict[str, dict[Annotated[int, msgspec.Meta(ge=0)], _Stored]]  # type: ignore[valid-type]


def read_tuning(path: Path) -> tuple[Tuning, dict[str, str]]:
    """Returns the thresholds, and the machine that measured them. A damaged file raises
    ValueError."""
    file = checked(read_document(path, FORMAT, VERSION, mebibytes=1), _File)
    lacking = [key for key in _MACHINE_KEYS if key not in file.machine]
    if lacking := lacking + [family for family in FAMILIES if not file.thresholds.get(family)]:
        raise ValueError(f"it needs {lacking[0]!r}")
    tuning = {
        family: {
            bits: Thresholds(*msgspec.structs.astuple(t))
            for bits, t in file.thresholds[family].items()
        }
        for family in FAMILIES
    }
    return tuning, {key: file.machine[key] for key in _MACHINE_KEYS}


@cache
def active_tuning() -> tuple[Tuning, Path]:
    """The user's thresholds if they are sound and from this machine, else the shipped ones."""
    path = tuning_path()
    try:
        tuning, machine = read_tuning(path)
        if not is_this_machine(machine):
            raise ValueError(f"it was measured on another CPU or back end, {shown(machine)}")
    except FileNotFoundError:
        if os.environ.get("HECC_TUNING"):
            problem = f"HECC_TUNING names the file {path}, which does not exist"
            warnings.warn(
                f"{problem}. Using the defaults; run `hecc tune` to make it.", stacklevel=1
            )
    except (ValueError, OSError) as error:
        advice = "Using the defaults; run `hecc tune`, or delete the file."
        warnings.warn(f"hecc cannot use the tuning file {path}: {error}. {advice}", stacklevel=1)
    else:
        return tuning, path
    return read_tuning(_DEFAULTS)[0], _DEFAULTS


def thresholds_for(family: str, bits: int) -> Thresholds:
    sizes = active_tuning()[0][family]
    return sizes[min((size for size in sizes if size >= bits), default=max(sizes))]
