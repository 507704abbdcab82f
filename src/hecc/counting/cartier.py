"""The Cartier-Manin matrix, and what it tells: the p-rank, and the Frobenius polynomial modulo p.

For y^2 = f it is made of the coefficients c(i p - j) of f^((p - 1)/2), for i and j from 1 to g.
"""

import math
from collections.abc import Sequence
from typing import SupportsInt, TypeAlias

from hecc._runtime.durations import seconds_for
from hecc._runtime.jobs import Job, core_count
from hecc._runtime.memory import MAX_BYTES
from hecc.fields.core_form import integers_of
from hecc.fields.digits import digits_of
from hecc.fields.field import GF, FieldElement
from hecc.fields.poly import Poly, polygen
from hecc.models.hyperelliptic.model import Model
from hecc.models.hyperelliptic.other_models import odd_degree_models

Matrix: TypeAlias = list[list[FieldElement]]

LARGEST_PRIME_BITS = 50  # matrix_products.py needs floats that are nearly exact
_LARGEST_RECURRENCE = 128  # rows of its matrix over GF(p), for the same reason
_LONGEST_POWER = 2**22  # words; keeps one call of FLINT within a few seconds


def _seconds_by_power(model: Model) -> float:
    """Estimates the time of the direct method. Both estimates are rough fits to an AMD Zen 4."""
    p, n = model.field.characteristic(), model.field.degree()
    words = (model.genus + 1) * p * (2 * n - 1)
    return 5e-7 * words * (1 if n == 1 else 4) if words <= _LONGEST_POWER else math.inf


def _seconds_by_recurrence(model: Model) -> float:
    p, size = model.field.characteristic(), model.simplified[1].degree() * model.field.degree()
    if not 4 * size + 40 < p < 2**LARGEST_PRIME_BITS or size > _LARGEST_RECURRENCE:
        return math.inf
    width = min(math.isqrt(p // 12), MAX_BYTES // (32 * size**2), 2**19)
    each = size**2 * (1.4e-8 * p.bit_length() / min(core_count(), 4) + 1.5e-9 * size)
    return 0.15 + seconds_for(5 * width + p // width, each)


def seconds_for_cartier(model: Model) -> float:
    """Estimates the time for the matrix. It is infinite if there is no method."""
    return min(_seconds_by_power(model), _seconds_by_recurrence(model))


def _by_power(f: Poly, g: int) -> Matrix:
    import flint

    field, p = f.base_ring(), f.base_ring().characteristic()
    places = [[i * p - j for j in range(1, g + 1)] for i in range(1, g + 1)]
    if field.degree() == 1:
        power = flint.nmod_poly([*integers_of(f)], p) ** (p // 2)
        return [[field(int(power[k]) if k >= 0 else 0) for k in row] for row in places]
    theirs = flint.fq_default_ctx(modulus=flint.fmpz_mod_poly_ctx(p)([*field.modulus()]))
    terms = [theirs(flint.fmpz_poly([*digits_of(c, p)])) for c in integers_of(f)]
    ring = flint.fq_default_poly_ctx(theirs)
    large = sum((ring(c).left_shift(i) for i, c in enumerate(terms)), ring.zero()) ** (p // 2)
    return [
        [field([*map(int, large[k].to_list())] if k >= 0 else 0) for k in row] for row in places
    ]


def _over_prime_field(matrix: Matrix, field: GF) -> list[list[int]]:
    """The same linear map on coordinates: each entry becomes a block of n rows and columns."""
    p, n = field.characteristic(), field.degree()
    basis, rows = [field.gen() ** k for k in range(n)], list[list[int]]()
    for row in matrix:
        columns = [digits_of((a * b).to_integer(), p, n) for a in row for b in basis]
        rows += map(list, zip(*columns, strict=True))
    return rows


def _from_prime_field(rows: Sequence[Sequence[SupportsInt]], field: GF) -> Matrix:
    """The inverse of `_over_prime_field`: the first column of a block holds its coordinates."""
    n = field.degree()
    return [
        [field([int(row[j]) for row in rows[i : i + n]]) for j in range(0, len(rows[0]), n)]
        for i in range(0, len(rows), n)
    ]


def _one_period(f: Poly, job: Job) -> Matrix:
    """Takes the state (c(k), ..., c(k - d + 1)) from k = 0 to k = p - 1, where d = deg f.

    The power obeys 2 k c(k) = the sum of (i - 2 k) f(i) c(k - i) for i from 1 to d, as f(0) = 1.
    Under k -> -k this recurrence becomes its own adjoint. So a bilinear form on the states at
    -k - 1 and at k does not depend on k, and the first half of the period gives the second.
    """
    import flint

    from hecc.counting.matrix_products import linear_product  # here, as numpy is slow to load

    field, d, p = f.base_ring(), f.degree(), f.base_ring().characteristic()
    half = p // 2

    def linear(matrix: Matrix) -> flint.nmod_mat:
        return flint.nmod_mat(_over_prime_field(matrix, field), p)

    def transposed_form(k: int) -> flint.nmod_mat:
        return linear([[f[1 + a + b] * (2 * k + 1 + a - b) for a in range(d)] for b in range(d)])

    # Step k is constant + k slope, over 2 k.
    constant = linear([[i * f[i] for i in range(1, d + 1)]] + [[field(0)] * d] * (d - 1))
    shift = [[field(2 * (i == j)) for j in range(d)] for i in range(d - 1)]
    slope = linear([[-2 * f[i] for i in range(1, d + 1)], *shift])
    # The form may be degenerate near k = 0, so the first and the last d steps are taken one by one.
    A, B = ([[*map(int, row)] for row in m.tolist()] for m in (constant + slope * d, slope))
    first = _from_prime_field(linear_product(A, B, half - d, p, job), field)
    second = transposed_form(d).inv() * linear([*map(list, zip(*first, strict=True))])
    period = second * transposed_form(half) * linear(first)
    for k in range(d, 0, -1):
        period = (constant - slope * k) * period * (constant + slope * k)
    # The factors 2 k that were left out multiply to (-1)^(half + 1 + d), by Wilson's theorem.
    return _from_prime_field((period * (-1) ** (half + 1 + d)).tolist(), field)


def _dot(a: Sequence[FieldElement], b: Sequence[FieldElement]) -> FieldElement:
    return sum((x * y for x, y in zip(a, b, strict=True)), 0 * a[0])


def _times(A: Matrix, B: Matrix) -> Matrix:
    columns = [*zip(*B, strict=True)]
    return [[_dot(row, column) for column in columns] for row in A]


def _rows_from_period(f: Poly, g: int, period: Matrix) -> Matrix:
    """The recurrence leaves c(p), ..., c(g p) open. They follow from how the power must end.

    That has one solution. The difference of two would be the power times a polynomial in x^p,
    of too low a degree.
    """
    import flint

    field, d = f.base_ring(), f.degree()
    p, n, zero = field.characteristic(), field.degree(), field(0)
    # Column k - 1 has the coefficients of the unknown c(k p), and the last has the constant terms.
    state, rows = [[zero] * (g + 1) for _ in range(d)], []
    for k in range(g + 1):
        opening = [field(int(j == (k - 1) % (g + 1))) for j in range(g + 1)]
        state = _times(period, [opening, *state[:-1]])
        rows.append(state[:g])
    top = pow(Poly(f.list()[::-1]), p // 2, polygen(field) ** d)
    beyond = (g + 1) * p - 1 - d * (p // 2)  # how far the last state starts above the degree
    system = [
        [*row[:g], (top[i - beyond] if i >= beyond else zero) - row[g]]
        for i, row in enumerate(state)
    ]
    solved, _ = flint.nmod_mat(_over_prime_field(system, field), p).rref()
    unknowns = [field([int(solved[k * n + i, g * n]) for i in range(n)]) for k in range(g)]
    return [[_dot(entry, [*unknowns, field(1)]) for entry in row] for row in rows[:g]]


def _by_recurrence(f: Poly, g: int, job: Job) -> Matrix:
    """Returns the matrix. It works on f(x + a)/f(a), for an integer a that is no root."""
    field = f.base_ring()
    a = next(a for a in range(f.degree() + 1) if f(a))
    moved = f(polygen(field) + a) / f(a)
    matrix = _rows_from_period(moved, g, _one_period(moved, job))

    def shift(by: int, scale: FieldElement) -> Matrix:
        """Returns the change of the basis x^j dx/y under x -> x + by."""
        return [[scale * math.comb(j, i) * by ** max(j - i, 0) for j in range(g)] for i in range(g)]

    scale = f(a) ** (field.characteristic() // 2)
    return _times(_times(shift(-a, scale), matrix), shift(a, field(1)))


def cartier_matrix(model: Model, job: Job) -> Matrix:
    (_, f, h), g, p = model.simplified, model.genus, model.field.characteristic()
    if p == 2:
        zero = model.field(0)
        return [
            [h[2 * i - j] if 2 * i >= j else zero for j in range(1, g + 1)] for i in range(1, g + 1)
        ]
    if (seconds := seconds_for_cartier(model)) == math.inf:
        raise ValueError(
            f"hecc has no method for the Cartier matrix of this curve of genus {g} in a "
            f"characteristic of {p.bit_length()} bits. The characteristic may have at most "
            f"{LARGEST_PRIME_BITS} bits, and fewer in a high genus or over a large extension."
        )
    job.require_time("computing the Cartier matrix", seconds)
    return _by_power(f, g) if seconds == _seconds_by_power(model) else _by_recurrence(f, g, job)


def rank(matrix: Matrix, *, stable: bool = False) -> int:
    """Returns the rank of A, or if `stable` that of the Hasse-Witt matrix A^(g-1) ... A^(1) A.

    A^(k) has the p^k-th powers of the entries of A. The product has the rank of the g-th power of
    the map v -> (A v)^(1/p), which is linear over GF(p).
    """
    import flint

    field = matrix[0][0].parent()
    p, n, g = field.characteristic(), field.degree(), len(matrix)
    if g == 1 or not any(map(any, matrix)):  # this spares a large matrix over a large extension
        return int(bool(matrix[0][0]))
    linear = flint.nmod_mat(_over_prime_field(matrix, field), p)
    if stable:
        root = field.gen().frobenius(-1)
        images = [digits_of((root**k).to_integer(), p, n) for k in range(n)]
        roots = [
            [images[j % n][i % n] if i // n == j // n else 0 for j in range(g * n)]
            for i in range(g * n)
        ]
        linear = (flint.nmod_mat(roots, p) * linear) ** g
    return linear.rank() // n


def frobenius_modulo_p(model: Model, job: Job) -> list[int]:
    """Over GF(p) it is T^g times the characteristic polynomial of the matrix (Manin 1961)."""
    import flint

    shortest = next(odd_degree_models(model), model)
    matrix = _over_prime_field(cartier_matrix(shortest, job), model.field)
    characteristic = flint.nmod_mat(matrix, model.field.order()).charpoly()
    return [0] * model.genus + [*map(int, characteristic.coeffs())]
