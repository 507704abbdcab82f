"""What the manual promises of every object: it compares by value, hashes, pickles and typesets."""

import pickle
from itertools import product

import pytest
from matplotlib.mathtext import MathTextParser

from hecc import (
    GF,
    EdwardsCurve,
    EllipticCurve,
    EllipticProduct,
    HyperellipticCurve,
    formulas,
    named_curve,
)

F = GF(23)


def elliptic(a4=1):
    return EllipticCurve(F, [a4, 1])


def square():
    return EllipticProduct(elliptic(), elliptic())


# Each makes an object afresh, and then a different one of its kind. The text is part of the first.
MAKERS = {
    "x-line": (lambda n: elliptic(1 + n).kummer(), "x-line of"),
    "point of a line": (lambda n: elliptic().kummer()(9 + n), "(9 : 1)"),
    "product": (lambda n: EllipticProduct(elliptic(), elliptic(1 + n)), "Product of"),
    "pair": (lambda n: square()((1 + n) * elliptic()(9, 7), 0), "(9, 7)"),
    "isogeny": (lambda n: elliptic().isogeny((14 - 7 * n) * elliptic()(9, 7)), "of degree 2 from"),
    "isomorphism": (lambda n: elliptic().automorphisms()[n], "Isomorphism from"),
    "formula of an isogeny": (lambda n: [*formulas.isogeny_formulas().values()][n], "<formula "),
}


@pytest.mark.parametrize("kind", MAKERS)
def test_an_object_is_a_value(kind):
    make, text = MAKERS[kind]
    first, same, other = make(0), make(0), make(1)
    assert first == same != other
    assert len({first, same, other, pickle.loads(pickle.dumps(first))}) == 2
    assert text in repr(first)
    assert first._repr_latex_() == same._repr_latex_()
    assert first._repr_latex_().count("{") == first._repr_latex_().count("}")


@pytest.mark.parametrize("kind", ["x-line", "point of a line", "product", "pair", "isomorphism"])
def test_latex_parses(kind):
    assert MathTextParser("path").parse(MAKERS[kind][0](0)._repr_latex_()).width


def test_the_order_of_a_pair():
    E, A = elliptic(), square()
    for R in (A(i * E(9, 7), j * E(9, 7)) for i, j in product((0, 4, 7, 14), repeat=2)):
        assert R.order() == next(k for k in range(1, 29) if (k * R).is_zero())


@pytest.mark.parametrize(("q", "a", "d"), [(13, 1, 2), (13, 3, 4), (19, -1, 5), (25, 1, 3)])
def test_edwards_points_above_each_x(q, a, d):
    field = GF(q)
    curve, elements = EdwardsCurve(field, a, d), [*map(field.from_integer, range(q))]
    for x in elements:
        ys = [y for y in elements if a * x**2 + y**2 == 1 + d * x**2 * y**2]
        assert [P.xy() for P in curve.lift_x(x, all=True)] == [(x, y) for y in ys]
        if ys:
            assert curve.lift_x(x).xy() == (x, ys[0])
        else:
            with pytest.raises(ValueError, match="has no point with x ="):
                curve.lift_x(x)


def test_a_line_takes_the_points_of_an_equal_line_and_no_others():
    line, equal, other = elliptic().kummer(), elliptic().kummer(), elliptic(2).kummer()
    assert (line.curve(), line(equal(9)), -line(9)) == (elliptic(), line(9), line(9))
    assert (equal(9) in line, other(9) in line, 9 in line) == (True, False, False)
    assert line.mul_many([3], [equal(9)]) == [line(3 * elliptic()(9, 7))]
    for refused in (lambda: line(other(9)), lambda: line.mul_many([3], [other(9)])):
        with pytest.raises(ValueError, match="the point must be on x-line"):
            refused()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["Curve25519", "P-192", "Gaudry-Schost"])
def test_a_compiled_line_or_surface_gives_the_same_products(name, rng):
    D, k = named_curve(name).generator(), rng.getrandbits(250)
    kummer = pickle.loads(pickle.dumps(D.parent())).kummer()
    assert kummer.compile() is kummer
    assert k * kummer(D) == kummer(k * D)


def test_a_surface_explains_the_ladder_of_its_keys():
    plan = named_curve("Gaudry-Schost").group.kummer().explain(constant_time=True)
    assert (plan.method, plan.constant_time) == ("ladder", True)
    assert plan._repr_markdown_() == str(plan)


def test_a_point_of_a_curve_has_coordinates():
    assert HyperellipticCurve("x^5 + 1", field=F)(0, 22).xy() == (0, 22)


def test_a_timed_table_of_costs():
    chosen = formulas.catalog()[:2]
    table = formulas.cost_table(chosen, bits=128)
    assert [row[0] for row in table.rows] == [f.name for f in chosen]
    assert all(row[table.header.index("ns")] > 0 for row in table.rows)
    assert "ns (quartiles" in repr(chosen[0].benchmark(bits=128))
