"""Divisors as bytes. docs/reference/formats.md describes both formats."""

from collections.abc import Iterable, Sequence

from hecc._runtime.checks import shown, wrong_type
from hecc.fields.digits import digits_of
from hecc.fields.factor import factor
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly
from hecc.models.hyperelliptic.lifting import Lifts
from hecc.models.hyperelliptic.model import Model, Triple

_SEC1_ZERO, SEC1_COMPRESSED, SEC1_WHOLE = b"\0", 2, 4
COMPRESSED, _WHOLE = 0x12, 0x14  # the upper digit is the version of the format


def as_bytes(value: object, name: str) -> bytes:
    if not isinstance(value, bytes | bytearray | memoryview):
        raise wrong_type(name, "bytes", value)
    return bytes(value)


def width_of(count: int) -> int:
    """The bytes for a number below the count."""
    return ((count - 1).bit_length() + 7) // 8


def field_bytes(field: GF, elements: Iterable[FieldElement | int]) -> bytes:
    return b"".join(int(c).to_bytes(width_of(field.order())) for c in elements)


def field_elements(field: GF, data: bytes, count: int) -> list[FieldElement]:
    width = width_of(field.order())
    if len(data) != count * width:
        raise ValueError(f"its field elements must take {count * width} bytes, not {len(data)}")
    numbers = [int.from_bytes(data[i : i + width]) for i in range(0, len(data), width)]
    if max(numbers) >= field.order():
        raise ValueError("a coordinate is too large for the field")
    return [*map(field.from_integer, numbers)]


def _sign(model: Model, v: Poly, prime: Poly) -> int:
    """A bit that tells v from its opposite modulo a prime; 0 where the two are the same."""
    p, h = model.field.characteristic(), model.h % prime
    if p == 2:
        return int((v * pow(h, -1, prime) % prime)[0]) % 2 if h else 0
    digits = (digit for c in (v + h / 2) % prime for digit in digits_of(int(c), p))
    return next(filter(None, digits), 0) % 2


def _lift(model: Model, u: Poly, factors: Sequence[tuple[Poly, int]], signs: int) -> Poly:
    lifts, index = Lifts(model, u, factors), 0
    if not lifts.count:
        raise ValueError("the curve has no point or divisor with its x or its u")
    for place, choices in reversed([*enumerate(lifts.choices)]):
        wrong = _sign(model, choices[0], factors[place][0]) != signs >> place & 1
        index = index * len(choices) + wrong % len(choices)
    return lifts[index]


def is_sec1(model: Model) -> bool:
    return model.genus == 1 and model.infinity == "ramified"


def _shape_width(weight: int) -> int:
    return width_of((weight + 1) ** 2 << weight)


def key_prefix(model: Model) -> bytes:
    """What comes before the field elements of a whole pair of full weight."""
    if is_sec1(model):
        return bytes([SEC1_WHOLE])
    return bytes([_WHOLE]) + model.weight.to_bytes(_shape_width(model.weight))


def _factors(u: Poly) -> list[tuple[Poly, int]]:
    """Returns the prime factors in the order of their bits in `signs`."""
    return [(u, 1)] if u.degree() == 1 else list(factor(u))


def encode(model: Model, divisor: Triple, compressed: bool) -> bytes:
    return _encode(model, divisor, _factors(divisor[0]) if compressed else None)


def _encode(model: Model, divisor: Triple, factors: Sequence[tuple[Poly, int]] | None) -> bytes:
    """With the factors of u, the form is the compressed one."""
    (u, v, plus), field, g = divisor, model.field, model.weight
    compressed, primes = factors is not None, [prime for prime, _ in factors or ()]
    signs = sum(_sign(model, v, prime) << place for place, prime in enumerate(primes))
    ys = [] if compressed else [v[i] for i in range(g)]
    if is_sec1(model):
        tag = SEC1_COMPRESSED + signs if compressed else SEC1_WHOLE
        return bytes([tag]) + field_bytes(field, [-u[0], *ys]) if u.degree() else _SEC1_ZERO
    shape = (signs * (g + 1) + plus - model.forms(0)[0]) * (g + 1) + u.degree()
    head = bytes([COMPRESSED if compressed else _WHOLE]) + shape.to_bytes(_shape_width(g))
    return head + field_bytes(field, [*(u[i] if i < u.degree() else 0 for i in range(g)), *ys])


def _decode(model: Model, data: bytes) -> Triple:
    field, g, tag = model.field, model.weight, data[0] if data else None
    if is_sec1(model) and data == _SEC1_ZERO:
        return Poly(1, field), Poly(0, field), 0
    tags = (
        (SEC1_COMPRESSED, SEC1_COMPRESSED + 1, SEC1_WHOLE)
        if is_sec1(model)
        else (COMPRESSED, _WHOLE)
    )
    if tag is None or tag not in tags:
        raise ValueError(f"its first byte must be {' or '.join(f'{t:#04x}' for t in tags)}")
    compressed, start = tag != tags[-1], 1 if is_sec1(model) else 1 + _shape_width(g)
    values = field_elements(field, data[start:], g if compressed else 2 * g)
    if is_sec1(model):
        u, signs, plus = Poly([-values[0], 1]), tag % 2, 0
    else:
        rest, weight = divmod(int.from_bytes(data[1:start]), g + 1)
        signs, n = divmod(rest, g + 1)
        u, plus = Poly([*values[:weight], 1], field), n + model.forms(0)[0]
        if plus not in model.forms(weight):
            raise ValueError(f"no class on this curve has weight {weight} and n = {n}")
    factors = _factors(u) if compressed else None
    v = Poly(values[g:], field) % u if factors is None else _lift(model, u, factors, signs)
    if model.excess(v) % u:
        raise ValueError("it is not on the curve")
    if _encode(model, (u, v, plus), factors) != data:
        raise ValueError("it has bits set that must be zero")
    return u, v, plus


def refusal(data: bytes, reason: object) -> ValueError:
    return ValueError(f"{shown(data[:600].hex())} encodes no element of the group: {reason}")


def decode(model: Model, given: object) -> Triple:
    data = as_bytes(given, "data")
    try:
        return _decode(model, data)
    except ValueError as error:
        raise refusal(data, error) from None
