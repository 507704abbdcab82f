"""The groups and the suites that a user brings to a comparison, each under a name."""

import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, TypeAlias

from hecc._runtime.checks import shown, wrong_type
from hecc.bench.compare.families import VARIANTS, AnyGroup
from hecc.catalog.named import by_name_or_file
from hecc.catalog.subgroup import Subgroup
from hecc.formulas import Suite
from hecc.groups.finite import FiniteGroup
from hecc.groups.hyperelliptic import HyperellipticCurve
from hecc.groups.kummer_surface import KummerSurface
from hecc.groups.trace_zero import TraceZeroGroup
from hecc.multiply.insides import model_of

OwnGroup: TypeAlias = Subgroup | AnyGroup
GroupSource: TypeAlias = OwnGroup | HyperellipticCurve | KummerSurface | str | os.PathLike[str]
BEST = "best"  # the name under which figures draw the fastest group of each genus


class Own(NamedTuple):
    groups: Mapping[str, OwnGroup] = {}
    suites: Mapping[str, Suite] = {}


def _group(source: object) -> tuple[str, OwnGroup]:
    """Returns a group with the name that it brings along, which may be empty."""
    if isinstance(source, str):
        subgroup = by_name_or_file(source)
        return subgroup.name or Path(source).stem, subgroup
    if isinstance(source, os.PathLike):
        subgroup = Subgroup.load(source)
        return subgroup.name or Path(source).stem, subgroup
    if isinstance(source, Subgroup):
        return source.name, source
    if isinstance(source, FiniteGroup):
        return "", source
    if isinstance(source, HyperellipticCurve | KummerSurface):
        return "", source.jacobian()
    raise wrong_type("each group", "a group, a Subgroup, or the name or the file of one", source)


def _named(given: object, what: str) -> list[tuple[str, object]]:
    if isinstance(given, str | FiniteGroup) or not isinstance(given, Iterable):
        raise wrong_type(what, "a list, or a dict by name", given)
    if not isinstance(given, Mapping):
        return [("", value) for value in given]
    for name in given:
        if not isinstance(name, str):
            raise wrong_type(f"each key of {what}", "a string", name)
    return [*given.items()]


def _unused(name: str, taken: Collection[str]) -> str:
    names = (f"{name} #{n}" if n > 1 else name for n in range(1, len(taken) + 2))
    return next(name for name in names if name not in taken)


def gather(curves: Iterable[object], groups: object, suites: object) -> Own:
    """Collects the user's groups and suites. It raises FormulaError if a suite is wrong."""
    found_groups: dict[str, OwnGroup] = {}
    for chosen, source in [*_named(curves, "curve"), *_named(groups, "groups")]:
        its_own, group = _group(source)
        name = chosen or its_own or f"group {len(found_groups) + 1}"
        if found_groups.get(name) != group:
            found_groups[_unused(name, [*VARIANTS, BEST, *found_groups])] = group
    found_suites: dict[str, Suite] = {}
    for name, suite in _named(suites, "suites"):
        if not isinstance(suite, Suite):
            raise wrong_type("each of suites", "a formulas.Suite", suite)
        suite.verify()
        found_suites[_unused(name or f"own {suite.formulas[0].coordinates}", found_suites)] = suite
    return Own(found_groups, found_suites)


def genus_of(group: OwnGroup) -> int:
    return model_of(group.group if isinstance(group, Subgroup) else group).genus


def size_of(group: OwnGroup) -> int:
    """Returns the bits of a group, which its scalars have too. It counts no points."""
    if isinstance(group, Subgroup | TraceZeroGroup):
        return int(group.order().bit_length())
    return int(group.base_ring().order() ** genus_of(group) - 1).bit_length()


def level_of(name: str, group: OwnGroup, by: str) -> int:
    """Returns the `bits` at which a group is compared."""
    if by == "size":
        return size_of(group)
    if not isinstance(group, Subgroup):
        raise ValueError(
            f"a comparison by security needs a Subgroup of prime order, and {shown(name)} is a "
            "whole group"
        )
    return round(group.security().bits)
