"""Batches, sums and single multiplications in the lanes give what the reference gives."""

import operator
from itertools import accumulate, product

import pytest
import sympy

from hecc import (
    GF,
    EdwardsCurve,
    EllipticCurve,
    KummerSurface,
    Poly,
    SigningKey,
    Strategy,
    formulas,
    named_curve,
)
from hecc._runtime.native import ffi, lib
from hecc.models.hyperelliptic.encoding import field_bytes
from hecc.multiply import batches, lanes
from hecc.multiply.insides import pair_of
from hecc.reference import Jacobian
from support.curves import disguised, integers, oracle, oracle_field, pair, random_jacobian

pytestmark = pytest.mark.usefixtures("backend")
SCALAR = Strategy(backend="portable")


def awkward_terms(group, count, bits, rng):
    """With zeros, repeats, opposites, and scalars of all lengths and signs."""
    elements = [group.random_element(rng) for _ in range(min(count, 12))]
    elements += [group.zero(), -elements[0]]
    scalars = [0, 1, -1, 2, 2**bits, 2**bits - 1, *(rng.getrandbits(n) for n in range(3, bits, 7))]
    return [rng.choice(scalars) * rng.choice([1, -1]) for _ in range(count)], rng.choices(
        elements, k=count
    )


def as_pair(point):
    return tuple(map(integers, pair_of(point)))


def one_by_one(ks, Ds):
    return [D.mul(k, SCALAR) for k, D in zip(ks, Ds, strict=True)]


@pytest.mark.parametrize(
    ("genus", "bits"), [(1, 20), (1, 52), (1, 256), (1, 521), (2, 61), (2, 256), (3, 85), (3, 170)]
)
def test_against_the_reference(genus, bits, rng):
    J = random_jacobian(sympy.prevprime(2**bits), genus, rng)
    ks, Ds = awkward_terms(J, 10, 24, rng)
    expected = [oracle(J).mul(k, pair(D)) for k, D in zip(ks, Ds, strict=True)]
    assert [*map(pair, J.mul_many(ks, Ds, backend="ifma"))] == expected
    assert pair(Ds[0].mul(-77, backend="ifma")) == oracle(J).mul(-77, pair(Ds[0]))


@pytest.mark.parametrize("genus", [1, 2, 3])
def test_every_coordinate_system_and_every_length_of_batch(genus, rng):
    J = random_jacobian(2**61 - 1, genus, rng)
    ks, Ds = awkward_terms(J, 140, 40, rng)
    expected = one_by_one(ks, Ds)
    for name in J._planner.suites:
        for count in (0, 1, rng.randrange(2, 32), 33, 140)[: 5 if name == "affine" else 4]:
            got = J.mul_many(ks[:count], Ds[:count], 1, coordinates=name, backend="ifma")
            assert got == expected[:count]
    for window in (1, 2, 8):
        assert J.mul_many(ks[:9], Ds[:9], window=window, backend="ifma") == expected[:9]


@pytest.mark.parametrize(("p", "genus"), [(5, 1), (7, 1), (13, 1), (3, 2), (7, 2), (3, 3)])
def test_exhaustive_tiny_groups(p, genus, rng):
    J = random_jacobian(p, genus, rng)
    terms = [(k, D) for D in J for k in range(min(J.order(), 12) + 1)]
    ks, Ds = zip(*terms, strict=True)
    assert J.mul_many(ks, Ds, backend="ifma") == [sum([D] * k, J.zero()) for k, D in terms]


NAMED = [
    ("edwards25519", {}),
    ("Curve448", {"method": "ladder"}),
    ("secp256k1", {}),
    ("P-256", {}),
    ("P-521", {}),
    ("Gaudry-Schost", {}),
    ("Gaudry-Schost", {"method": "fixed-window"}),
]


@pytest.mark.parametrize(("name", "choices"), NAMED)
def test_special_curves(name, choices, rng):
    S = named_curve(name)
    n, G = S.order(), S.generator()
    ks = [0, 1, n - 1, n, n + 1, -n - 2, rng.randrange(n), rng.getrandbits(600)]
    Ds = [G] * len(ks) + [S.group.zero(), n * S.group.random_element(rng)]
    ks += [5, 3]
    expected = one_by_one(ks, Ds)
    assert S.group.mul_many(ks, Ds, backend="ifma", **choices) == expected
    assert [D.mul(k, backend="ifma", **choices) for k, D in zip(ks, Ds, strict=True)] == expected


@pytest.mark.parametrize(("name", "choices"), NAMED)
@pytest.mark.parametrize("packed", [False, True])
def test_the_lanes_do_the_work_themselves(name, choices, packed, rng):
    """With a wrong constant in their programs, no product may stay right."""
    S = named_curve(name)
    planner, strategy = S.group._planner, Strategy(backend="ifma", **choices)
    plan = planner.plan(strategy, 1 if packed else 4)
    kernel, ks = planner._new_kernel(plan, "use"), [rng.getrandbits(n) | 3 for n in (40, 99, 250)]
    ks.append(ks[0] + 1)
    Ds = [S.generator()._divisor] * len(ks)
    right = kernel.multiply_many(ks, Ds)
    working = next(
        f
        for f in kernel._arrays
        if getattr(f, "suite", None) and (f.lanes.handle or f.packed.handle)
    )
    if working.packed.handle:
        for program in working.packed.handle.programs:
            for i in range(program.count):
                ffi.cast("hecc_packed_level *", program.levels)[i].multiple[1] += 1
    else:
        ffi.cast("hecc_limb *", working.lanes.handle.programs[lib.HECC_LANE_IMPORT].stages.offsets)[
            0
        ] = 1
    assert not any(map(operator.eq, kernel.multiply_many(ks, Ds), right))


def test_a_model_of_even_degree_and_an_endomorphism_in_genus_2(rng):
    field = GF(2**61 - 1)
    for f in ([3, 1, 4, 1, 0, 1], [7, 0, 0, 0, 0, 1]):
        J = disguised(Poly(f, field), 2, rng).jacobian()
        ks, Ds = awkward_terms(J, 20, 122, rng)
        assert J.mul_many(ks, Ds, backend="ifma") == one_by_one(ks, Ds)


@formulas.formula(genus=1, coordinates="projective", operation="double")
def double(P, curve):
    X, Y, Z = P
    w, s = curve.a4 * Z**2 + 3 * X**2, Y * Z
    B = X * Y * s
    h = w**2 - 8 * B
    return 2 * h * s, w * (4 * B - h) - 8 * Y**2 * s**2, 8 * s**3


@formulas.formula(genus=1, coordinates="projective", operation="mixed-add")
def mixed_add(P, Q, curve):
    (X, Y, Z), (x, y) = P, Q
    u, v = y * Z - Y, x * Z - X
    A = u**2 * Z - v**3 - 2 * v**2 * X
    return v * A, u * (v**2 * X - A) - v**3 * Y, v**3 * Z


def test_a_users_suite(rng):
    E, suite = EllipticCurve(GF(2**61 - 1), [2, 3]), formulas.Suite([double, mixed_add])
    ks, Ps = awkward_terms(E, 40, 61, rng)
    assert E.mul_many(ks, Ps, coordinates=suite, backend="ifma") == one_by_one(ks, Ps)


@pytest.mark.parametrize("count", [64, 150, 600])
@pytest.mark.parametrize("kind", ["weierstrass", "edwards", "glv", "kummer"])
def test_sums(kind, count, rng):
    field = GF(2**89 - 1)
    group = {
        "weierstrass": lambda: EllipticCurve(field, [2, 3]),
        "edwards": lambda: EdwardsCurve(field, 1, 5),
        "glv": lambda: EllipticCurve(field, [0, 3]),
        "kummer": lambda: KummerSurface(GF(2**127 - 1), (11, -22, -19, -3)).jacobian(),
    }[kind]()
    group._planner.stop_waiting()
    ks, Ds = awkward_terms(group, count, 89, rng)
    spread = [*accumulate([group.random_element(rng)] * count, lambda D, step: 7 * D + step)]
    for elements in (Ds, spread):
        assert group.msm(ks, elements) == sum(one_by_one(ks, elements), group.zero())
    assert any(plan.lanes for plan, _ in group._planner._kernels)


@pytest.mark.parametrize("name", ["Gaudry-Schost", "Curve25519", "P-192"])
@pytest.mark.parametrize(
    "choices", [{"backend": "ifma"}, {}, {"backend": "portable", "reduction": "eager"}]
)
def test_lines_and_surfaces(name, choices, rng):
    S = named_curve(name)
    K, (ks, Ds) = S.group.kummer(), awkward_terms(S.group, 35, 40, rng)
    ks, Ds = [*ks, S.order(), 3], [*Ds, S.generator(), S.order() * S.group.random_element(rng)]
    assert K.mul_many(ks, map(K, Ds), **choices) == [*map(K, one_by_one(ks, Ds))]


@pytest.mark.parametrize("p", [2**127 - 1, 2**128 - 159, 2**65 + 131])
def test_a_much_used_surface_goes_across_the_lanes(p, rng):
    K = next(
        filter(
            operator.attrgetter("_jacobian"),
            (KummerSurface(GF(p), (11, -22, -19, -d)) for d in (3, 4, 5, 6, 7)),
        )
    )
    D, before = K.jacobian().random_element(rng), K._planner.default_kernel(64)
    k = rng.getrandbits(5000)  # more bits than the ladder takes between two polls
    assert K.explain().execution == "across lanes"
    for scalar in (k, 0, 1, 2, 2**64):
        assert scalar * K(D) == K(D.mul(scalar, SCALAR, method="wnaf"))
    assert K._planner.default_kernel(64) is not before


@pytest.mark.parametrize("p", [5, 7, 11, 13, 2**128 - 159, 2**255 - 19, 2**384 - 317])
def test_one_short_point_across_the_lanes(p, rng):
    """Points of order 2 make the complete formulae fail, and zero has no affine form."""
    for a, b in [(-1, 0), (-3, 3), (0, -1), (p // 3, p // 2)]:
        if (4 * a**3 + 27 * b**2) % p == 0:
            continue
        E = EllipticCurve(GF(p), [a, b])
        assert E.explain(backend="ifma").execution == "across lanes"
        reference = Jacobian(oracle_field(GF(p)), [b % p, a % p, 0, 1], [])
        points = [*E] if p < 20 else [E.random_element(rng), E(1, 0) if a == -1 else E(0)]
        for P, k in product(points, [*range(-1, 8), rng.getrandbits(70)]):
            found = P.mul(k, backend="ifma", coordinates="modified-projective", method="wnaf")
            assert as_pair(found) == reference.mul(k, as_pair(P))


@pytest.mark.parametrize(
    ("name", "method"),
    [("P-384", "fixed-window"), ("secp256k1", "endomorphism"), ("edwards25519", "fixed-window")],
)
def test_secret_windows_across_the_lanes(name, method, rng):
    S, choices = named_curve(name), {"backend": "ifma", "method": method}
    assert S.explain(constant_time=True, **choices).execution == "across lanes"
    n, P = S.order(), 3 * S.generator()
    for k in (0, 1, 2, 3, 32, n - 2, n - 1, n // 2, rng.randrange(n)):
        assert S.mul_secret(k, P, **choices) == P.mul(k, SCALAR)


def test_a_new_group_packs_only_after_many_products():
    P = EllipticCurve(GF(2**383 - 187), [-3, 12345]).random_element()
    planner = P.parent()._planner
    for count, has_packed in ((20, False), (2000, True)):
        for _ in range(count):
            planner.default_kernel(383)
        assert any(plan.lanes for plan, _ in planner._kernels) == has_packed


@pytest.mark.parametrize("name", ["Gaudry-Schost", "Curve25519", "Curve448", "P-384", "P-521"])
def test_key_exchange(name):
    own, other = (SigningKey.generate(name) for _ in range(2))
    expected = int.from_bytes(own.to_bytes()) * other.verifying_key.element
    assert own.subgroup.explain(constant_time=True, backend="ifma").execution == "across lanes"
    shared = own.exchange(other.verifying_key, backend="ifma")
    assert (
        own.subgroup.mul_secret(
            int.from_bytes(own.to_bytes()), other.verifying_key.element, backend="ifma"
        )
        == expected
    )
    u = pair_of(expected)[0]
    assert shared == field_bytes(u.base_ring(), u.list()[:-1] if u.degree() == 2 else [-u[0]])


@pytest.mark.parametrize(
    ("make", "choices", "reason"),
    [
        (lambda rng: random_jacobian(GF(1009, 2), 1, rng), {}, "prime field of odd order"),
        (lambda rng: random_jacobian(GF(2, 1), 1, rng), {}, "prime field of odd order"),
        (lambda rng: random_jacobian(1009, 9, rng), {}, "got genus 9"),
        (lambda rng: random_jacobian(2**607 - 1, 1, rng), {}, "at most 521 bits; got 607"),
        (lambda rng: random_jacobian(sympy.nextprime(2**256), 3, rng), {}, "at most 256 bits"),
        (lambda rng: random_jacobian(1009, 2, rng), {"coordinates": "cantor"}, "explicit formulae"),
        (lambda rng: random_jacobian(1009, 2, rng), {"reduction": "eager"}, "leave out reduction"),
        (lambda rng: random_jacobian(1009, 2, rng), {"method": "wnaf"}, "the same steps"),
    ],
)
def test_a_refusal_names_its_cause(make, choices, reason, rng):
    J = make(rng)
    with pytest.raises(ValueError, match=reason):
        J.mul_many([3], [J.zero()], backend="ifma", **choices)


def test_without_the_instructions(monkeypatch):
    monkeypatch.setattr(lanes, "BACKEND", None)
    P = EllipticCurve(GF(2**61 - 1), [2, 3]).random_element()
    with pytest.raises(ValueError, match="AVX-512 IFMA"):
        P.mul(5, backend="ifma")
    assert P.parent().mul_many([2**60] * 2000, [P] * 2000) == [2**60 * P] * 2000


def test_a_batch_is_done_in_pieces(monkeypatch, rng):
    monkeypatch.setattr(batches.pieces, "__defaults__", (50,))
    monkeypatch.setattr("hecc.multiply.group._SUM_BYTES", 10_000)
    E = EllipticCurve(GF(2**61 - 1), [2, 3])
    ks, Ps = awkward_terms(E, 170, 300, rng)
    expected, K = one_by_one(ks, Ps), E.kummer()
    assert E.mul_many(ks, Ps, 3, backend="ifma") == expected
    assert K.mul_many(ks, map(K, Ps), 3, backend="ifma") == [*map(K, expected)]
    assert E.msm(ks, Ps) == sum(expected)


def test_a_users_addition_that_needs_a_normalised_operand(rng):
    built_in = {f.name: f for f in formulas.catalog()}
    add = built_in["edwards-extended-add"]
    mixed = formulas.formula(coordinates=add.system, operation="add", assume="Z2 = 1")(add)
    suite = formulas.Suite([built_in["edwards-extended-double"], mixed])
    E = EdwardsCurve(GF(2**61 - 1), 1, 7)
    ks, Ps = awkward_terms(E, 40, 61, rng)
    assert E.mul_many(ks, Ps, coordinates=suite, backend="ifma") == one_by_one(ks, Ps)
    S, k = named_curve("edwards25519"), rng.getrandbits(250)
    assert S.mul_secret(k, coordinates=suite) == S.generator().mul(k, SCALAR)
