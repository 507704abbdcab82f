"""Polynomials as people type them and as other systems print them."""

import gmpy2
import numpy
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

from hecc import GF, Poly, polygen

F, K = GF(101), GF(7, 3)
x = polygen(F)


@pytest.mark.parametrize(
    "text",
    [
        "x^5 + 3*x^3 + 100*x + 7",  # Sage
        "$.1^5 + 3*$.1^3 + 10\\\n    0*$.1 +\n    7;",  # Magma
        "Mod(1, 101)*x^5 + Mod(3, 101)*x^3 + Mod(100, 101)*x + Mod(7, 101)",  # PARI
        "Mod(x^5 + 3*x^3 - x + 7, 101)",
        "x**5+3*x**3-x+7",  # sympy
        "Poly(x**5 + 3*x**3 - x + 7, x, modulus=101)",
        "Poly(x**5 + 3*x**3 - x + 7, x, domain='ZZ')",
        "x^5 + 3x^3 - x + 7",
        "t^5 + 3 t^3 \N{MINUS SIGN} t + 0x7",
        "\ufefftheta^5 + 0B11 theta^3 - theta + 0o7",
        "7 + x(x^4 + 3x^2 - 1)",
        "x⁵\N{NO-BREAK SPACE}+ 3\N{MIDDLE DOT}x³ \N{EN DASH} x + 7",
        "X^{5} + 6/2*[X^(3)] - X + 2^3 - 1",
        "x\N{MODIFIER LETTER CIRCUMFLEX ACCENT}5 + 3x\u02c63 - x + 7",
        "\N{MATHEMATICAL ITALIC SMALL X}⁵ + 3x³ - x + 7",
        "x1^5 + 3x1^3 - x1 + 7",
        "x_1^5 + 3x_1^3 - x_1 + 7",
        "x(x^2 + 1)^2 + (x - 1)^3 + 3x^2 - 5x + 8",
        "--x^5 + 3x^3 + -x + 108",
    ],
)
def test_text(text):
    assert Poly(text, F) == x**5 + 3 * x**3 - x + 7


def test_a_raised_digit_is_no_part_of_a_name():
    assert Poly("x⁵ + 1", F) == x**5 + 1
    assert Poly("x¹²", F) == x**12


def test_a_caret_outside_text():
    with pytest.raises(TypeError, match=r"x\*\*5"):
        x ^ 5


def test_a_minus_sign_binds_more_loosely_than_a_power():
    assert Poly("-x^2", F) == -(x**2)


def test_text_may_hold_numbers_longer_than_python_reads():
    assert Poly("1" + "0" * 5000, F) == pow(10, 5000, 101)


def test_t_is_the_generator_of_an_extension():
    t, X = K.gen(), polygen(K)
    assert Poly("tx^2 + (t + 1)x + 1/t", K) == t * X**2 + (t + 1) * X + ~t
    assert Poly("Mod(Mod(1, 7)*t, Mod(1, 7)*t^3 + Mod(5, 7))*z", K) == t * X
    assert Poly(sympy.Symbol("t") * sympy.Symbol("x"), K) == t * X
    assert (K("3t^2 + 1"), F("0x10")) == (K([1, 0, 3]), 16)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x3 + 1", r"could be the power x\^3"),
        ("2x5 + 7", r"could be the power x\^5"),
        ("x3y", r"could be the power x\^3y"),
        ("z2 + 1", r"could be the power z\^2"),
        ("½x", "VULGAR FRACTION ONE HALF"),
        ("x½", "VULGAR FRACTION ONE HALF"),
        ("x\N{FULLWIDTH DIGIT THREE}", "FULLWIDTH DIGIT"),
        ("x\N{MODIFIER LETTER SMALL X}", "MODIFIER LETTER"),
        ("x\N{ROMAN NUMERAL THREE} + 1", "ROMAN NUMERAL"),
        ("xª", "ORDINAL"),
        ("ax^2 + 1", "could be a product"),
        ("xx + 1", "could be a product"),
    ],
)
def test_a_name_that_is_likely_something_else(text, message):
    with pytest.raises(ValueError, match=message):
        Poly(text, F)


def test_another_name_for_the_generator():
    for text in ("a + 1", "w^5", "alpha^2 + 3", sympy.Symbol("a") + 1):
        with pytest.raises(ValueError, match="could be the variable or the field's generator"):
            Poly(text, K)
    with pytest.raises(ValueError, match=r"could be the power t\^2"):
        Poly("t2 + 1", K)
    assert Poly("z + t", K) == Poly(sympy.Poly(sympy.Symbol("a")), K) + K.gen()


def test_sage_s_name_for_a_generator_is_a_variable_over_a_prime_field():
    assert GF(49, modulus="z2^2 + 6*z2 + 3").modulus() == [3, 6, 1]


def test_a_modulus_as_text():
    expected = GF(2, 8, [1, 0, 1, 1, 1, 0, 0, 0, 1])
    assert GF(2**8, modulus="x^8 + x^4 + x^3 + x^2 + 1") == expected
    assert GF(7, 2, sympy.Symbol("t") ** 2 + 1).modulus() == [1, 0, 1]


def test_ranges_and_numpy_vectors():
    assert Poly(range(3), F) == Poly(numpy.arange(3), F) == 2 * x**2 + x
    assert K(numpy.array([1, 0, 3])) == K([1, 0, 3])


def test_sympy_expressions():
    t = sympy.Symbol("t")
    assert Poly((t + 1) ** 2 * t / 2 - 3, F) == (x + 1) ** 2 * x / 2 - 3
    assert (
        Poly(sympy.Poly(t**2 - 1, t), F) == Poly(sympy.Poly(t**2 - 1, modulus=101), F) == x**2 - 1
    )
    for bad, message in {
        1 / t: "natural exponents",
        t + 0.5: "rational coefficients",
        sympy.sin(t): "found sin",
        t * sympy.Symbol("s"): "one variable",
        t**3000 * (t + 1) ** 3000: "at most 4096",
        sympy.Poly(t - 1, modulus=7): "modulus",
    }.items():
        with pytest.raises(ValueError, match=message):
            Poly(bad, F)


@pytest.mark.parametrize("kind", [gmpy2.mpz, numpy.int8, numpy.uint64, sympy.Integer])
def test_integers_of_other_libraries(kind):
    n, a = kind(100), F(50)
    assert GF(kind(101), kind(1)) is F
    results = [n * a, a * n, n + a, n - a, a - n, n / a, a / n, a**n]
    assert results == [51, 51, 49, 50, 51, 2, 51, 1]
    assert {type(result) for result in results} == {type(a)}
    assert (n * x, n - x, x ** kind(2), Poly([n, n], F)) == (-x, -1 - x, x * x, -x - 1)
    assert a == kind(50)


@given(st.text("xy0123 +-*/^()._é²", max_size=14))
def test_any_text_gives_a_polynomial_or_a_value_error(text):
    try:
        f = Poly(text, F)
    except ValueError:
        return
    assert Poly(repr(f), F) == f


@pytest.mark.parametrize(
    ("text", "field", "message"),
    [
        ("(" * 101 + "x" + ")" * 101, F, "100 deep"),
        ("x + y", F, "one variable"),
        ("1/2x", F, "could mean"),
        ("1/101", F, "divisor is zero"),
        ("1/x", F, "degree of a divisor"),
        ("1.5x", F, "not exact"),
        ("1e5", F, "not exact"),
        ("sqrt(2)", F, "could be a function"),
        ("x 2", F, "character 3: expected an operator"),
        ("x^2^3", F, "operator"),
        ("x^-1", F, "non-negative"),
        ("(x]", F, r"expected \)"),
        ("", F, "the end"),
        ("__import__('os')", F, "character 1"),
        ("y = x", F, "one variable"),
        ("x = 1", F, "an equation"),
        ("[1, 2]", F, "a list"),
        ("Mod(3, 103)*x", F, "modulus that is not"),
        ("Poly(x, x, domain='GF(7)')", F, "domain"),
        ("Mod(t, t^3 + 2)", K, "modulus that is not"),
        ("z3*x + 1", K, "give GF that system's modulus"),
        ("z2 + 1", GF(49), "Sage's name for the generator"),
        ("z2x + 1", GF(49), "Sage's name for the generator"),
        ("3 z_2 + 1", GF(49), "Sage's name for the generator"),
        ("z2", GF(16), "Sage's name for the generator"),  # that of a subfield
        ("z163^7 + 1", GF(2, 163), "Sage's name for the generator"),
        (sympy.Symbol("z3") + 1, K, "Sage's name for the generator"),
        ("$.1^2 + $.1", K, "could be the variable or the field's generator"),
        ("0x1b*x", K, "in t"),
    ],
)
def test_what_is_wrong_or_ambiguous(text, field, message):
    with pytest.raises(ValueError, match=message):
        Poly(text, field)
