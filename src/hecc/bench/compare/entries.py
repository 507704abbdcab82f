"""Drawing the groups of a comparison."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from hecc.bench.compare import families
from hecc.bench.compare.choosing import Entry
from hecc.bench.compare.own import Own, genus_of, level_of, size_of
from hecc.bench.compare.winners import is_near
from hecc.catalog.named import named_curve
from hecc.timing.race import Workload
from hecc.timing.results import Results


def _drawn(results: Results, variant: str, genus: int, bits: int, rng: random.Random) -> Workload:
    size = scalar_bits = 2 * bits if results.by_security else bits
    n = families.degree_of(variant, genus, size)
    if results.by_security:  # a subgroup of twice the bits is enough against rho
        size = families.bits_for_security(variant, genus, bits, n)
    group = families.random_group(variant, genus, size, n, rng)
    workload = Workload(genus, bits, rng, group, variant)
    workload.scalar_bits = scalar_bits
    return workload


def _built_in(results: Results, own: Own, bits: int, curves: int) -> Iterator[Entry]:
    settings = results.settings
    streams = [random.Random(f"{results.seed} {bits} {n or ''}".strip()) for n in range(curves)]
    kinds = settings["family"] if bits in settings["family_bits"] else ["prime"]
    for family, genus in product(kinds, settings["genus"]):
        for variant in families.variants(family, genus):
            workloads = [_drawn(results, variant, genus, bits, rng) for rng in streams]
            yield Entry(workloads, families.is_generic(variant))
    for name in settings.get("records", ()) if bits in settings["family_bits"] else ():
        S, size = named_curve(name), 2 * bits if results.by_security else bits
        if genus_of(S) in settings["genus"] and is_near(size_of(S), size):
            group = S if results.mode == "constant-time" else S.group  # as a user's call has it
            workload = Workload(genus_of(S), bits, random.Random(results.seed), group, name)
            workload.scalar_bits = size_of(S)
            yield Entry([workload], generic=False)
    for name, group in own.groups.items():
        if level_of(name, group, settings["by"]) == bits:
            workload = Workload(genus_of(group), bits, streams[0], group, name)
            workload.scalar_bits = size_of(group)
            yield Entry([workload], generic=False)


def entries_at(results: Results, own: Own, bits: int, curves: int) -> Iterator[Entry]:
    """Each group, and then each of the user's suites that holds on it."""
    for entry in _built_in(results, own, bits, curves):
        yield entry
        on_suites = (replace(entry, suite_name=n, suite=s) for n, s in own.suites.items())
        yield from filter(Entry.applies, on_suites)
