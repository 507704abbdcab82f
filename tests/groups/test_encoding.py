import contextlib
import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hecc import GF, EllipticCurve, HyperellipticCurve, Poly, named_curve
from support.curves import random_jacobian

TINY = [
    (7, "x^3 + 2x", "x + 1"),
    (9, "2x^3 + x + t", 0),
    (8, "x^3 + t", "x"),
    (4, "x^3", 1),
    (5, "x^4 + x + 1", 0),
    (3, "x^5 + 2x + 1", 0),
    (5, "x^5 - x", 0),
    (2, "x^5 + 1", "x^2 + x + 1"),
    (3, "x^6 + x + 2", 0),
    (3, "2x^6 + x + 1", 0),
    (2, "x^7 + x^2 + x", "x^2 + x"),
    (3, "x^7 + x^3 + 2x", 0),
]


def every_element(J):
    F = J.base_ring()
    values = [*map(F.from_integer, range(F.order()))]
    us = (
        [*lower, 1]
        for d in range(J.curve().genus() + 1)
        for lower in itertools.product(values, repeat=d)
    )
    return [D for u in us for D in J.lift_u(Poly(u, F), all=True)]


@pytest.mark.parametrize(("q", "f", "h"), TINY)
@pytest.mark.parametrize("compressed", [True, False])
def test_exactly_one_encoding_for_each_element(q, f, h, compressed):
    """Tries every string of the right length whose bytes are small enough to matter."""
    J = HyperellipticCurve(f, h, field=GF(q)).jacobian()
    elements, g = every_element(J), J.curve().genus()
    encodings = {D.to_bytes(compressed): D for D in elements}
    assert len(encodings) == len(elements) == J.order()
    assert all(J.from_bytes(data) == D for data, D in encodings.items())

    sample = max(encodings, key=len)
    count = g if compressed else 2 * g
    assert len(sample) - count in (1, 2)
    tags = {data[0] for data in encodings} - {0}
    shapes = [range((g + 1) ** 2 * 2 ** (g * compressed) + 1)] * (len(sample) - count - 1)
    for data in map(bytes, itertools.product(tags, *shapes, *[range(q + (count < 3))] * count)):
        if data not in encodings:
            with pytest.raises(ValueError, match="encodes no element"):
                J.from_bytes(data)


@pytest.mark.parametrize("field", [GF(2**127 - 1), GF(2, 64), GF(65521, 3)], ids=str)
@pytest.mark.parametrize("genus", [2, 3, 6])
def test_every_weight_and_repeated_factors(field, genus, rng):
    J = random_jacobian(field, genus, rng)
    lifts = (J.curve().lift_x(field.random_element(rng), all=True) for _ in itertools.count())
    P, Q = (J(next(filter(None, lifts))[0]) for _ in "PQ")
    width = ((field.order() - 1).bit_length() + 7) // 8
    for D in [
        J.zero(),
        P,
        2 * P,
        P - Q,
        genus * P,
        2 * P - Q,
        *(J.random_element(rng) for _ in range(4)),
    ]:
        for E in (D, -D):
            assert J.from_bytes(E.to_bytes()) == J.from_bytes(E.to_bytes(compressed=False)) == E
            assert len(E.to_bytes()) == genus * width + (2 if genus <= 3 else 3)


def test_sec_1():
    """The generators as SEC 2 prints them."""
    for name, start in [
        ("P-256", "036b17d1f2"),
        ("secp256k1", "0279be667e"),
        ("K-163", "0302fe13c0"),
        ("K-233", "02017232ba"),
        ("B-163", "0303f0eba1"),
    ]:
        assert named_curve(name).generator().to_bytes().hex().startswith(start)
    E = EllipticCurve(GF(23), [1, 1])
    assert (E.zero().to_bytes(), E(9, 7).to_bytes(False)) == (b"\0", bytes([4, 9, 7]))
    with pytest.raises(ValueError, match="too large for the field"):
        E.from_bytes(bytes([4, 32, 7]))
    with pytest.raises(TypeError, match="bytes"):
        E.from_bytes("040907")


def test_a_trace_zero_group_refuses_other_traces(rng):
    T = named_curve("trace-zero-g2n3-128").group
    assert T.from_bytes((D := T.random_element(rng)).to_bytes()) == D
    with pytest.raises(ValueError, match="non-zero trace"):
        T.from_bytes(T._ambient.random_element(rng).to_bytes())


@pytest.mark.parametrize("name", ["P-192", "K-163", "K2", "genus3-128", "trace-zero-g1n3-128"])
@settings(max_examples=150)
@given(data=st.data())
def test_arbitrary_bytes_give_an_element_or_a_value_error(name, data):
    S = named_curve(name)
    sound = S.generator().to_bytes(data.draw(st.booleans()))
    place, noise = data.draw(st.integers(0, len(sound))), data.draw(st.binary(max_size=3))
    for damaged in (
        data.draw(st.binary(max_size=80)),
        sound[:place] + noise + sound[place + len(noise) :],
    ):
        with contextlib.suppress(ValueError):
            D = S.group.from_bytes(damaged)
            assert damaged in (D.to_bytes(), D.to_bytes(compressed=False))
