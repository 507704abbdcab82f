"""Models of even degree that work on another model of their curve."""

from itertools import product

import pytest
import sympy

from hecc import GF, HyperellipticCurve, SigningKey, Subgroup
from hecc.models.hyperelliptic.changes import change_to_split, changes_to_odd_degree
from hecc.multiply.insides import divisor_of, element_of, planner_of
from hecc.multiply.specialising import is_shipped_inlined
from support.curves import any_oracle, curve_of_kind, form, same
from support.subgroups import largest_subgroup

INFINITIES = ("split", "inert")


def with_change(field, degree, infinity, steps, rng):
    """Returns a Jacobian, and a change whose targets have those kinds of infinity."""
    while True:
        J = curve_of_kind(field, degree, rng, infinity).jacobian()
        model = J._model
        changes = [*changes_to_odd_degree(model), model.has_pencils and change_to_split(model)]
        for change in reversed([*filter(None, changes)]):
            if [step.target.infinity for step in change.steps] == steps:
                return J, change


TINY = [
    *product([GF(13), GF(3, 2), GF(2, 4)], [4], INFINITIES, [["ramified"]]),
    *product([GF(13), GF(3, 2), GF(2, 4)], [4], ["inert"], [["split", "ramified"]]),
    *product([GF(7), GF(2, 3)], [6], INFINITIES, [["ramified"]]),
    *product([GF(5), GF(2, 2)], [5, 7], ["ramified"], [["ramified"]]),
    *product([GF(5), GF(2, 2)], [8], INFINITIES, [["ramified"]]),
    *product([GF(5), GF(2, 2)], [8], ["inert"], [["split"]]),
]


@pytest.mark.parametrize(("field", "degree", "infinity", "steps"), TINY, ids=str)
def test_a_change_is_an_isomorphism_of_tiny_groups(field, degree, infinity, steps, rng):
    """Some divisors take the programs and the others take polynomials, so both must agree."""
    J, change = with_change(field, degree, infinity, steps, rng)
    detour, away = planner_of(J).detour(change), planner_of(J).after(change).basic_kernel
    images = {D: detour.there(divisor_of(D)) for D in J}
    assert all(element_of(J, detour.back(image)) == D for D, image in images.items())
    for D, E in product(images, J.gens()):
        assert away.add(images[D], images[E]) == images[D + E]


@pytest.mark.parametrize("field", [GF(2**61 - 1), GF(2**89 - 1), GF(2, 67)], ids=str)
@pytest.mark.parametrize("degree", [4, 6, 8])
@pytest.mark.parametrize("infinity", INFINITIES)
def test_products_on_another_model_agree_with_the_reference(field, degree, infinity, rng):
    J, _ = with_change(field, degree, infinity, ["ramified"], rng)
    assert "odd degree" in str(J.explain())
    D, k, group = J.random_element(rng), rng.getrandbits(40), any_oracle(J)
    assert same(group, form(k * D), group.mul(k, form(D)))


def test_an_inert_model_of_genus_3_takes_the_compiled_formulae_of_a_split_one(rng):
    J = curve_of_kind(GF(2**61 - 1), 8, rng, "inert", weierstrass=False).jacobian()
    plan = J.explain()
    assert "a split model" in str(plan)
    assert "a split model" in str(J.explain(constant_time=True))
    assert is_shipped_inlined(plan.suite, J.base_ring())
    D, k, group = J.random_element(rng), rng.getrandbits(40), any_oracle(J)
    assert same(group, form(k * D), group.mul(k, form(D)))


@pytest.mark.filterwarnings("ignore:.*bits of security")
@pytest.mark.parametrize("infinity", INFINITIES)
def test_keys_on_a_quartic_with_no_weierstrass_point(infinity, rng):
    curves = iter(lambda: curve_of_kind(GF(2**40 - 87), 4, rng, infinity, weierstrass=False), 0)
    subgroups = (largest_subgroup(C.jacobian(), rng) for C in curves)
    S = next(S for S in subgroups if S.order() > 2**24)
    assert "odd degree" in str(S.explain(constant_time=True))
    group, k = any_oracle(S.group), rng.randrange(S.order())
    assert same(group, form(S.mul_secret(k)), group.mul(k, form(S.generator())))
    ours, theirs = SigningKey.generate(S), SigningKey.generate(S)
    assert ours.exchange(theirs.verifying_key) == theirs.exchange(ours.verifying_key)


def test_a_quartic_takes_the_endomorphism_of_its_cubic(rng):
    J = HyperellipticCurve("x^4 + 5", field=GF(2**64 - 59)).jacobian()  # j = 1728
    assert not J._model.f.roots()
    assert J.explain().method == "endomorphism"
    D, k, group = J.random_element(rng), rng.getrandbits(64), any_oracle(J)
    assert same(group, form(k * D), group.mul(k, form(D)))


@pytest.mark.filterwarnings("ignore:.*bits of security")
def test_a_secret_product_that_no_formula_gives(rng):
    """The class of inf- less inf+ has no affine point, so the way back from the cubic fails."""
    while True:
        C = curve_of_kind(GF(2**31 - 1), 4, rng, "split", weierstrass=True)
        target = C.jacobian()(*C.points_at_infinity())
        if sympy.isprime(order := target.order()) and order > 2**24:
            break
    k = rng.randrange(order)
    S = Subgroup(pow(k, -1, order) * target, order)
    assert (S.mul_secret(k), S.mul_secret(-k)) == (target, -target)
