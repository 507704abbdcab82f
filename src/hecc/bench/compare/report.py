"""The tables of a comparison."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import replace

from hecc._runtime.native import IFMA
from hecc._runtime.tables import Cell, Table, text
from hecc.bench.compare.families import RECORDS
from hecc.bench.compare.levels import levels_of
from hecc.bench.compare.names import MODES, WINDOW_KEY, Series, strategy_name
from hecc.bench.compare.verdict import (
    interval,
    security_sentence,
    verdict_of,
    verdict_table,
    wrapped,
)
from hecc.bench.compare.winners import Match, Ranking
from hecc.timing.cycles import SOURCES
from hecc.timing.results import Measurement, Results, family_of, ratio_of, time_of

Row = dict[str, Cell]
_INTERVAL = "95% low", "95% high"
_DETAILS = (
    *("ratio Q1", "ratio Q3", "A", "R", "method", "window", "coordinates", "reduction"),
    *("scalar bits", "curves", "rounds", "mode", "machine", "seed", "aids"),
)
_OPERATIONS_KEY = (
    "I, M and S are the inversions, products and squares in the field, and D the products by "
    "constants of the curve. The limit is the time that their multiplications of 64-bit words "
    "would take alone."
)
_QUICK_KEY = " This was a quick run, which tries only the default coordinates."


def _size_column(results: Results) -> str:
    return "security" if results.by_security else "bits"


def _title(results: Results) -> str:
    return f"Scalar multiplication on {results.name}, {MODES[results.mode]}"


def _cycles(m: Measurement) -> int | None:
    return round(statistics.median(cycles)) if (cycles := m.get("samples_cycles")) else None


def _ratio_cells(match: Match, name: str) -> Row:
    value, *ends = match.ratio
    return {
        name: value,
        **dict(zip(_INTERVAL, ends if match.ratio.is_bounded else (), strict=False)),
    }


def _row(ranking: Ranking, m: Measurement, over: str) -> Row:
    results, time, cycles = ranking.results, time_of(m), _cycles(m)
    row: Row = {
        _size_column(results): m["bits"],
        "genus": m["genus"],
        "field bits": m["field_bits"],
        "family": family_of(m),
        "suite": m.get("suite"),
        "time (us)": time.median / 1000,
        "Q1": time.low / 1000,
        "Q3": time.high / 1000,
        "cycles": cycles,
        **{name: round(count) for name, count in m.get("operations", {}).items() if len(name) == 1},
        "strategy": strategy_name(m),
        "method": m["method"],
        "window": m["window"] or None,
        "coordinates": m["coordinates"],
        "reduction": m["reduction"],
        "scalar bits": m.get("scalar_bits"),
        "curves": 1
        if ranking.is_own(Series.of(m)) or family_of(m) in RECORDS
        else m.get("curves", 1),
        "rounds": len(m["samples_ns"]),
        "mode": results.mode,
        "machine": results.name,
        "seed": results.seed,
        "aids": m.get("aids"),
    }
    if cycles and m.get("limit_cycles"):
        row["share of limit (%)"] = round(100 * m["limit_cycles"] / cycles)
    if match := ranking.match(m):
        row |= _ratio_cells(match, over)
        _, row["ratio Q1"], row["ratio Q3"] = ratio_of(m, match.baseline)
        row["winner"] = match.verdict("this group", "baseline")
        row["baseline"] = Series.of(match.baseline).label
        row["doubt"] = "noisy" if match.is_noisy else None
    return row


def _table(title: str, header: Sequence[str], rows: Sequence[Row], note: str) -> Table:
    return Table(title, header, [[row.get(name) for name in header] for row in rows], note)


def _interval_note(ranking: Ranking) -> str:
    curves = max((m.get("curves", 1) for m in ranking.winners), default=1)
    covers = (
        f"covers the choice of curve and prime, of which each family has {curves}"
        if curves > 1
        else "covers only the noise, since each group is one curve"
    )
    return f"The 95% confidence interval {covers}. Where it contains 1, there is no winner."


def _provenance(results: Results) -> str:
    machine = results.machine
    compiler = " ".join(filter(None, map(machine.get, ("compiler", "flags"))))
    return (
        f"Measured by hecc {machine.get('hecc')} on {machine.get('cpu')}, with the back end "
        f"{machine.get('backend')}, {compiler}, and the seed {results.seed}."
        + (_QUICK_KEY if results.experiment == "compare" and results.settings.get("quick") else "")
    )


def best_table(results: Results, baseline: str | None = None) -> Table:
    """One row for the fastest strategy of each group."""
    ranking = Ranking(results, baseline)
    over = "over baseline" if ranking.baseline_of(Series("prime", 1)).genus > 1 else "over EC"
    rows = [_row(ranking, m, over) for m in ranking.winners]
    sizes = _size_column(results), "genus", "field bits"
    order = [
        *(*sizes, "family", "suite", "time (us)", "Q1", "Q3", "cycles", over, *_INTERVAL, "winner"),
        *("baseline", "doubt", *"IMSD", "share of limit (%)", "strategy"),
    ]
    omitted = dict.fromkeys(
        Series(o["family"], o["genus"], o["suite"]).label
        for o in results.settings.get("omitted", ())
    )
    notes = [
        "Times are medians, and include precomputation. A ratio sets a group against its baseline "
        "round by round, so it can differ a little from the quotient of two times. EC is an "
        'elliptic curve. The family "prime" has random curves over random primes.',
        _interval_note(ranking),
        _OPERATIONS_KEY if any("M" in row for row in rows) else "",
        "Single multiplications are timed without vector lanes."
        if results.mode != "batch"
        and "avx512ifma" in results.machine.get("features", "")
        and all(m["backend"] != IFMA for m in ranking.winners)
        else "",
        WINDOW_KEY if any(row["window"] for row in rows) else "",
        "Scalars have twice the bits of security." if results.by_security else "",
        SOURCES.get(results.machine.get("cycles", ""), ""),
        f"There is no code in this mode for: {'; '.join(omitted)}." if omitted else "",
        _provenance(results),
    ]
    table = _table(_title(results), [*order, *_DETAILS], rows, " ".join(filter(None, notes)))
    filled = (name for name in order if any(row.get(name) is not None for row in rows))
    table.shown = [name for name in filled if name not in ("Q1", "Q3")]
    table.warnings, table.verdict = ranking.cautions(), verdict_of(results)
    return table


def short_table(results: Results, baseline: str | None = None) -> Table:
    """The main table, cut down to fit one column of a journal."""
    ranking = Ranking(results, baseline)

    def ratio(m: Measurement) -> str | None:
        if not (match := ranking.match(m)):
            return None
        value, low, high = match.ratio
        interval = f" ({text(low)} to {text(high)})" if match.ratio.is_bounded else ""
        return text(value) + interval + (", noisy" if match.is_noisy else "")

    rows: list[Sequence[Cell]] = [
        [m["bits"], Series.of(m).label, time_of(m).median / 1000, ratio(m)] for m in ranking.winners
    ]
    header = [_size_column(results), "group", "time (us)", "over baseline"]
    note = 'The table "compare" names the baseline of each row. ' + _interval_note(ranking)
    note = f"{note} {_provenance(results)}"
    return Table(_title(results), header, rows, note, warnings=ranking.cautions())


def _avanzi_table(ranking: Ranking) -> Table:
    """The contest of random curves, with one row for each size."""
    rows: dict[int, Row] = {}
    size, time = _size_column(ranking.results), "genus 1 (us)"
    for m, baseline, ratio in ranking.generic_contest():
        row = rows.setdefault(m["bits"], {size: m["bits"], time: time_of(baseline).median / 1000})
        row[f"genus {m['genus']}"] = interval(ratio)
    header = [*dict.fromkeys(name for row in rows.values() for name in row)]
    equal = "security" if ranking.results.by_security else "size (Avanzi 2003)"
    mode = MODES[ranking.results.mode] + ", without lanes" * (ranking.results.mode != "batch")
    title = f"Random curves of equal {equal}, {mode}: times over genus 1's"
    return _table(title, header, [*rows.values()], "")


def summary(results: Results) -> str:
    """What `hecc compare` prints. For the default groups, that fits one screen."""
    ranking, settings = Ranking(results), results.settings
    sizes = _avanzi_table(ranking)
    parts = [verdict_of(results)]
    if sizes.rows and settings.get("records") and not ranking.chosen:
        parts.append(f"{sizes}\n{wrapped(security_sentence(ranking))}".strip())
    else:
        rows = short_table(results)
        rows.header = [*rows.header, "baseline"]
        for place, match in enumerate(map(ranking.match, ranking.winners)):
            rows.rows[place] = [*rows.rows[place], match and Series.of(match.baseline).label]
        parts.append(str(replace(rows, note="", warnings=())))
    if (suites := tables(results)["suites"]).rows:
        parts.append(str(replace(suites, note="")))
    if settings.get("omitted"):
        parts.append(str(_omitted_table(results)))
    return "\n\n".join(filter(None, parts))


def _contest_table(ranking: Ranking, title: str, matches: Iterable[Match]) -> Table:
    results, size = ranking.results, _size_column(ranking.results)
    header = [size, "group", "time (us)", "cycles", "rival", "rival's time (us)", "over rival"]
    rows: list[Row] = [
        {
            size: match.m["bits"],
            "group": Series.of(match.m).label,
            "time (us)": time_of(match.m).median / 1000,
            "cycles": _cycles(match.m),
            "rival": Series.of(match.baseline).label,
            "rival's time (us)": time_of(match.baseline).median / 1000,
            **_ratio_cells(match, "over rival"),
            "winner": match.verdict(),
        }
        for match in matches
    ]
    title = f"{title}, {MODES[results.mode]}"
    return _table(title, [*header, *_INTERVAL, "winner"], rows, _interval_note(ranking))


def _omitted_table(results: Results) -> Table:
    return Table(
        f"Groups with no code for the mode {results.mode}",
        [_size_column(results), "group", "reason"],
        [
            [o["bits"], Series(o["family"], o["genus"], o["suite"]).label, o["reason"]]
            for o in results.settings.get("omitted", ())
        ],
    )


def tables(results: Results, baseline: str | None = None) -> dict[str, Table]:
    ranking = Ranking(results)
    best = [*ranking.best_contest()]
    contests = {
        "suites": ("Your suites against the built-in ones", ranking.suite_contest()),
        "generic": ("Generic against generic", ranking.generic_contest() if best else ()),
        "best": ("The best of each genus against the best elliptic curve", best),
    }
    return {
        "compare": best_table(results, baseline),
        **{
            f"security-{level.mode}": replace(best_table(level), verdict="")
            for level in levels_of(results)
        },
        "omitted": _omitted_table(results),
        **{stem: _contest_table(ranking, *contest) for stem, contest in contests.items()},
        "verdict": replace(verdict_table(results), note=_provenance(results)),
    }
