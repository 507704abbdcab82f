import itertools
from fractions import Fraction

import gmpy2
import numpy
import pytest
import sympy

from hecc import GF

P224 = 2**224 - 2**96 + 1  # 2^96 divides p - 1


@pytest.mark.parametrize("p", [3, 5, 13, 17])
def test_arithmetic_exhaustively(p):
    F = GF(p)
    for a, b in itertools.product(range(p), repeat=2):
        assert int(F(a) + F(b)) == int(a + F(b)) == (a + b) % p
        assert int(F(a) - b) == int(a - F(b)) == (a - b) % p
        assert int(F(a) * F(b)) == a * b % p
        assert int(F(a) ** b) == a**b % p
        if b:
            assert int(F(a) / b) == int(a / F(b)) == a * pow(b, -1, p) % p
            assert int(F(b) ** -a) == pow(b, -a, p)


@pytest.mark.parametrize("p", [3, 5, 7, 17, 41, 97, 257])
def test_square_roots_exhaustively(p):
    F = GF(p)
    least_root = {r * r % p: r for r in reversed(range(p))}
    for a in range(p):
        assert F(a).is_square() == (a in least_root)
        if a in least_root:
            assert int(F(a).sqrt()) == least_root[a]
        else:
            with pytest.raises(ValueError, match="not a square"):
                F(a).sqrt()


@pytest.mark.parametrize("p", [2**64 - 2**32 + 1, 2**127 - 1, P224, 2**255 - 19, 3 * 2**2208 + 1])
def test_square_roots_in_large_fields(p, rng):
    for _ in range(6):
        a = rng.randrange(p)
        assert int(GF(p)(a * a).sqrt()) == min(a, p - a)
        assert GF(p)(a).is_square() == (gmpy2.legendre(a, p) == 1)


def test_elements_come_from_any_kind_of_integer():
    F = GF(gmpy2.mpz(101))
    for value in (
        -96,
        gmpy2.mpz(5),
        numpy.int64(106),
        sympy.Integer(5),
        Fraction(10, 2),
        [5],
        F(5),
    ):
        assert F(value).to_integer() == 5
    assert F(sympy.Rational(1, 2)) == F(Fraction(1, 2)) == 51
    assert numpy.int64(2) * F(3) == gmpy2.mpz(2) * F(3) == F(6)


def test_fields_and_elements_compare_by_value():
    assert GF(7) == GF(7) != GF(11)
    assert GF(7)(3) != GF(11)(3)
    assert len({GF(7)(3), GF(7)(10), 3}) == 1
    assert (GF(7).order(), GF(7).characteristic(), GF(7).degree(), GF(7).gen()) == (7, 7, 1, 1)


def test_random_elements_reach_the_whole_field(rng):
    assert {int(GF(7).random_element(rng)) for _ in range(200)} == set(range(7))


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (lambda: GF(15), ValueError, "prime.*15"),
        (lambda: GF(3215031751), ValueError, "prime"),  # a strong pseudoprime to 2, 3, 5 and 7
        (lambda: GF(15), ValueError, "prime"),
        (lambda: GF(1), ValueError, "prime"),
        (lambda: GF(-7), ValueError, "prime"),
        (lambda: GF(2**4253 - 1), ValueError, "4096 bits"),
        (lambda: GF(2**1_000_000 - 1), ValueError, "1000000 bits"),
        (lambda: GF(7.0), TypeError, "integer.*float"),
        (lambda: GF(7)(1.0), TypeError, "float"),
        (lambda: GF(7)(b"1"), TypeError, "bytes"),
        (lambda: GF(7)([1, 2]), ValueError, "coordinate"),
        (lambda: GF(7)(Fraction(1, 14)), ValueError, "denominator"),
        (lambda: GF(7).from_integer(7), ValueError, "below the order"),
        (lambda: GF(7).random_element(1), TypeError, "rng"),
        (lambda: GF(7)(1) + GF(11)(1), ValueError, "same field"),
        (lambda: GF(7)(1) * 0.5, TypeError, "float"),
        (lambda: GF(7)(1) / 7, ZeroDivisionError, "zero"),
        (lambda: GF(7)(0) ** -1, ZeroDivisionError, "zero"),
        (lambda: type(GF(7)(1))(GF(7), b""), TypeError, "with its field"),
    ],
)
def test_bad_input(action, error, message):
    with pytest.raises(error, match=message):
        action()
