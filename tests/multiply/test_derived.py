"""Derived formulae, against the reference."""

from itertools import product

import pytest
import sympy

from hecc import GF, HyperellipticCurve
from hecc._runtime.native import LIMB_BYTES
from hecc.compiler.interpreter import code_of
from hecc.models.hyperelliptic import derived
from hecc.multiply import lanes, programs
from hecc.multiply.insides import element_of, kernel_of
from support.curves import any_oracle, curve_of_kind, form, same

COORDINATES = ("derived", "derived-affine")


def kinds(*degrees):
    return [(d, at) for d in degrees for at in ([None] if d % 2 else ["split", "inert"])]


def jacobian(field, kind, rng, **wishes):
    while True:
        J = curve_of_kind(field, kind[0], rng, kind[1], **wishes).jacobian()
        model = J._model
        if max(model.f.degree(), 2 * model.h.degree()) == kind[0]:  # as the reference needs it
            return J


def formulae_of(J):
    """Each formula on stored divisors, as the core runs it. A failure gives None."""
    curve, context = J._model.working.coefficients, kernel_of(J).context

    def programs_of(name):
        return {
            d.operation: programs.Interpreted(
                code_of(d.program, curve, J.base_ring()), J.base_ring(), context
            )
            for d in J._planner.derived[name].compiled
        }

    affine, weighted = programs_of("derived-affine"), programs_of("derived")

    def left(P):
        if P is None:
            return None
        inverse = context.encode(
            [int(1 / J.base_ring().from_integer(*context.decode(weighted["denominator"](P))))]
        )
        return weighted["leave"](P, inverse)

    def entered(a):
        return weighted["enter"](a)

    return {
        "add": affine["add"],
        "weighted add": lambda a, b: left(weighted["add"](entered(a), entered(b))),
        "mixed add": lambda a, b: left(weighted["mixed-add"](entered(a), b)),
        "double": affine["double"],
        "weighted double": lambda a: left(weighted["double"](entered(a))),
    }


def another_pair(J, divisor, rng):
    """The elements of a random pair in the pencil of a divisor."""
    (u, v, _), working = kernel_of(J).to_mumford(divisor), J._model.working
    v += u * J.base_ring().random_element(rng)
    u = ((working.f - v * (v + working.h)) // u).monic()
    parts = u, (-v - working.h) % u
    return kernel_of(J).context.encode([int(a[i]) for a in parts for i in range(u.degree())])


TINY = [
    *product([GF(11), GF(3, 2), GF(2, 3)], kinds(3, 4)),
    *product([GF(7), GF(5), GF(2, 2)], kinds(5, 6)),  # 5 divides 2g + 1
]
TINY += [
    pytest.param(*case, marks=pytest.mark.slow)
    for case in [*product([GF(5), GF(2, 2)], kinds(7, 8)), *product([GF(3)], kinds(9, 10))]
]


@pytest.mark.parametrize(("field", "kind"), TINY, ids=str)
def test_the_guards_catch_every_exceptional_pair_of_a_tiny_group(field, kind, rng):
    """So a formula is right, or says that it has failed. Both must happen."""
    size = field.order() ** ((kind[0] - 1) // 2)
    J = next(
        J
        for J in iter(lambda: jacobian(field, kind, rng), 0)
        if 0.7 * size <= J.order() <= size + 1
    )
    group, kernel, formulae = any_oracle(J), kernel_of(J), formulae_of(J)
    tag = J._model.working.generic_tag.to_bytes(LIMB_BYTES, "little")
    forms = {D: form(D) for D in J}
    outcomes = {name: set() for name in formulae}
    for D, E in product(forms, repeat=2):
        total = D + E
        assert same(group, forms[total], group.add(forms[D], forms[E]))
        a, b = D._divisor, E._divisor
        if not (a.startswith(tag) and b.startswith(tag)):
            continue
        if J._model.has_pencils:  # two canonical pairs share a point, and would always fail
            b = tag + another_pair(J, b, rng)
        for name, formula in formulae.items():
            if "double" in name and D != E:
                continue
            got = formula(*[x[LIMB_BYTES:] for x in ((a,) if "double" in name else (a, b))])
            outcomes[name].add(got is not None)
            if got:
                assert element_of(J, kernel.from_mumford(*kernel.to_mumford(tag + got))) == total
    assert any(True in seen for seen in outcomes.values())
    assert False in outcomes["add"] & outcomes["weighted add"] & outcomes["mixed add"]


EDGES = [2**31 - 1, 2**63 - 25, 2**64 - 59, 2**64 + 13, 2**127 - 1, 2**128 - 159, 2**192 - 237]
FIELDS = [*map(GF, EDGES), GF(2, 64), GF(2, 65), GF(2**64 - 59, 2), GF(3, 7)]


@pytest.mark.parametrize("kind", kinds(*range(3, 19)), ids=str)
def test_products_on_random_curves_at_the_edges_of_limbs(kind, rng):
    for field in rng.sample(FIELDS, 4 if kind[0] < 9 else 1):
        J = jacobian(field, kind, rng)
        D, k, group = J.random_element(rng), rng.getrandbits(12) | 0x901, any_oracle(J)
        expected = group.mul(k, form(D))
        for coordinates in COORDINATES:
            assert same(group, form(D.mul(k, coordinates=coordinates)), expected), field


@pytest.mark.parametrize("h", [[1], [0, 1], [0, 0, 1], [1, 1, 0, 1]], ids=str)
@pytest.mark.parametrize("genus", [3, 4, 5])
def test_a_short_h_does_not_make_every_doubling_fail(genus, h, rng):
    field = GF(2, 31)
    f = [*(field.random_element(rng) for _ in range(2 * genus + 1)), 1]
    J = HyperellipticCurve(f, h, field=field).jacobian()
    D, formulae = J.random_element(rng), formulae_of(J)
    for name in ("double", "weighted double"):
        assert formulae[name](D._divisor[LIMB_BYTES:]) == (D + D)._divisor[LIMB_BYTES:]
    assert form(D + D) == any_oracle(J).mul(2, form(D))


def slowly(k, D):
    return D.mul(k, method="binary", coordinates="cantor")


@pytest.mark.parametrize("weierstrass", [False, True])
@pytest.mark.parametrize("kind", kinds(4, 6, 8, 9, 10), ids=str)
def test_every_loop_runs_formulae_by_default(kind, weierstrass, rng, monkeypatch):
    J = jacobian(GF(2**31 - 1), kind, rng, weierstrass=weierstrass)
    plan = J.explain()
    assert plan.explicit
    assert ("odd degree" in str(plan)) == (kind[0] == 4 or (weierstrass and kind[0] % 2 == 0))
    Ds = [J.random_element(rng) for _ in range(12)]
    x = next(x for x in range(99) if J.curve().lift_x(x, all=True))
    Ds += [J.zero(), -Ds[0], *([] if kind[1] == "inert" else [J.lift_u([-x, 1])])]
    ks = [rng.randrange(-(2**40), 2**40) for _ in Ds]
    products = [*map(slowly, ks, Ds)]
    assert [k * D for k, D in zip(ks, Ds, strict=True)] == products
    assert J.msm(ks, Ds) == sum(products)
    assert ks[0] * Ds[0].precompute(16) == products[0]
    for method in ("binary", "naf", "double-base"):
        assert Ds[0].mul(ks[0], method=method, coordinates="derived") == products[0]
    monkeypatch.setattr(lanes, "BACKEND", None)
    assert J.explain(60, threads=1).execution == "lockstep" or plan.coordinates == "extended"
    assert J.mul_many(ks * 4, Ds * 4, threads=1) == products * 4
    monkeypatch.setattr(lanes, "BACKEND", "emulator")
    assert J.explain(len(Ds)).execution == "lanes"
    assert J.mul_many(ks, Ds) == products
    assert J.msm(ks * 40, Ds * 40) == 40 * sum(products)


@pytest.mark.parametrize("backend", [None, "emulator"])
@pytest.mark.parametrize("kind", kinds(8, 9), ids=str)
def test_searches_run_formulae(kind, backend, rng, monkeypatch):
    monkeypatch.setattr(lanes, "BACKEND", backend)
    monkeypatch.setattr(lanes, "FEWEST_ADDITIONS", 1)
    J = jacobian(GF(2**31 - 1), kind, rng, weierstrass=False)
    J.explain()
    D, k = J.random_element(rng), rng.getrandbits(20)
    assert (k * D).log(D, bounds=(0, 2**20)) == k
    assert any(plan.coordinates == "derived-affine" for plan, _ in J._planner._kernels)


def test_a_new_group_derives_nothing_until_that_pays(rng, monkeypatch):
    made, honest = [], programs.interpreted_suite
    monkeypatch.setattr(programs, "interpreted_suite", lambda *a: made.append(a) or honest(*a))
    J = jacobian(GF(2**31 - 1), (9, None), rng)
    D, E = J.random_element(rng), J.random_element(rng)
    first, total = D + E, 12345 * D
    assert not made
    while not made:
        total += E
    assert J._planner.add != J._planner._add_while_waiting
    assert (D + E, total - slowly(12345, D) - E) == (first, total - 12345 * D - E)


def test_polynomials_stay_where_they_win_or_are_asked_for(rng):
    assert "too often" in str(jacobian(GF(5), (9, None), rng).explain())
    assert "up to genus 8" in str(jacobian(GF(1009), (19, None), rng).explain())
    J = jacobian(GF(1009), (9, None), rng)
    assert J.explain().coordinates == "derived"
    assert not J.explain(xgcd="euclid").explicit
    assert jacobian(GF(1009), (7, None), rng).explain().coordinates == "jacobian"


@pytest.mark.parametrize("degree", [5, 7, 9])
def test_zero_coefficients_make_the_formulae_cheaper(degree, rng):
    field = GF(sympy.nextprime(2**40))
    sparse = HyperellipticCurve([3, *[0] * (degree - 1), 1], field=field).jacobian()
    dense = jacobian(field, (degree, None), rng)

    def products(J, coordinates):
        plan = J.explain(method="wnaf", coordinates=coordinates)
        curve = J._planner.coefficients_for(plan)
        cost = [d for d in plan.suite.formulas if d.operation == "double" and d.holds_on(curve)][
            -1
        ].cost
        return cost.M + cost.S + cost.D

    for coordinates in ("automatic", derived.DERIVED):
        assert products(sparse, coordinates) < products(dense, coordinates)
    D = sparse.random_element(rng)
    assert form(D.mul(999, method="wnaf")) == any_oracle(sparse).mul(999, form(D))
