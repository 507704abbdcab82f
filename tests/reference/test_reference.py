"""The oracle itself, against sympy and the stored vectors."""

import ast
from pathlib import Path

import pytest
import sympy

from hecc import reference
from support import vectors

X = sympy.Symbol("x")


def to_sympy(a, p):
    return sympy.Poly(a[::-1] or [0], X, modulus=p)


def from_sympy(f, p):
    return tuple(int(c) % p for c in reversed(f.all_coeffs())) if f else ()


@pytest.mark.parametrize("p", [3, 7, 2**61 - 1])
def test_polynomials_agree_with_sympy(p, rng):
    R = reference.PolynomialRing(reference.PrimeField(p))
    for _ in range(60):
        a, b = (
            (*(rng.randrange(p) for _ in range(rng.randrange(7))), rng.randrange(1, p))
            for _ in "ab"
        )
        f, g = to_sympy(a, p), to_sympy(b, p)
        assert R.add(a, b) == from_sympy(f + g, p)
        assert R.sub(a, b) == from_sympy(f - g, p)
        assert R.mul(a, b) == from_sympy(f * g, p)
        assert R.divmod(a, b) == tuple(from_sympy(part, p) for part in f.div(g))
        d, s, t = R.xgcd(a, b)
        assert (
            d
            == from_sympy(f.gcd(g).monic(), p)
            == from_sympy(to_sympy(s, p) * f + to_sympy(t, p) * g, p)
        )


def test_composition_multiplies_the_ideals():
    """(u, v) stands for the ideal (u, y - v). Sympy multiplies ideals by Gröbner bases."""
    p, Y = 5, sympy.Symbol("y")
    J = reference.Jacobian(reference.PrimeField(p), f=(1, 2, 0, 1, 0, 2), h=(1, 1))
    equation = Y**2 + to_sympy(J.h, p).as_expr() * Y - to_sympy(J.f, p).as_expr()

    def generators(divisor):
        return [to_sympy(divisor[0], p).as_expr(), Y - to_sympy(divisor[1], p).as_expr()]

    def basis(polynomials):
        return sympy.groebner([equation, *polynomials], Y, X, modulus=p)

    classes = list(J)
    assert len(classes) > 10
    for a in classes[::3]:
        for b in [a, J.neg(a), *classes[::5]]:
            c = J.compose(a, b)
            cancelled = to_sympy(a[0], p) * to_sympy(b[0], p) // to_sympy(c[0], p)
            common = sympy.prod(q.as_expr() ** (e // 2) for q, e in cancelled.factor_list()[1])
            product = [s * t for s in generators(a) for t in generators(b)]
            assert basis(product) == basis([common * s for s in generators(c)])


@pytest.mark.parametrize(
    "entry", vectors.load("prime") + vectors.load("binary"), ids=lambda entry: entry["name"]
)
def test_vectors(entry):
    modulus = sum(c << i for i, c in enumerate(vectors.numbers(entry["field"]["modulus"] or [])))
    field = (
        reference.BinaryField(modulus)
        if modulus
        else reference.PrimeField(int(entry["field"]["p"], 16))
    )
    J, p = (
        reference.Jacobian(field, vectors.numbers(entry["f"]), vectors.numbers(entry["h"])),
        field.order,
    )
    for case in entry["add"]:
        a, b, total = (vectors.pair(case[key]) for key in ("a", "b", "sum"))
        assert J.contains(a)
        assert J.add(a, b) == total
    if p < 2**32:
        for case in entry["mul"]:
            assert J.mul(int(case["k"], 16), vectors.pair(case["a"])) == vectors.pair(
                case["product"]
            )
    if p**J.genus < 130:
        assert len(list(J)) == int(entry["order"], 16)


def test_it_imports_nothing_from_the_rest_of_hecc():
    for path in Path(reference.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            names = [node.module] if isinstance(node, ast.ImportFrom) else []
            names += [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            assert all(
                name.startswith("hecc.reference") or not name.startswith("hecc") for name in names
            )
