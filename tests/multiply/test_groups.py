"""The public interface of curves, groups and elements."""

import copy
import dataclasses
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import gmpy2
import numpy
import pytest
import sympy
from cryptography.hazmat.primitives.asymmetric import ec

from hecc import GF, EllipticCurve, HyperellipticCurve, Jacobian, Strategy, polygen
from hecc._runtime.native import BACKENDS
from support.curves import oracle, pair, random_jacobian

F = GF(101)
x = polygen(F)
C = HyperellipticCurve(x**5 + 3 * x + 1)
J = C.jacobian()
D = J(x, 1)
E = EllipticCurve(GF(23), [1, 1])
P = E(9, 7)


def test_p256_agrees_with_openssl(rng):
    p = 2**256 - 2**224 + 2**192 + 2**96 - 1

    def public(k):
        numbers = ec.derive_private_key(k, ec.SECP256R1()).public_key().public_numbers()
        return numbers.x, numbers.y

    gx, gy = public(1)
    curve = EllipticCurve(GF(p), [-3, gy * gy - gx**3 + 3 * gx])
    for strategy in curve.strategies():
        k = rng.getrandbits(255)
        assert curve(gx, gy).mul(k, strategy).xy() == public(k)


@pytest.mark.parametrize("genus", [1, 2, 3, 4])
@pytest.mark.parametrize("limbs", [1, 2, 3, 4, 5, 9, 10])
def test_primes_that_fill_their_limbs(genus, limbs, rng):
    group = random_jacobian(int(gmpy2.prev_prime(2 ** (64 * limbs))), genus, rng)
    element, k = group.random_element(rng), rng.getrandbits(24)
    product = k * element
    assert pair(product) == oracle(group).mul(k, pair(element))
    assert {element.mul(k, strategy) for strategy in group.strategies()} == {product}


@pytest.mark.parametrize("window", [None, *range(1, 9)])
def test_every_window_on_awkward_scalars(window, rng):
    """P has order 28, so each product is known from k mod 28."""
    multiples = [sum([P] * i, E.zero()) for i in range(28)]
    scalars = [*range(-40, 600), *(2**n + d for n in range(60, 200) for d in (-1, 0, 1))]
    scalars += [(2**64 - 1) << shift | 1 for shift in range(130)]
    scalars += [rng.getrandbits(3000) for _ in range(5)]
    for k in scalars:
        assert P.mul(k, window=window) == multiples[k % 28], k


@pytest.mark.parametrize("a4", [0, -3])
@pytest.mark.parametrize("p", [13, 2**127 - 1, 2**521 - 1])
def test_the_doublings_for_special_a4(a4, p, rng):
    group = HyperellipticCurve([5, a4, 0, 1], field=GF(p)).jacobian()
    for _ in range(4):
        element, k = group.random_element(rng), rng.getrandbits(30)
        (product,) = {element.mul(k, strategy) for strategy in group.strategies()}
        assert pair(product) == oracle(group).mul(k, pair(element))


@pytest.mark.parametrize("p", [2**61 - 1, 2**255 - 19, 2**607 - 1])
def test_the_finer_choices(p, rng):
    group = random_jacobian(p, 2, rng)
    element, k = group.random_element(rng), rng.getrandbits(40)
    choices = [{"limb_product": name} for name in ("operand-scanning", "comba", "karatsuba")]
    choices += [{"inversion": name} for name in ("binary-gcd", "kaliski")]
    for choice in choices:
        for coordinates in ("affine", "jacobian", "cantor"):
            assert element.mul(k, coordinates=coordinates, **choice) == k * element


def test_double_base_on_awkward_scalars():
    multiples = [sum([P] * i, E.zero()) for i in range(28)]
    scalars = [
        *range(-40, 300),
        *(b**n + d for b in (2, 3, 6) for n in range(20, 200) for d in (-1, 0, 1)),
    ]
    for k in scalars:
        assert P.mul(k, method="double-base") == multiples[k % 28], k


def test_the_longest_scalar():
    k = 2**2**20 - 1
    assert k * P == k % 28 * P
    with pytest.raises(ValueError, match="2\\^20 bits"):
        (k + 1) * P


def test_scalars_of_other_libraries():
    expected = D + D + D
    for k in (gmpy2.mpz(3), numpy.int64(3), numpy.uint8(3), sympy.Integer(3)):
        assert k * D == D * k == D.mul(k) == expected


def test_the_ways_to_give_a_curve():
    t = sympy.Symbol("t")
    for f in ("x^5 + 3x + 1", [1, 3, 0, 0, 0, 1], t**5 + 3 * t + 1):
        assert HyperellipticCurve(f, field=F) == C
        assert HyperellipticCurve(f, field=F).jacobian()([0, 1], [1]) + D == 2 * D
    assert HyperellipticCurve("x^5 + 1", x).hyperelliptic_polynomials() == (x**5 + 1, x)
    assert Jacobian(C) == J != HyperellipticCurve(x**5 + 1).jacobian()


def test_an_h_that_cancels_the_top_of_f():
    curve = HyperellipticCurve(x**5 + 3 * x + 1 - x**6, 2 * x**3)  # C, moved by y -> y + x^3
    assert curve.genus() == 2
    u, v = (7 * curve.jacobian()(curve(0, 1))).uv()
    assert (u, (v + x**3) % u) == (7 * D).uv()


def test_the_ways_to_give_a_divisor():
    A, B = C(0, 1), C.lift_x(1)
    assert J(A) == J("x", 1) == J([0, 1], [1]) == J((x, x + 1)) == J(D) == D
    assert J(A, B) == D - J(B)
    assert J(0) == J(1, 0) == J(A, A) == J.zero()
    assert (D.u, D.v, D.weight(), repr(D)) == (x, 1, 1, "(x, 1)")
    assert sum([D, D, -D]) == D
    assert D in J
    assert P not in J
    assert copy.deepcopy(D) == D


def test_zero_equals_the_integer_0():
    assert 28 * P == 0 == D - D
    assert P != 0
    assert len({J.zero(), 0}) == 1


def test_a_long_pair_comes_back_reduced():
    v = x**4 + 5
    u = (v * v - (x**5 + 3 * x + 1)).monic()  # the zeros of the function y - v
    assert J(u, v).is_zero()


def test_a_general_weierstrass_curve():
    curve = EllipticCurve(GF(1009), [0, 0, 1, -1, 0])  # 37a, whose multiples are in every textbook
    point = curve(0, 0)
    assert [(k * point).xy() for k in (2, 3, 4, 6)] == [(1, 0), (-1, -1), (2, -3), (6, 14)]
    assert curve.lift_x(0, all=True) == [point, -point]
    assert curve.lift_x(0) == curve([0, 0]) == curve(0, 0, 5) == point
    assert curve(0) == curve(0, 1, 0) == curve.zero()


@pytest.mark.parametrize(("p", "genus"), [(3, 7), (3, 30), (2**61 - 1, 12), (2, 20), (2**23, 7)])
def test_random_elements_of_high_genus(p, genus, rng):
    group = random_jacobian(p, genus, rng)
    elements = {group.random_element(rng) for _ in range(8)}
    assert len(elements) >= 7
    assert all(oracle(group).contains(pair(element)) for element in elements)
    assert max(element.weight() for element in elements) == genus


def test_strategies_are_frozen_and_keyword_only():
    assert {strategy.backend for strategy in J.strategies()} == set(BACKENDS)
    assert len(set(J.strategies())) == len(J.strategies())
    with pytest.raises(TypeError):
        Strategy("naf")
    with pytest.raises(dataclasses.FrozenInstanceError):
        Strategy().method = "naf"


def test_a_binary_curve_has_the_order_that_theory_gives(rng):
    """K-163, whose Frobenius has trace 1 over GF(2): its order follows from a recurrence."""
    traces = [2, 1]
    for _ in range(162):
        traces.append(traces[-1] - 2 * traces[-2])
    curve = EllipticCurve(GF(2, 163), [1, 1, 0, 0, 1])
    point = curve.random_element(rng)
    for strategy in curve.strategies():
        assert point.mul(2**163 + 2 - traces[163], strategy) == point


def test_threads_may_share_a_group(rng):
    group = random_jacobian(2**127 - 1, 2, rng)
    element, scalars = group.random_element(rng), [rng.getrandbits(250) for _ in range(200)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(element.mul, scalars)) == [k * element for k in scalars]


def run_python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_the_environment_can_force_the_portable_back_end():
    code = "from hecc import *; print(EllipticCurve(GF(5), [1, 1]).strategies())"
    assert "x86-64" not in run_python(code, HECC_BACKEND="portable").stdout
    assert "portable" in run_python(code, HECC_BACKEND="portable").stdout
    assert "HECC_BACKEND must be" in run_python(code, HECC_BACKEND="fast").stderr


def test_the_other_modules_load_on_first_use():
    done = run_python("import hecc; print(hecc.reference.__name__, hasattr(hecc, 'other'))")
    assert done.stdout.split() == ["hecc.reference", "False"]


def test_a_program_loads_only_what_it_uses():
    product = "14 * hecc.EllipticCurve(hecc.GF(23), [1, 1])(9, 7)"
    printed = run_python(f"import hecc, sys; print({product}, *sys.modules)").stdout
    assert printed.startswith("(4, 0)")
    assert not {"hecc.catalog", "hecc.protocols", "hecc.compiler.lanes.stages"} & {*printed.split()}
    code = "from hecc import GF; print(GF(2, 4)(GF(2, 2).gen()) ** 3)"
    assert run_python(code).stdout == "1\n"
    assert "SigningKey" in run_python("import hecc; print(dir(hecc))").stdout


def test_importing_loads_no_heavy_or_optional_package():
    loaded = set(run_python("from hecc import *; import sys; print(*sys.modules)").stdout.split())
    assert "hecc.protocols.keys" in loaded
    assert not loaded & {"sympy", "numpy", "matplotlib", "rich", "typer", "flint"}
    assert not loaded & {"cypari2", "cryptography", "pandas"}


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (lambda: HyperellipticCurve(x**2 * (x**3 + 1)), ValueError, "singular"),
        (lambda: HyperellipticCurve("x^5 + 1", field=GF(5)), ValueError, "singular"),
        (lambda: HyperellipticCurve(-(x**4), 2 * x**2), ValueError, "singular"),
        (lambda: EllipticCurve(F, [0, 0]), ValueError, "singular"),
        (lambda: HyperellipticCurve(x**2 + 1), ValueError, "genus"),
        (lambda: HyperellipticCurve(x**2003 + x + 1), ValueError, "at most 1000"),
        (lambda: HyperellipticCurve("x^5 + x + 1", field=GF(4)), ValueError, "singular"),
        (lambda: HyperellipticCurve("x^5 + x^2", "x", field=GF(4)), ValueError, "singular"),
        (lambda: HyperellipticCurve("x^5 + 1"), TypeError, "field"),
        (lambda: HyperellipticCurve(x**5 + 1, polygen(GF(7))), ValueError, "same field"),
        (lambda: EllipticCurve(F, [1, 2, 3]), ValueError, "a4, a6"),
        (lambda: EllipticCurve(101, [1, 2]), TypeError, "GF"),
        (lambda: Jacobian(E), TypeError, "HyperellipticCurve"),
        (lambda: C(1, 1), ValueError, "not on the curve"),
        (lambda: E(1, 1), ValueError, "not on the curve"),
        (lambda: E(1), TypeError, "a point is given as"),
        (lambda: E(1, 1, 0), ValueError, "three coordinates"),
        (lambda: E.lift_x(2), ValueError, "no point"),
        (lambda: E.zero().x, ValueError, "infinity"),
        (lambda: J(x, 2), ValueError, "not a divisor"),
        (lambda: J(2 * x, 1), ValueError, "monic"),
        (lambda: J(0, 0), ValueError, "monic"),
        (lambda: J(x), TypeError, "a divisor is given as"),
        (lambda: J(HyperellipticCurve(x**5 + 1)(0, 1)), ValueError, "must be on"),
        (lambda: J.lift_u(x**3), ValueError, "at most the genus"),
        (lambda: J.lift_u(x - 2), ValueError, "no divisor"),
        (lambda: D + P, ValueError, "same group"),
        (lambda: D - HyperellipticCurve(x**5 + 1).jacobian()(x, 1), ValueError, "same group"),
        (lambda: D + 1, TypeError, "unsupported operand"),
        (lambda: 2.0 * D, TypeError, "scalar must be an integer.*float"),
        (lambda: numpy.float64(2) * D, TypeError, "scalar must be an integer"),
        (lambda: F(2) * D, TypeError, "scalar must be an integer"),
        (lambda: D * D, TypeError, "scalar must be an integer"),
        (lambda: D.mul(2, "naf"), TypeError, "Strategy"),
        (lambda: D.mul(2, method="fast"), ValueError, "method must be one of"),
        (lambda: D.mul(2, backend="gmp", inversion="kaliski"), ValueError, "its own"),
        (lambda: D.mul(2, window=9), ValueError, "window"),
        (lambda: D.mul(2, method="binary", window=3), ValueError, "window"),
        (
            lambda: D.mul(2, coordinates="chudnovsky"),
            ValueError,
            "coordinates must be one of",
        ),
        (lambda: type(D)(J, b""), TypeError, "with its group"),
    ],
)
def test_bad_input(action, error, message):
    with pytest.raises(error, match=message):
        action()
