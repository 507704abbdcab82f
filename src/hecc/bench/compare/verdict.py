"""The answer of a comparison, in sentences."""

import statistics
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hecc._runtime.native import IFMA
from hecc._runtime.tables import Cell, Table, text
from hecc.bench.compare.families import RECORDS
from hecc.bench.compare.levels import levels_of
from hecc.bench.compare.making import way_to_make
from hecc.bench.compare.names import MODES, Series
from hecc.bench.compare.request import USUAL_LEVEL
from hecc.bench.compare.winners import Ranking
from hecc.catalog.named import named_curve
from hecc.catalog.security import index_calculus
from hecc.timing.aids import SEPARATOR
from hecc.timing.intervals import Ratio, ratio_of_fastest
from hecc.timing.results import Measurement, Results, family_of, time_of

COLUMNS = 100
_MARGIN = 1.05  # one machine's ratios move by about so much from run to run
_RANDOM, _BEST = "Random curves", "The best curves"


class Contest(NamedTuple):
    """The genera against each other, at one size and in one mode."""

    title: str
    ranking: Ranking
    sides: Sequence[Sequence[Measurement]]
    """The groups of each genus. Both the genera and their groups have the fastest first."""

    def ratio(self, side: Sequence[Measurement]) -> Ratio:
        return ratio_of_fastest(side, self.sides[0])

    @property
    def leaders(self) -> list[Measurement]:
        """The fastest group, and the fastest of each genus that is not clearly slower."""
        first, *others = self.sides
        return [first[0], *(side[0] for side in others if self.ratio(side).low <= _MARGIN)]

    @property
    def has_lanes(self) -> bool:
        return any(side[0]["backend"] == IFMA for side in self.sides)


def _usual_size(ranking: Ranking) -> int:
    usual = USUAL_LEVEL * (1 if ranking.results.by_security else 2)
    return min(ranking.sizes, key=lambda bits: (not ranking.sides(bits), abs(bits - usual)))


def contests_of(results: Results, *, lanes: bool = True) -> list[Contest]:
    """Takes the races at equal security, or else the main race at one of its sizes."""
    rankings = [r for r in map(Ranking, levels_of(results, lanes=lanes) or [results]) if r.winners]
    found = []
    for title in (_RANDOM, _BEST):
        for ranking in rankings:
            bits, series = _usual_size(ranking), ranking.series
            generic = (series[s] for s in series if s == Series("prime", s.genus))
            random = [[sizes[bits]] for sizes in generic if bits in sizes]
            sides = random if title == _RANDOM else [*ranking.sides(bits).values()]
            if len(sides) > 1:
                times = [ratio_of_fastest(side, sides[0]).value for side in sides]
                sides = [sides[i] for i in sorted(range(len(sides)), key=times.__getitem__)]
                found.append(Contest(title, ranking, sides))
    return found


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _genus(m: Measurement) -> str:
    return f"genus {m['genus']}"


def _name(m: Measurement) -> str:
    kind = Series.of(m).label.partition(", ")[2]
    kind += f"{', ' * bool(kind)}in lanes" * (m["backend"] == IFMA)
    return f"{_genus(m)} ({kind})" if kind else _genus(m)


def interval(ratio: Ratio) -> str:
    ends = f" ({text(ratio.low)}-{text(ratio.high)})" if ratio.is_bounded else ""
    return text(ratio.value) + ends


def _outcome(contest: Contest) -> str:
    if len(leaders := contest.leaders) > 1:
        return f"no winner between {_listed([*map(_name, sorted(leaders, key=_genus))])}"
    return f"{_name(leaders[0])} wins"


def _times(contest: Contest) -> str:
    def name(m: Measurement) -> str:
        return _genus(m) if m in contest.leaders else _name(m)

    first, *others = contest.sides
    second, *rest = ((name(side[0]), interval(contest.ratio(side))) for side in others)
    return (
        f"Genus {first[0]['genus']} takes {text(time_of(first[0]).median / 1000)} \N{MICRO SIGN}s, "
        + ", ".join([f"{second[0]} takes {second[1]} times that", *map(" takes ".join, rest)])
        + "."
    )


def _reason(winner: Measurement, rival: Measurement) -> str:
    """A time is the word products that are needed, over the share of the CPU's limit."""
    if not all(m.get("limit_cycles") and m.get("samples_cycles") for m in (winner, rival)):
        return ""
    work = winner["limit_cycles"] / rival["limit_cycles"]
    ours, theirs = (
        m["limit_cycles"] / statistics.median(m["samples_cycles"]) for m in (winner, rival)
    )
    amount = f"{abs(work - 1):.0%} {'fewer' if work < 1 else 'more'} word products"
    pace = "closer to" if ours > theirs else "further from"
    link = "and" if (work < 1) == (ours > theirs) else "but"
    return (
        f"Against {_genus(rival)}, {_genus(winner)} needs {amount}, {link} runs {pace} the CPU's "
        f"limit ({ours:.0%} to {theirs:.0%})."
    )


def _aids(m: Measurement) -> list[str]:
    aids = m.get("aids", "").split(SEPARATOR)
    return [aid for aid in aids if aid and not (m.get("through_table") and "inlined" in aid)]


def _one_sided(sides: Sequence[Measurement]) -> str:
    """Names the optimisations that some genus has and another lacks."""
    shared = set.intersection(*(set(_aids(m)) for m in sides))
    owned = ((m, [aid for aid in _aids(m) if aid not in shared]) for m in sides)
    clauses = [f"only {_genus(m)} has {_listed(aids)}" for m, aids in owned if aids]
    return f"Of the two, {'; '.join(clauses)}." if clauses else ""


def _paragraph(contest: Contest, scalar: Contest) -> str:
    fastest = [side[0] for side in contest.sides]
    sentences = [
        f"{contest.title}, {MODES[contest.ranking.results.mode]}: {_outcome(contest)}.",
        _times(contest),
        _reason(*fastest[:2]),
        _one_sided(fastest[:2]),
    ]
    if contest.has_lanes and not scalar.has_lanes:
        gap = interval(scalar.ratio(scalar.sides[1]))
        sentences.append(f"Without lanes: {_outcome(scalar)}, at a ratio of {gap}.")
    return " ".join(filter(None, sentences))


def _winners_to_make(contests: Sequence[Contest]) -> Iterator[str]:
    chosen = ((c.ranking, m) for c in contests if c.title == _BEST for m in c.leaders)
    for m in {Series.of(m): m for r, m in chosen if not r.is_own(Series.of(m))}.values():
        name, way = (
            _name(m | {"backend": ""}),
            way_to_make(family_of(m), m["genus"], m["field_bits"]),
        )
        if not way:
            yield f"For {name}, no such curve of almost prime order is known at this size."
        elif family_of(m) in RECORDS:
            bits = named_curve(family_of(m)).security().bits
            yield f"{family_of(m)} has {bits:.0f} bits of security. To see it: {way}"
        else:
            yield f"To make {name}: {way}"


def security_sentence(ranking: Ranking) -> str:
    """Says how weak each high genus is, in a race at equal size."""
    bits, weaker = _usual_size(ranking), []
    for series, sizes in ranking.series.items():
        if (
            series == Series("prime", series.genus)
            and bits in sizes
            and not ranking.results.by_security
        ):
            costs = [cost for cost, _ in index_calculus(series.genus, bits / series.genus, 1)]
            weaker += [f"genus {series.genus} has {min(costs):.0f}"] if costs else []
    if not weaker:
        return ""
    return (
        f"Equal size is not equal security. At {bits} bits, {_listed(weaker)} bits of it, and not "
        f"{bits // 2}."
    )


def _setting(contest: Contest) -> str:
    bits = contest.sides[0][0]["bits"]
    return (
        f"{bits} bits of security"
        if contest.ranking.results.by_security
        else f"groups of {bits} bits"
    )


def wrapped(paragraph: str, first: str = "") -> str:
    return textwrap.fill(
        text(paragraph),
        COLUMNS,
        initial_indent=first,
        subsequent_indent=" " * len(first),
        break_on_hyphens=False,
    )


def verdict_of(results: Results) -> str:
    """It is empty if no two genera have raced."""
    if not (contests := contests_of(results)):
        return ""
    heading = f"Which genus is fastest on {results.name}, for {_setting(contests[0])}?"
    without_lanes = contests_of(results, lanes=False)
    pairs = zip(contests, without_lanes, strict=True)
    raced = {side[0]["genus"] for side in contests[0].sides}
    closing = [
        *_winners_to_make([*contests, *without_lanes]),
        *(
            f"Genus {g} has no code for this race."
            for g in results.settings.get("genus", ())
            if g not in raced
        ),
        security_sentence(contests[0].ranking),
        f"Brackets hold 95% confidence intervals. A winner is ahead by {_MARGIN - 1:.0%} or more.",
    ]
    return "\n".join(
        [
            wrapped(heading),
            *(wrapped(_paragraph(*pair), "- ") for pair in pairs),
            *map(wrapped, filter(None, closing)),
        ]
    )


def verdict_table(results: Results) -> Table:
    contests = contests_of(results)
    rows: list[Sequence[Cell]] = [
        [
            contest.title,
            MODES[contest.ranking.results.mode],
            _name(side[0]),
            time_of(side[0]).median / 1000,
            interval(contest.ratio(side)) if place else None,
            ", ".join(_aids(side[0])),
        ]
        for contest in contests
        for place, side in enumerate(contest.sides)
    ]
    if not contests:
        return Table("", [])
    title = f"The fastest of each genus, for {_setting(contests[0])}"
    header = ["contest", "mode", "group", "time (us)", "over the first", "aids"]
    return Table(
        title,
        header,
        rows,
        warnings=[*filter(None, [*results.warnings(), security_sentence(contests[0].ranking)])],
    )
