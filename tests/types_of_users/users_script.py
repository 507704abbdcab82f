"""What a user might write. With the setting below, a value of type Any is an error."""

# mypy: disallow-any-expr

from typing import assert_type

import hecc
from hecc import GF, EllipticCurve, HyperellipticCurve, Poly, SigningKey, Subgroup, formulas


def fields() -> None:
    F = GF(101, 2)
    a = (F.gen() + 3) ** 5 / 2 - F(7)
    assert_type(a.to_integer() + a.parent().order(), int)
    x = hecc.polygen(F)
    f = x**3 + a * x + 1
    assert_type(divmod(f, x + 1), tuple[Poly, Poly])
    assert_type([root.is_square() for root, _ in f.roots()], list[bool])
    assert_type(f(a).is_zero(), bool)


def elliptic_curves() -> None:
    E = EllipticCurve(GF(23), [1, 1])
    P = E(9, 7)
    Q = 5 * P + P * 2 - P.mul(3, method="naf")
    assert_type(Q.xy()[0].to_integer() + Q.y.to_integer(), int)
    assert_type(Q.log(P) + Q.order() + E.order(), int)
    assert_type([R.x.is_zero() for R in E.lift_x(9, all=True)], list[bool])
    assert_type([R.is_zero() for R in E.mul_many([1, 2], [P, Q])], list[bool])
    assert_type(E.from_bytes((3 * P.precompute()).to_bytes()).x.is_zero(), bool)
    assert_type((3 * E.kummer()(P)).lift().x.is_zero(), bool)
    edwards = hecc.EdwardsCurve(GF(101), 1, 2)
    phi = edwards.isomorphism_to(edwards.weierstrass_model())
    assert_type((~phi)(phi(edwards(0, 100))).y.is_zero(), bool)


def jacobians() -> None:
    C = HyperellipticCurve("y^2 = x^5 + 3x^3 + x + 7", field=GF(1009))
    J = C.jacobian()
    assert_type(J, hecc.Jacobian)
    D = J(C.lift_x(1)) + J(C.lift_x(3))
    u, v = 12345 * D
    assert_type((u, v), tuple[Poly, Poly])
    assert_type(J.msm([2, 3], [D, -D]).u, Poly)
    assert_type(sum([D, D], J.zero()).parent().curve(), HyperellipticCurve)
    assert_type(J.strategies(), list[hecc.Strategy])
    assert_type(C.frobenius_polynomial(), list[int])


def keys() -> None:
    subgroup = hecc.named_curve("P-256")
    subgroup.save("mine.json")
    key = SigningKey.generate(Subgroup.load("mine.json"))
    signature = key.sign(b"message")
    key.verifying_key.verify(signature, b"message")
    assert_type(signature + key.exchange(key.verifying_key), bytes)
    assert_type((7 * subgroup.generator()).to_bytes(), bytes)
    assert_type(subgroup.security().bits, float)


# A formula may take any number of operands, and that counts as Any.
@formulas.formula(genus=1, coordinates="jacobian", operation="double", a4=0)  # type: ignore[misc]
def mine(P: tuple[int, int, int], curve: object) -> tuple[int, int, int]:
    X, Y, Z = P
    M, S = 3 * X**2, 4 * X * Y**2
    X3 = M**2 - 2 * S
    return X3, M * (S - X3) - 8 * Y**4, 2 * Y * Z


def the_lab() -> None:
    assert_type(mine.cost.M + mine.verify().trials, int)
    assert_type(mine.to_latex() + formulas.cost_table([mine]).to_csv(), str)
    assert_type([formula.name for formula in formulas.catalog()], list[str])


def measuring() -> None:
    """This is only checked, and not run."""
    assert_type(hecc.benchmarks.compare("out", bits=[128]).to_markdown(), str)
    assert_type(hecc.plot.ratio("out").get_title(), str)


if __name__ == "__main__":
    for part in (fields, elliptic_curves, jacobians, keys, the_lab):
        part()
