"""`hecc reproduce kovtun`: the tables of Kovtun, Pelzl and Kuznetsov (2008), on this machine."""

import random
import time
import warnings
from collections.abc import Callable, Iterator
from itertools import count
from typing import cast

from hecc._runtime.progress import Progress
from hecc.bench.papers.kovtun import published
from hecc.catalog.named import named_curve
from hecc.catalog.subgroup import Subgroup
from hecc.fields.context import Arithmetic
from hecc.fields.field import GF
from hecc.groups.jacobian import Jacobian
from hecc.models.builtin import DEFINITIONS
from hecc.multiply.insides import divisor_of, kernel_of, planner_of
from hecc.multiply.measuring import count_add, time_multiply
from hecc.multiply.strategy import Strategy
from hecc.protocols.keys import SigningKey
from hecc.protocols.scheme import Scheme
from hecc.timing.formulas import FormulaRunner
from hecc.timing.operations import Runner, RunnerHeat, field_runner
from hecc.timing.race import Pace, Phase, WrongResultError, race
from hecc.timing.results import Measurement, Results

_FULL, _QUICK = Pace(61, 0.002), Pace(7, 0.0003)
_FORMULAS = {
    "add": "add",
    "add w1": "add-weight-1",
    "double": "double",
    "double w1": "double-weight-1",
}


def _from_python(call: Callable[[int], object], order: int, rng: random.Random) -> Runner:
    """Returns a runner that times a Python call. Each call gets a new scalar."""

    def runner(calls: int) -> float:
        scalars = [rng.randrange(1, order) for _ in range(calls)]
        start = time.thread_time()
        for k in scalars:
            call(k)
        return (time.thread_time() - start) / calls

    return runner


class _BinaryMethod:
    """A runner for the binary method. Each product is checked against that of the comb."""

    def __init__(self, S: Subgroup, coordinates: str, rng: random.Random) -> None:
        planner, self._order, self._base, self._rng = (
            planner_of(S.group),
            S.order(),
            S.generator(),
            rng,
        )
        plan = planner.plan(Strategy(method="binary", coordinates=coordinates))
        self._kernel = planner.kernel(plan, "measure")
        self._comb, self.lacks_inlining = self._base.precompute(), self._kernel.lacks_inlining

    def __call__(self, calls: int) -> float:
        scalars = [self._rng.randrange(1, self._order) for _ in range(calls)]
        base = divisor_of(self._base)
        seconds, products = time_multiply(self._kernel, base, scalars)
        if products != [divisor_of(k * self._comb) for k in scalars]:
            raise WrongResultError(
                "the comb and the binary method disagree: please report this bug"
            )
        return seconds / calls


def _subgroup_runner(S: Subgroup, column: str, rng: random.Random) -> Runner:
    if column.startswith("binary"):
        return _BinaryMethod(S, "jacobian" if "Jacobian" in column else "affine", rng)
    with warnings.catch_warnings(action="ignore"):  # that the curve is weak
        key = SigningKey.generate(S)
    G, table, signature = S.generator(), S.generator().precompute(), key.sign(b"message")
    scheme = Scheme(S)
    calls: dict[str, Callable[[int], object]] = {
        "comb": table.__mul__,
        "table": lambda _: G.precompute(),
        "signing table": lambda _: scheme.secrets.new_comb(),
        "sign": lambda k: key.sign(k.to_bytes(scheme.length)),
        "verify": lambda _: key.verifying_key.verify(signature, b"message"),
    }
    return _from_python(calls[column], S.order(), rng)


def _prime(row: str) -> int:
    if row == "BF2":
        return published.BF2
    S = named_curve(row if row.startswith("P") else f"K{row[-1]}")
    return S.order() if row.startswith("OF") else int(S.group.base_ring().order())


def _field_operation(table: str, column: str) -> str:
    """Returns a column's operation as timing.operations names it, or "" if it has none."""
    usual = published.FIELD_OPERATIONS.get(column, "")
    return published.REDUCED_OPERATIONS.get((table, column), usual)


def _kernel(table: str, row: str, column: str, rng: random.Random) -> Runner:
    if operation := _field_operation(table, column):
        return field_runner(GF(_prime(row)), Arithmetic(), operation, rng)
    if column in _FORMULAS:
        (formula,) = (d for d in DEFINITIONS if d.name == f"genus2-affine-{_FORMULAS[column]}")
        return FormulaRunner(formula, GF(_prime(row)), Arithmetic(), rng)
    name = f"{row}-w1" if column.endswith("w1") else row
    return _subgroup_runner(named_curve(name), column.removesuffix(" w1"), rng)


def _entry(
    results: Results, table: str, row: str, column: str, rng: random.Random
) -> tuple[Measurement, Runner]:
    operation, runner = _field_operation(table, column), _kernel(table, row, column, rng)
    measurement = results.record("entry", table=table, row=row, column=column, operation=operation)
    if isinstance(runner, FormulaRunner | _BinaryMethod) and runner.lacks_inlining:
        measurement["through_table"] = True
    return measurement, runner


def _cases(results: Results, rng: random.Random) -> Iterator[tuple[Measurement, Runner]]:
    J = cast(Jacobian, named_curve("K6").group)
    lifts = (J.curve().lift_x(J.base_ring().random_element(rng), all=True) for _ in count())
    points = [J(next(filter(None, lifts))[0]) for _ in range(4)]
    for first, (indices, _) in published.CASES.items():
        for second, others in published.SECOND_OPERANDS.items():
            a, b = (
                sum((i // abs(i) * points[abs(i) - 1] for i in side), J.zero())
                for side in (indices, others)
            )
            n = count_add(kernel_of(J), divisor_of(a), divisor_of(b))
            record = results.record(
                "case", first=first, second=second, I=n["I"], M=n["M"] + n["D"], S=n["S"]
            )
            yield record, _from_python(lambda _, a=a, b=b: a + b, 2, rng)  # type: ignore[misc]


def run(results: Results, progress: Progress) -> None:
    rng = random.Random(results.seed)
    heats = [RunnerHeat(list(_cases(results, rng)), rng)]
    for number, table in published.TABLES.items():
        for row in table.rows:
            entries = [_entry(results, number, row, column, rng) for column in table.columns]
            heats.append(RunnerHeat(entries, rng))
    race(
        heats,
        _QUICK if results.settings["quick"] else _FULL,
        rng,
        results.noise,
        Phase(progress, "Fields, curves and signatures", 0, 1),
    )
