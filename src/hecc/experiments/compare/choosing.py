"""The strategies among which a group's fastest one is sought."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from hecc.arithmetic.methods import METHODS, Method
from hecc.arithmetic.strategy import Strategy
from hecc.formulas import Suite
from hecc.shapes.edwards.shape import EDWARDS
from hecc.shapes.kummer.shape import KUMMER
from hecc.shapes.montgomery.shape import X_LINE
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
        suite = plan.line or plan.coordinates
        is_form = not isinstance(suite, str) and suite.shape in (EDWARDS, X_LINE, KUMMER)
        if self.generic and (is_form or plan.method.splits):
            return False
        # FourQ's maps are written for the built-in Edwards coordinates.
        splitter = self.first.law.splitters[plan.method.name] if plan.method.splits else None
        return not (splitter and splitter.splitting().images.fourq) or plan.name == "extended"

    def _methods(self) -> list[Method]:
        return [m for m in self.first.law.methods() if not (self.generic and m.splits)]

    def _coordinates(self, quick: bool) -> Sequence[str | Suite]:
        """Returns the coordinates to try.

        Cantor's algorithm and NUCOMP run only where there are no explicit formulae. A quick run
        tries only the coordinates that a default uses, which need no compiling.
        """
        if self.suite:
            return [self.suite]
        law = self.first.law
        current = {name: suite for name, suite in law.suites.items() if not suite.historic}
        shipped = [
            name for name, suite in current.items() if quick and suite.in_wheel and name != "affine"
        ]
        return shipped or [*current] or law.coordinates()

    def formula_candidates(self, quick: bool) -> list[Strategy]:
        """Each coordinate system, with each method that takes a window, and the ladder."""
        methods, systems = self._methods(), self._coordinates(quick)
        found = self._allowed(
            Strategy(method=method.name, coordinates=system)
            for method in methods
            for system in systems
            if method.window is None or (self.suite and method.on_line)
        )
        if self.suite:
            return found or self._allowed([Strategy(method="naf", coordinates=self.suite)])
        found += self._allowed(Strategy(method=m.name) for m in methods if m.on_line)
        if not quick and self.first.law.suites:
            usual = Strategy(method="wnaf", coordinates=self.first.law.basic_plan.name)
            found.append(replace(usual, reduction="eager"))
        return found

    def method_candidates(self, ranking: Sequence[Strategy], quick: bool) -> list[Strategy]:
        """Every window for the finalists, and every other method in the best coordinates."""
        found: list[Strategy] = []
        for s in ranking[:_FINALISTS]:
            windows = _QUICK_WINDOWS if quick else _WINDOWS
            if (method := METHODS[s.method]).splits:
                windows = range(windows.start - 1, windows.stop)
            found += [replace(s, window=w) for w in windows] if method.window is None else [s]
        for s in [s for s in ranking if not METHODS[s.method].on_line][:1]:
            plain = (m for m in self._methods() if m.window is not None and not m.on_line)
            found += [replace(s, method=method.name) for method in plain]
        return self._allowed(found)
