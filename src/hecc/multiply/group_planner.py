"""The planner of a group: which formulae and methods its curve has, and which are the fastest."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import product
from typing import Protocol

from hecc._runtime.caching import cached_property
from hecc._runtime.checks import one_of, shown
from hecc._runtime.native import BACKENDS, lib
from hecc.fields.core_form import context_of
from hecc.models.builtin import SUITES, suites_of
from hecc.models.edwards.shape import EDWARDS, FOURQ
from hecc.models.forms import Coefficients, Forms
from hecc.models.hyperelliptic.changes import Change, change_to_split
from hecc.models.hyperelliptic.derived import DERIVED, DERIVED_AFFINE, derived_suites
from hecc.models.hyperelliptic.shape import (
    BINARY_1,
    BINARY_2,
    BINARY_LINE,
    GENUS_1,
    GENUS_2,
    GENUS_3,
    OCTIC,
    SEXTIC,
)
from hecc.models.kummer.shape import KUMMER
from hecc.models.montgomery.shape import X_LINE
from hecc.models.shape import pattern_of
from hecc.models.suite import Suite
from hecc.multiply import lanes
from hecc.multiply.kernel import Detour, Formulas, Kernel, Suites, formulas_for
from hecc.multiply.methods import METHODS, SCALAR_METHODS, Method
from hecc.multiply.plan import Plan, recoding_of
from hecc.multiply.planner import SHORTEST_FOR_SHORTCUTS, Planner
from hecc.multiply.specialising import Purpose, SuiteOverField, is_shipped_inlined
from hecc.multiply.splitting import Splitting
from hecc.multiply.strategy import (
    ANY_STRATEGY,
    AUTOMATIC,
    REDUCTIONS,
    Strategy,
    arithmetic,
    wants_polynomials,
)

# The winners of `hecc compare` at most sizes.
_FASTEST = {
    GENUS_1: "cohen-miyaji-ono",
    GENUS_2: "modified-jacobian",
    GENUS_3: "jacobian",
    BINARY_1: "lopez-dahab",
    BINARY_2: "jacobian",
}
_PIPPENGER_FROM = 64  # terms; tests/benchmarks times both methods on either side
_FEWEST_PAIRS = 24  # the fastest of 8, 12, 16 and 24, in `msm` and on split scalars (Zen 5)
_FEWEST_PAIRS_IN_AN_EXTENSION = 3  # from the operation counts, with I/M near 12
_BY_DIGITS = Strategy(method="wnaf")
_NO_LADDER = {
    1: "a Montgomery form B y^2 = x^3 + A x^2 + x, or an ordinary elliptic curve over GF(2^m)",
    2: "a curve of genus 2 with a fast Kummer surface, in odd characteristic",
}


class Splitter(Protocol):
    """What a method that splits scalars needs. It comes from the order of the group."""

    def is_quick(self) -> bool:
        """Tells whether the splitting can be found without a long wait."""

    def is_ready(self) -> bool:
        """Tells whether the splitting can be found without counting points."""

    def change(self) -> Change | None:
        """Returns the change to the model on which the endomorphism is cheap, if one is needed."""

    def splitting(self) -> Splitting:
        """Returns the splitting. It raises ValueError if the group has none."""


class GroupPlanner(Planner[Kernel]):
    def __init__(
        self,
        forms: Forms,
        splitters: Mapping[str, Splitter] = {},
        preferred: str | None = None,
        *,
        generic: bool = False,
    ) -> None:
        """`splitters` are by method. `preferred` is a method that is known to be the fastest. A
        `generic` planner takes no shortcut, unless a strategy asks for it."""
        self.model, self.forms, self.shape = forms.model, forms, forms.model.working.shape
        self.splitters, self._preferred, self._generic = splitters, preferred, generic
        self._splittings: dict[str, Splitting] = {}
        self._detours: dict[Change, GroupPlanner] = {}
        self._ways: dict[Change, Detour] = {}
        super().__init__(self.model.field, self.model.genus)
        self._derives = not self.basic_plan.explicit and self.model.derived_pay
        self.add: Callable[[bytes, bytes], bytes] = (
            self._add_while_waiting if self._derives else self.basic_kernel.add
        )
        """Adds two divisors."""

    # ---- What there is to choose from ----

    @cached_property
    def _own_suites(self) -> dict[str, Suite]:
        found = suites_of(self.shape) if self.shape else {}
        return {name: suite for name, suite in found.items() if suite.listed}

    @cached_property
    def derived(self) -> dict[str, Suite]:
        if not self.shape:
            return {}
        own = derived_suites(self.shape, pattern_of(self.shape, self.model.working.coefficients))
        dense = derived_suites(self.shape)[DERIVED]  # inlining gains more than zeros do
        return own | {DERIVED: dense} if is_shipped_inlined(dense, self.field) else own

    @property
    def affine(self) -> Suite | None:
        """The suite for single additions, and for many that share an inversion."""
        return self._own_suites.get("affine") or self.derived.get(DERIVED_AFFINE)

    @cached_property
    def suites(self) -> dict[str, Suite]:
        """The built-in suites that a strategy can name."""
        edwards = {"extended": suites_of(EDWARDS)["extended"]} if self.forms.edwards else {}
        return self._own_suites | edwards | self.derived

    def coordinates(self) -> list[str]:
        general = ["cantor", "nucomp"] if self.model.infinity == "ramified" else ["cantor"]
        return [*self.suites, *general]

    def methods(self) -> list[Method]:
        """Returns the methods that can run without a long wait."""
        return [method for method in SCALAR_METHODS if self._has(method)]

    def strategies(self) -> list[Strategy]:
        field, methods = self.model.field, self.methods()
        has_gmp = field.order() == field.characteristic() != 2
        backends = [name for name in BACKENDS if name != "gmp" or has_gmp]
        ways = [*product(self.coordinates(), (m.name for m in methods if not m.is_ladder))]
        if METHODS["endomorphism"] in methods and self.splitting("endomorphism").images.fourq:
            ways = [
                (c, method) for c, method in ways if c == "extended" or method != "endomorphism"
            ]
        ways += [(AUTOMATIC, method.name) for method in methods if method.is_ladder]
        return [
            Strategy(method=method, coordinates=coordinates, reduction=reduction, backend=backend)
            for backend, (coordinates, method), reduction in product(backends, ways, REDUCTIONS)
        ]

    def _has(self, method: Method) -> bool:
        if method.splits:
            return method.name in self.splitters and self.splitters[method.name].is_quick()
        return not method.is_ladder or self.after(self.forms.to_odd_degree)._ladder() is not None

    def _ladder(self) -> Suite | None:
        if self.shape is BINARY_1:
            return suites_of(BINARY_LINE)["xz"]
        if self.forms.montgomery:
            return suites_of(X_LINE)["xz"]
        return suites_of(KUMMER)["squared"] if self.forms.kummer else None

    @cached_property
    def to_faster_model(self) -> Change | None:
        """The change to a model with faster formulae, for a model that has no hand-made ones."""
        if change := self.forms.to_odd_degree:
            return change
        if self.model.has_pencils and self.genus == OCTIC.genus:
            is_inlined = is_shipped_inlined(derived_suites(OCTIC)[DERIVED], self.field)
            return change_to_split(self.model) if is_inlined else None
        return None

    def after(self, change: Change | None) -> GroupPlanner:
        """Returns the planner of the model to which a change leads."""
        if change and change not in self._detours:
            self._detours[change] = GroupPlanner(Forms(change.target), self.splitters)
        return self._detours[change] if change else self

    def detour(self, change: Change) -> Detour:
        from hecc.multiply.detour import ByChange  # slow to load

        if change not in self._ways:
            parts = (Change(change.steps[: i + 1]) for i in range(len(change.steps)))
            kernels = [self.after(part).basic_kernel for part in (None, *parts)]
            self._ways[change] = ByChange(self.model, change, kernels)
        return self._ways[change]

    @property
    def unsplit_plan(self) -> Plan:
        return self.scalar_plan(_BY_DIGITS, shortcuts=False)

    def splitting(self, method: str) -> Splitting:
        if method not in self.splitters:
            raise ValueError(f"the method {method!r} does not apply to this kind of group")
        if method not in self._splittings:
            self._splittings[method] = self.splitters[method].splitting()
        return self._splittings[method]

    # ---- The formulae and the method ----

    def scalar_plan(self, strategy: Strategy, *, shortcuts: bool) -> Plan:
        chosen = self._with_shortcut(strategy) if shortcuts else strategy
        change = self._change_for(chosen)
        plan = replace(self.after(change)._completed(chosen), change=change)
        return self._with_formulae(plan, chosen) if shortcuts else plan

    def _with_formulae(self, plan: Plan, strategy: Strategy) -> Plan:
        if plan.explicit or wants_polynomials(strategy):
            return plan
        stays = self._generic or METHODS[plan.method].splits
        change = plan.change or (None if stays else self.to_faster_model)
        there = self.after(change)
        if not (suite := there.fastest_suite()):
            return plan
        return replace(there._completed(strategy, suite), change=change)

    def _for_packing(self, plan: Plan, strategy: Strategy) -> Plan:
        is_open = strategy.coordinates == AUTOMATIC and not plan.own
        if not (is_open and isinstance(plan.suite, Suite) and plan.suite.shape is GENUS_1):
            return plan
        return replace(plan, suite=lanes.SIDE_BY_SIDE, safeguard=plan.safeguard and "complete")

    def fastest_suite(self) -> Suite | None:
        """Returns the suite for products on this model, if any is faster than polynomials."""
        suite = self.basic_plan.suite
        return (
            suite if isinstance(suite, Suite) else self.derived[DERIVED] if self._derives else None
        )

    def _with_shortcut(self, strategy: Strategy) -> Strategy:
        """Fills in the fastest method or coordinates that are special to this curve."""
        is_open = strategy.coordinates == AUTOMATIC and not (self._generic or self._preferred)
        if not is_open or self.field.order().bit_length() < SHORTEST_FOR_SHORTCUTS:
            return strategy
        method, splitter = strategy.method, self.splitters.get("endomorphism")
        if method == AUTOMATIC and splitter and splitter.is_ready():
            return replace(strategy, method="endomorphism")
        if method != AUTOMATIC and (METHODS[method].splits or METHODS[method].is_ladder):
            return strategy
        if self.forms.edwards:
            return replace(strategy, coordinates="extended")
        has_surface = self.model.genus == 2 and self._has(METHODS["ladder"])
        if has_surface and method == AUTOMATIC and not strategy.window:
            return replace(strategy, method="ladder")
        return strategy

    def _change_for(self, strategy: Strategy) -> Change | None:
        if strategy.method in self.splitters:
            return self.splitters[strategy.method].change()
        own = None if isinstance(strategy.coordinates, str) else strategy.coordinates._verified()
        moves = own.shape is not self.shape if own else strategy.method == "ladder"
        return self.forms.to_odd_degree if moves else None

    def _completed(self, strategy: Strategy, automatic: Suite | None = None) -> Plan:
        suite, fallback = automatic or self._coordinates_for(strategy), None
        method = self._method_for(strategy, suite)
        if method.is_ladder:
            fallback = self.quickest_to_start()
        elif method.splits and self.splitting(method.name).images.fourq:
            if strategy.coordinates not in (AUTOMATIC, "extended"):
                raise ValueError("FourQ's endomorphisms need the coordinates 'extended'")
            suite = self.suites["extended"]
        return Plan(
            method=method.name,
            window=strategy.window,
            suite=suite,
            fallback=fallback,
            arithmetic=arithmetic(strategy),
            own=None if isinstance(strategy.coordinates, str) else strategy.coordinates,
        )

    def _ladder_for(self, strategy: Strategy) -> Suite:
        if not (ladder := self._ladder()):
            needed = _NO_LADDER.get(self.genus, " or ".join(_NO_LADDER.values()))
            raise ValueError(f"the method 'ladder' needs {needed}; {shown(self.model)} has none")
        one_of(strategy.coordinates, (AUTOMATIC, ladder.name), "for this ladder, coordinates")
        return ladder

    def _coordinates_for(self, strategy: Strategy) -> Suite | str:
        chosen = strategy.coordinates
        if not isinstance(chosen, str):
            self.coefficients(suite := chosen._verified())
            return suite
        if strategy.method == "ladder":
            return self._ladder_for(strategy)
        if chosen == AUTOMATIC:
            return self.quickest_to_start()
        if chosen in self._own_suites:
            return self._own_suites[chosen]
        one_of(chosen, self.coordinates(), "for this curve, coordinates")
        return self.suites.get(chosen, chosen)

    def quickest_to_start(self) -> Suite | str:
        """Returns the fastest coordinates that need no preparing."""
        model = self.model
        if self.shape not in _FASTEST:
            threshold = context_of(model.field).thresholds.nucomp
            return (
                "nucomp" if model.infinity == "ramified" and model.genus >= threshold else "cantor"
            )
        f = model.working.f
        if (self.shape is GENUS_1 and f[1] in (0, -3)) or (
            self.shape is GENUS_2 and not (f[3] or f[2])
        ):
            return self._own_suites["jacobian"]  # it doubles as fast then, and adds faster
        return self._own_suites[_FASTEST[self.shape]]

    def _method_for(self, strategy: Strategy, coordinates: Suite | str) -> Method:
        if strategy.method != AUTOMATIC:
            candidates = [strategy.method]
        elif strategy.window:
            candidates = [self._preferred or "wnaf"]
        elif isinstance(coordinates, Suite) and coordinates.shape.is_line:
            candidates = ["ladder"]
        elif self._preferred:
            candidates = [self._preferred, "naf"]
        elif isinstance(coordinates, Suite):
            candidates = ["wnaf", "naf"]
        else:
            threshold = context_of(self.model.field).thresholds.wnaf
            candidates = ["wnaf" if self.model.genus >= threshold else "double-base"]

        if isinstance(coordinates, str) or coordinates in SUITES or coordinates.is_derived:
            return METHODS[candidates[0]]
        operations = {formula.operation for formula in coordinates.formulas}
        for name in candidates:
            if not (lacking := METHODS[name].lacking(operations)):
                return METHODS[name]
        raise ValueError(
            f"the method {name!r} needs a formula for the operation {lacking}, and this suite has "
            "none"
        )

    def coefficients(self, suite: Suite) -> Coefficients:
        """Returns the curve's array as a suite reads it. It raises ValueError if the suite does not
        hold."""
        model, forms = self.model, self.forms.of(suite.shape)
        if not forms:
            raise ValueError(
                f"this suite is for curves that can be written as {suite.shape.equation}, and "
                f"{shown(model)} over {shown(model.field)} is not one"
            )
        if suite in SUITES or suite in self.derived.values():
            return forms[0]
        for form in forms:
            if not (unmet := suite.unmet_condition(form, model.field(1))):
                return form
        raise ValueError(
            f"this suite does not hold on {shown(model)} over {shown(model.field)}: {unmet}"
        )

    def coefficients_for(self, plan: Plan) -> Coefficients:
        assert isinstance(plan.suite, Suite)
        return self.after(plan.change).coefficients(plan.suite)

    # ---- Batches, sums and searches ----

    def _add_while_waiting(self, a: bytes, b: bytes) -> bytes:
        if self.has_waited(1):
            self.add = self.kernel(self._adding_plan, "use").add
        return self.basic_kernel.add(a, b)

    @cached_property
    def _adding_plan(self) -> Plan:
        """The plan for additions of divisors, once the wait is over."""
        return self._completed(ANY_STRATEGY, self.affine if self._derives else None)

    def table_kernel(self, bits: int) -> Kernel:
        """Returns the kernel for a table of multiples, whose making takes about so many steps."""
        suite = self.fastest_suite() if self._derives and self.has_waited(bits) else None
        return self.kernel(self._completed(ANY_STRATEGY, suite))

    def in_lockstep(self, plan: Plan, strategy: Strategy) -> Plan | str:
        there = self.after(plan.change)
        affine = (
            there.derived.get(DERIVED_AFFINE)
            if strategy.coordinates == DERIVED_AFFINE
            else there.affine
        )
        if plan.method not in ("binary", "naf", "wnaf"):
            return f"the method {plan.method!r} does not run so"
        if strategy.coordinates not in (AUTOMATIC, "affine", DERIVED_AFFINE):
            return "it runs on affine coordinates, and you chose others"
        if not (affine and isinstance(plan.suite, Suite)):
            return "it needs explicit formulae"
        if plan.suite.shape is not there.shape:
            return "its affine formulae are slower than these"
        if not there._shares_doublings(affine):
            return "this curve has no affine formulae for it"
        return replace(plan, suite=affine, execution="lockstep")

    def _shares_doublings(self, affine: Suite) -> bool:
        """Tells whether a doubling that is cut at its inversion holds on the curve."""
        curve, one = self.coefficients(affine), self.field(1)
        doublings = (d for d in affine.halved if d.operation == "double")
        return any(not (d.assumes and d.unmet_condition(curve, one)) for d in doublings)

    def sum_kernel(self, bits: int, count: int) -> tuple[Kernel, int]:
        """Returns the kernel and the hecc_msm_method for a sum of so many multiples."""
        is_ready = self.has_waited(bits * count)
        shortcuts = is_ready and bits >= self._shortest_scalar
        method = lib.HECC_PIPPENGER if count >= _PIPPENGER_FROM else lib.HECC_STRAUS
        plan = self.plan(ANY_STRATEGY, shortcuts=shortcuts, vector=False)
        if count >= lanes.FEWEST_FOR_BUCKETS:
            plan = self._adding_in_lanes() or plan
        elif is_ready and lanes.pay_in_a_sum(self.field, self.genus, count):
            strategy = _BY_DIGITS if plan.method == "ladder" else ANY_STRATEGY  # it cannot add
            by_digits = self.plan(strategy, shortcuts=shortcuts, vector=False)
            if isinstance(found := self.in_lanes(by_digits, ANY_STRATEGY), Plan):
                plan, method = found, lib.HECC_STRAUS
        return self.kernel(plan), method

    def search_kernel(self, additions: int) -> Kernel:
        """Returns the kernel for a search that makes about so many additions."""
        plan = self._adding_in_lanes() if additions >= lanes.FEWEST_ADDITIONS else None
        is_ready = self._derives and self.shape is not SEXTIC and self.has_waited(additions)
        return self.kernel(plan or (self._adding_plan if is_ready else self.basic_plan), "use")

    def _adding_in_lanes(self) -> Plan | None:
        if not lanes.adds_in_lanes(self.model):
            return None
        return replace(self._adding_plan, execution="additions in lanes", lanes=lanes.BACKEND)

    # ---- From a plan to its kernel ----

    def working_suites(self, plan: Plan) -> dict[str, SuiteOverField]:
        """Returns the suites that do the work of a plan, by their names in `Suites`."""
        if isinstance(suite := plan.suite, str):
            return {}
        suites = {"line" if suite.shape.is_line else "coordinates": suite}
        if plan.safeguard == "complete ending":
            suites["complete"] = suites_of(GENUS_1)["complete"]
        there = self.after(plan.change)
        has_core_affine = "affine" in there._own_suites  # which the core takes by itself
        needs_affine = METHODS[plan.method].splits or not (suite.system.scales and has_core_affine)
        if needs_affine and not plan.fallback and there.affine:
            suites["affine"] = there.affine  # for its tables and its batches
        return {role: SuiteOverField(s, self.field, plan.arithmetic) for role, s in suites.items()}

    def _fewest_pairs(self, plan: Plan) -> int:
        """Returns how many affine additions must share an inversion to beat mixed ones.

        A user's formulae are never replaced so.
        """
        if plan.own or not isinstance(plan.fallback or plan.suite, Suite):
            return 0
        inverts_quickly = self.field.degree() > 1 and self.field.characteristic() != 2
        return _FEWEST_PAIRS_IN_AN_EXTENSION if inverts_quickly else _FEWEST_PAIRS

    def _new_kernel(self, plan: Plan, purpose: Purpose) -> Kernel:
        there = self.after(plan.change)

        def helper(suite: Suite, curve: Coefficients, lanes_of: Plan | None = None) -> Formulas:
            over_field = SuiteOverField(suite, self.field, plan.arithmetic)
            return formulas_for(over_field, curve, "use", lanes_of)

        adds_in_lanes = plan.execution == "additions in lanes"
        formulas = {
            role: formulas_for(
                request,
                there.coefficients(request.suite),
                "use" if purpose == "compile" and role in ("affine", "complete") else purpose,
                None if role == "affine" or adds_in_lanes else plan,
            )
            for role, request in self.working_suites(plan).items()
        }
        if isinstance(plan.fallback, Suite):
            formulas["coordinates"] = helper(plan.fallback, there.coefficients(plan.fallback))
        if adds_in_lanes and there.shape:
            affine = suites_of(there.shape).get("affine") or there.derived[DERIVED_AFFINE]
            formulas["affine"] = helper(affine, there.coefficients(affine), plan)
        splitting = self.splitting(plan.method) if METHODS[plan.method].splits else None
        if splitting and splitting.images.fourq:
            formulas["maps"] = helper(suites_of(FOURQ)["maps"], splitting.images.fourq)
        return Kernel(
            there.model.working,
            plan.arithmetic,
            Suites(**formulas),
            recoding=recoding_of(plan),
            nucomp="nucomp" in (plan.suite, plan.fallback),
            lockstep=plan.execution == "lockstep",
            foreign=isinstance(plan.suite, Suite)
            and not plan.fallback
            and plan.suite.shape is not there.shape,
            fewest_pairs=self._fewest_pairs(plan),
            splitting=splitting,
            detour=self.detour(plan.change) if plan.change else None,
        )
