"""The strategies among which a group's fastest one is sought."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from hecc.formulas import Suite
from hecc.models.edwards.shape import EDWARDS
from hecc.models.hyperelliptic.derived import DERIVED
from hecc.models.kummer.shape import KUMMER
from hecc.models.montgomery.shape import X_LINE
from hecc.multiply.methods import METHODS, Method
from hecc.multiply.strategy import Strategy
from hecc.timing.race import Workload

_FINALISTS = 2
_WINDOWS, _QUICK_WINDOWS = range(2, 7), range(3, 6)


@dataclass(frozen=True)
class Entry:
    """One row of a comparison: some curves of one kind, on the built-in suites or on a user's."""

    workloads: Sequence[Workload]
    generic: bool
    suite_name: str = ""
    suite: Suite | None = None

    @property
    def first(self) -> Workload:
        """The curve on which strategies are tried."""
        return self.workloads[0]

    def applies(self) -> bool:
        return bool(self.formula_candidates(quick=True))

    def _allowed(self, strategies: Iterable[Strategy]) -> list[Strategy]:
        return [s for s in dict.fromkeys(strategies) if self._is_allowed(s)]

    def _is_allowed(self, strategy: Strategy) -> bool:
        try:
            plan, *_ = [workload.plan(strategy) for workload in self.workloads]
        except ValueError:
            return False
        is_form = not isinstance(plan.suite, str) and plan.suite.shape in (EDWARDS, X_LINE, KUMMER)
        return not (self.generic and (is_form or METHODS[plan.method].splits))

    def _methods(self) -> list[Method]:
        return [m for m in self.first.planner.methods() if not (self.generic and m.splits)]

    def _coordinates(self, quick: bool) -> Sequence[str | Suite]:
        """Returns the coordinates to try.

        Derived formulae run only where none are hand-made. A quick run tries only the coordinates
        that a default uses.
        """
        if self.suite:
            return [self.suite]
        planner = self.first.planner
        current = {name: suite for name, suite in planner.suites.items() if suite.is_contestant}
        by_hand = [name for name, suite in current.items() if not suite.is_derived]
        shipped = [name for name in by_hand if current[name].in_wheel and name != "affine"]
        if quick and (usual := shipped or [DERIVED] * (DERIVED in current and not by_hand)):
            return usual
        return by_hand or [*current] or planner.coordinates()

    def formula_candidates(self, quick: bool) -> list[Strategy]:
        """Each coordinate system, with each method that takes a window, and the ladder."""
        methods, systems = self._methods(), self._coordinates(quick)
        found = self._allowed(
            Strategy(method=method.name, coordinates=system)
            for method in methods
            for system in systems
            if method.takes_window or (self.suite and method.is_ladder)
        )
        if self.suite:
            return found or self._allowed([Strategy(method="naf", coordinates=self.suite)])
        found += self._allowed(Strategy(method=m.name) for m in methods if m.is_ladder)
        if not quick and (suite := self.first.planner.fastest_suite()):
            usual = Strategy(method="wnaf", coordinates=suite.name)
            found.append(replace(usual, reduction="eager"))
        return found

    def method_candidates(self, ranking: Sequence[Strategy], quick: bool) -> list[Strategy]:
        """Every window for the finalists, and every other method in the best coordinates."""
        found: list[Strategy] = []
        for s in ranking[:_FINALISTS]:
            windows = _QUICK_WINDOWS if quick else _WINDOWS
            if (method := METHODS[s.method]).splits:
                windows = range(windows.start - 1, windows.stop)
            found += [replace(s, window=w) for w in windows] if method.takes_window else [s]
        for s in [s for s in ranking if not METHODS[s.method].is_ladder][:1]:
            plain = (m for m in self._methods() if not m.takes_window and not m.is_ladder)
            found += [replace(s, method=method.name) for method in plain]
        return self._allowed(found)
