"""The races at one level of security, which a comparison runs for its verdict.

Each is a comparison of its own, in one mode. The results file holds their measurements under kinds
of their own, so that a ratio never mixes two races.
"""

from dataclasses import replace

from hecc.bench.compare.names import Series
from hecc.timing.results import Measurement, Results, time_of

_PREFIX = "level-"


def _as_kind(m: Measurement, kind: str) -> Measurement:
    return m | {"kind": kind}


def empty_level(results: Results, mode: str) -> Results:
    level = [results.settings.get("level", 0)]
    settings = results.settings.copy()
    settings |= {"by": "security", "mode": mode, "bits": level, "family_bits": level}
    settings |= {"level_modes": [], "omitted": [], "baseline": None}
    return replace(results, settings=settings, measurements=[])


def store_level(results: Results, race: Results) -> None:
    results.settings["level_curves"] = race.settings.get("curves", [])
    for m in race.measurements:
        m["mode"] = race.mode
        results.measurements.append(_as_kind(m, _PREFIX + m["kind"]))


def levels_of(results: Results, *, lanes: bool = True) -> list[Results]:
    """Returns each race that has winners. With `lanes`, a group takes those where they gain."""
    races = []
    for mode in results.settings.get("level_modes", ()):
        found = results.select(f"{_PREFIX}best", mode=mode)
        winners = {Series.of(m): m for m in found}
        for m in results.select(f"{_PREFIX}lanes", mode=mode) if lanes else ():
            winners[Series.of(m)] = min(m, winners.get(Series.of(m), m), key=time_of)
        races.append(race := empty_level(results, mode))
        race.measurements = [_as_kind(m, "best") for m in winners.values()]
    return [race for race in races if race.measurements]
