"""What a comparison is asked for, checked before any work is done."""

import random
from collections.abc import Sequence
from itertools import product

from hecc._runtime.checks import MAX_PRIME_BITS, one_of, shown
from hecc.bench.compare import families
from hecc.bench.compare.choosing import Entry
from hecc.bench.compare.own import Own, genus_of, level_of
from hecc.formulas import Suite
from hecc.timing.race import Workload
from hecc.timing.results import Settings
from hecc.timing.validation import MODES

DEFAULT_BITS = (128, 160, 192, 224, 256, 320, 384, 448, 512)
DEFAULT_SECURITY = (80, 96, 112, 128, 192, 256)
DEFAULT_GENERA = (1, 2, 3)
USUAL_LEVEL = 128  # bits of security, at which the verdict is given
MAX_GENUS = 6
MIN_FIELD_BITS = 16


def _family_for(name: str, suite: Suite, genera: Sequence[int], own: Own) -> list[str]:
    """The first family that the suite can run on, unless it can run on a group of the user's."""
    rng = random.Random(0)

    def holds_on(*workloads: Workload, generic: bool) -> bool:
        return Entry(workloads, generic, name, suite).applies()

    if any(holds_on(Workload(genus_of(G), 64, rng, G), generic=False) for G in own.groups.values()):
        return []
    for family, genus in product(("prime", *families.CHOSEN), genera):
        if families.variants(family, genus):
            about = family, genus, 64 * genus, families.degree_of(family, genus, 64), rng
            samples = (families.random_group(*about) for _ in range(3))
            workloads = (Workload(genus, 64, rng, group) for group in samples)
            if holds_on(*workloads, generic=families.is_generic(family)):
                return [family]
    raise ValueError(
        f"the suite {shown(name)} holds on no group of this comparison. Include its genus, or give "
        "a group that it is meant for."
    )


def _checked_baseline(baseline: str, genera: Sequence[int], own: Own) -> tuple[str, list[str]]:
    """Returns the baseline's name as the results have it, and the family that must be measured for
    it."""
    choices = [
        *(v for v in families.VARIANTS if not v.startswith("trace-zero")),
        *own.groups,
        *own.suites,
    ]
    if isinstance(baseline, str) and baseline not in choices:
        baseline = {name.casefold(): name for name in choices}.get(baseline.casefold(), baseline)
    one_of(baseline, choices, "baseline")
    if baseline in own.groups or baseline in own.suites:
        return baseline, []
    family = baseline.removesuffix("-special")
    if family != "kummer" and 1 not in genera:
        raise ValueError("this baseline is an elliptic curve, so genus must include 1")
    return baseline, [family]


def _require_genera(genera: Sequence[int], kinds: Sequence[str]) -> None:
    if not genera or not all(1 <= genus <= MAX_GENUS for genus in genera):
        raise ValueError(f"genus must be from 1 to {MAX_GENUS}; got {shown(list(genera))}")
    for kind in kinds:
        one_of(kind, families.FAMILIES, "family")
        if not any(families.variants(kind, genus) for genus in genera):
            its = " or ".join(str(genus) for genus in (1, 2, 3) if families.variants(kind, genus))
            raise ValueError(f"the family {kind!r} has genus {its}; got {shown(list(genera))}")


def checked_settings(
    sizes: Sequence[int] | None,
    genera: Sequence[int],
    kinds: Sequence[str],
    own: Own,
    *,
    by: str,
    mode: str,
    quick: bool,
    baseline: str | None,
) -> Settings:
    """Random primes are always measured, and so are the families that a baseline or a suite needs.

    If no family, group or suite is named, it takes all that today's contest needs. It does so only
    at the usual sizes, since large chosen curves take long to find. It then also measures one level
    of security for the verdict.
    """
    one_of(by, ("size", "security"), "by")
    one_of(mode, MODES, "mode")
    _require_genera(genera, kinds)
    if sizes is not None and not sizes:
        raise ValueError("bits must not be empty")
    is_default, kinds = not (kinds or own.groups or own.suites), [*kinds]
    if baseline is not None:
        baseline, needed = _checked_baseline(baseline, genera, own)
        _require_genera(genera, needed)
        kinds += needed
    for name, suite in own.suites.items():
        kinds += _family_for(name, suite, genera, own)

    levels = {level_of(name, group, by): name for name, group in own.groups.items()}
    defaults = () if levels else DEFAULT_SECURITY if by == "security" else DEFAULT_BITS
    all_sizes = sorted({*(sizes or defaults), *levels})
    per_bit = 2 if by == "security" else 1
    narrowest = MIN_FIELD_BITS * max(genera) // per_bit
    least, most = narrowest * (2 if set(kinds) - {"prime"} else 1), MAX_PRIME_BITS // per_bit**2
    for bits in all_sizes:
        if not least <= bits <= most:
            source = f", from {shown(levels[bits])}" if bits in levels else ""
            raise ValueError(
                f"bits must be from {least} to {most} in genus {max(genera)}; got "
                f"{shown(bits)}{source}"
            )

    family_bits = all_sizes
    if is_default and not kinds:
        largest = (256 if quick and sizes is None else 512) // per_bit
        family_bits = [bits for bits in all_sizes if 2 * narrowest <= bits <= largest]
    if is_default:
        kinds += families.CHOSEN
    special = ["special"] if any(kind in families.CHOSEN for kind in kinds) else []
    level_modes = ["variable", "constant-time"] if mode == "variable" else [mode]
    return {
        "records": [*families.RECORDS] * is_default,
        "level": min(family_bits or [0], key=lambda bits: abs(bits * per_bit - 2 * USUAL_LEVEL))
        * per_bit
        // 2,
        "level_modes": level_modes if is_default and family_bits else [],
        "bits": all_sizes,
        "genus": sorted(set(genera)),
        "family": [*dict.fromkeys(["prime", *special, *kinds])],
        "family_bits": family_bits,
        "catalogue": [*own.groups],
        "suites": {name: [f.name for f in suite.formulas] for name, suite in own.suites.items()},
        "by": by,
        "mode": mode,
        "baseline": baseline,
        "quick": quick,
    }
