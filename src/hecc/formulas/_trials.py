"""Exact trials of a formula against hecc.reference.

Large fields test the generic case. In tiny ones most operands are special in some way, and the
formula must either be right or show a zero denominator.
"""

import random
from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from hecc.formulas._coordinates import OPERATIONS, Point, Shape
from hecc.formulas._evaluate import evaluate
from hecc.formulas._graph import FormulaError
from hecc.formulas._residues import Residue
from hecc.formulas._trace import CurveView, Definition
from hecc.reference import BinaryField, Jacobian, PolynomialRing, PrimeField
from hecc.reference._cantor import Divisor
from hecc.reference._fields import Field

TINY_PRIMES = {1: (5, 7, 11, 13), 2: (7, 5, 3), 3: (5, 3)}
LARGE_PRIMES = (2**61 - 1, 2**127 - 1)  # 3 mod 4, so that a square root is a power
TINY_MODULI = (0b111, 0b1011, 0b10011, 0b100101)
LARGE_MODULI = (2**63 + 3, 2**127 + 3)
_CURVES_PER_PRIME = 3
_TRIALS_PER_TINY_CURVE = 50
_TRIALS_PER_LARGE_PRIME = 10


class Trial(NamedTuple):
    group: Jacobian
    operands: tuple[Divisor, ...]

    def result(self) -> Divisor:
        return self.group.add(self.operands[0], self.operands[-1])


def _weight(divisor: Divisor) -> int:
    return len(divisor[0]) - 1


def _weight_of(shape: Shape | None, genus: int) -> int:
    return 1 if shape == "point" else genus


def _random_curve(p: int, genus: int, a4: int | None, rng: random.Random) -> Jacobian:
    while True:
        f = [rng.randrange(p) for _ in range(2 * genus)] + [0, 1]
        f[1] = f[1] if a4 is None else a4 % p
        group = Jacobian(PrimeField(p), f)
        derivative = group.ring.add(tuple(i * c % p for i, c in enumerate(f))[1:], ())
        if group.ring.xgcd(group.f, derivative)[0] == (1,):
            return group


def _binary_curve(field: BinaryField, rng: random.Random) -> Jacobian:
    return Jacobian(
        field, (rng.randrange(1, field.order), 0, rng.randrange(field.order), 1), (0, 1)
    )


@cache
def _tiny_groups(genus: int, a4: int | None, binary: bool) -> list[tuple[Jacobian, list[Divisor]]]:
    rng = random.Random(genus)
    if binary:
        curves = [
            _binary_curve(BinaryField(modulus), rng) for modulus in TINY_MODULI * _CURVES_PER_PRIME
        ]
        return [(group, list(group)) for group in curves]
    primes = TINY_PRIMES[genus] * _CURVES_PER_PRIME
    return [(group, list(group)) for p in primes for group in [_random_curve(p, genus, a4, rng)]]


def _applies(operation: str, trial: Trial) -> bool:
    """Whether operands of the right weights meet the operation's other conditions."""
    if operation == "mixed-add-shared-point":
        (u, v), (linear, y) = trial.operands
        ring = trial.group.ring
        return not ring.mod(u, linear) and ring.mod(v, linear) == y
    return OPERATIONS[operation].result != "point" or _weight(trial.result()) == 1


def _tiny_trials(definition: Definition, rng: random.Random) -> Iterator[Trial]:
    genus, shapes = definition.system.genus, OPERATIONS[definition.operation]
    for group, classes in _tiny_groups(
        genus, definition.assumes.get("a4"), definition.system.binary
    ):
        pools = [
            [D for D in classes if _weight(D) == _weight_of(s, genus)] for s in shapes[:2] if s
        ]
        if not all(pools):
            continue
        chosen = [tuple(map(rng.choice, pools)) for _ in range(_TRIALS_PER_TINY_CURVE)]
        if len(pools) == 2 and pools[0] == pools[1]:
            chosen += [(D, other) for D in pools[0][:4] for other in (D, group.neg(D))]
        trials = (Trial(group, operands) for operands in dict.fromkeys(chosen))
        yield from (trial for trial in trials if _applies(definition.operation, trial))


def _random_divisor(group: Jacobian, weight: int, rng: random.Random) -> Divisor:
    """A point, or a sum of more points than the genus, whose u need not split."""
    p, total, missing = group.ring.field.order, group.zero, 1 if weight == 1 else weight + 1
    while missing:
        linear = (rng.randrange(p), 1)
        (square,) = group.ring.mod(group.f, linear)
        y = pow(square, (p + 1) // 4, p)
        if y * y % p == square:
            total, missing = group.add(total, (linear, (y,))), missing - 1
    return total


def _halving_trial(p: int, rng: random.Random) -> Trial:
    """A curve made to fit: f = l^2 + a^2 (x + c) doubles (a, l) to a point."""
    ring = PolynomialRing(PrimeField(p))
    a, l = (rng.randrange(p), rng.randrange(p), 1), tuple(rng.randrange(p) for _ in range(3))
    c = (-(l[2] ** 2) - 2 * a[1]) % p
    f = ring.add(ring.mul(l, l), ring.mul(ring.mul(a, a), (c, 1)))
    return Trial(Jacobian(ring.field, f), ((a, ring.mod(l, a)),))


def _binary_trial(modulus: int, operands: int, rng: random.Random) -> Trial:
    """A curve made to fit a random point, which is then paired with its double."""
    field = BinaryField(modulus)
    x, y, a2 = (Residue(field, rng.randrange(field.order)) for _ in range(3))
    group = Jacobian(field, (int(y * (y + x) + x * x * (x + a2)), 0, int(a2), 1), (0, 1))
    point = (int(x), 1), (int(y),)
    return Trial(group, (point, group.add(point, point))[:operands])


def _large_trial(definition: Definition, p: int, rng: random.Random) -> Trial:
    genus, operation = definition.system.genus, definition.operation
    if definition.system.binary:
        return _binary_trial(p, 2 if OPERATIONS[operation].second else 1, rng)
    if operation == "double-to-weight-1":
        return _halving_trial(p, rng)
    group = _random_curve(p, genus, definition.assumes.get("a4"), rng)
    shapes = filter(None, OPERATIONS[operation][:2])
    operands = [_random_divisor(group, _weight_of(shape, genus), rng) for shape in shapes]
    if operation == "mixed-add-shared-point":
        operands[0] = group.add(operands[1], _random_divisor(group, 1, rng))
    elif operation == "add-to-weight-1":
        operands[1] = group.add(_random_divisor(group, 1, rng), group.neg(operands[0]))
    return Trial(group, tuple(operands))


def _affine(divisor: Divisor, genus: int, field: Field) -> list[int]:
    u, v = divisor
    if genus == 1:
        return [field.neg(u[0]), v[0] if v else 0]
    return [*u[-2::-1], *[0] * (_weight(divisor) - len(v)), *v[::-1]]


def _run(definition: Definition, trial: Trial, rng: random.Random) -> bool:
    """False if the formula calls the operands exceptional. FormulaError if it is wrong."""
    system, shapes = definition.system, OPERATIONS[definition.operation]
    p = trial.group.ring.field.order
    field = partial(Residue, trial.group.ring.field)
    f = [field(c) for c in trial.group.f]
    curve = CurveView({name: f[i] for name, i in system.curve_coefficients.items()})

    def represent(divisor: Divisor, shape: Shape | None, scales: Point) -> Point:
        affine = [field(c) for c in _affine(divisor, system.genus, trial.group.ring.field)]
        return system.represent(affine, curve, *scales) if shape in ("system", "plain") else affine

    operands = [
        represent(divisor, shape, [field(rng.randrange(1, p)) for _ in system.scales])
        for divisor, shape in zip(trial.operands, shapes, strict=False)
    ]
    try:
        got = dict(
            zip(definition.results, evaluate(definition, operands, f, field(1)), strict=True)
        )
    except ZeroDivisionError:
        return False
    scales = [got[name] for name in system.scales]
    if not all(scales):
        return False

    result = trial.result()
    if _weight(result) != _weight_of(shapes.result, system.genus):
        problem = f"the result has weight {_weight(result)}, yet no denominator is zero"
    else:
        expected = zip(got, represent(result, shapes.result, scales), strict=False)
        problem = "; ".join(f"{name} should be {int(e)}" for name, e in expected if got[name] != e)
    if not problem:
        return True
    example: dict[str, Any] = {
        "p": p,
        "f": trial.group.f,
        "operands": [tuple(map(int, operand)) for operand in operands],
        "returned": tuple(map(int, got.values())),
        "expected": result,
    }
    raise FormulaError(
        f"{definition.name} is wrong. Over GF({p}), on y^2{' + x y' * system.binary} = f(x) with "
        f"the coefficients "
        f"{example['f']} from degree 0, it takes {' and '.join(map(str, example['operands']))} to "
        f"({', '.join(got)}) = {example['returned']}, but {problem}.",
        example,
    )


def run_trials(definition: Definition) -> tuple[int, int]:
    """How many trials gave the right answer, and how many were exceptional."""
    rng = random.Random(0)
    outcomes = [_run(definition, trial, rng) for trial in _tiny_trials(definition, rng)]
    for modulus in (
        LARGE_MODULI if definition.system.binary else LARGE_PRIMES
    ) * _TRIALS_PER_LARGE_PRIME:
        trial = _large_trial(definition, modulus, rng)
        p = trial.group.ring.field.order
        if not _run(definition, trial, rng):
            raise FormulaError(
                f"{definition.name} is wrong: it has a zero denominator for the random divisors "
                f"{trial.operands} over GF({p}), which are not exceptional.",
                {
                    "p": p,
                    "f": trial.group.f,
                    "operands": trial.operands,
                    "returned": None,
                    "expected": trial.result(),
                },
            )
        outcomes.append(True)
    return outcomes.count(True), outcomes.count(False)
