"""Splitting a scalar into short parts, one for each power of an endomorphism.

A relation is a sum of multiples of those powers that is the zero map. So k may be changed by any
relation. Rounding (k, 0, ..., 0) to the lattice of relations leaves parts that are each at most
half the sum of a column of its basis.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hecc._runtime.native import LIMB_BYTES, check, ffi, lib, pack_integer
from hecc.fields.field import FieldElement

MAX_PARTS = 600


def _multiples(a: Sequence[int], monic: Sequence[int]) -> list[list[int]]:
    """Returns a, T a, T^2 a, ... modulo a monic polynomial. That is the matrix of multiplication by
    a."""
    import flint

    row, modulus, rows = flint.fmpz_poly([*a]), flint.fmpz_poly([*monic]), []
    for _ in range(modulus.degree()):
        row %= modulus
        rows.append([int(row[i]) for i in range(modulus.degree())])
        row *= flint.fmpz_poly([0, 1])
    return rows


def _first_row_of_inverse(matrix: Sequence[Sequence[int]]) -> tuple[list[int], int]:
    """Returns the numerators of that row, and the size of the determinant."""
    import flint

    columns = flint.fmpz_mat([[*row] for row in matrix]).transpose()
    size = abs(columns.det())
    solution = columns.solve(flint.fmpz_mat([[size * int(i == 0)] for i in range(len(matrix))]))
    return [int(c.p) for c in solution.entries()], int(size)


def _limbs(numbers: Iterable[int], width: int) -> bytes:
    return b"".join(n.to_bytes(width * LIMB_BYTES, "little", signed=True) for n in numbers)


class Lattice(NamedTuple):
    basis: Sequence[Sequence[int]]
    numerators: Sequence[int]
    """Divided by `period`, these are the multiples of the basis whose sum is (1, 0, ..., 0)."""
    period: int

    @classmethod
    def spanned_by(cls, basis: Sequence[Sequence[int]]) -> "Lattice":
        return cls(basis, *_first_row_of_inverse(basis))

    @classmethod
    def of_multiples(cls, P: Sequence[int], Q: Sequence[int]) -> "Lattice":
        """Returns the multiples of P in Z[T]/Q, for a map at which both vanish. Q is monic."""
        if len(P) < len(Q) and P[-1] == 1:
            return cls._of_short_monic(P, Q)
        return cls.spanned_by(_multiples(P, Q))

    @classmethod
    def _of_short_monic(cls, P: Sequence[int], Q: Sequence[int]) -> "Lattice":
        """Solves b Q = N + w P, working modulo P. Then 1/P = -w/N modulo Q."""
        import flint

        b, period = _first_row_of_inverse(_multiples(Q, P))
        w = flint.fmpz_poly([*b]) * flint.fmpz_poly([*Q]) // flint.fmpz_poly([*P])
        return cls(_multiples(P, Q), [-int(w[i]) for i in range(len(Q) - 1)], period)


class Images(NamedTuple):
    """How to apply the endomorphism, as in hecc_splitting. By default it is the Frobenius map."""

    factors: Sequence[FieldElement] = ()
    conjugates: bool = False
    fourq: Sequence[FieldElement] = ()
    """The constants of FourQ's maps, where those are the endomorphisms."""


_FROBENIUS = Images()


class Splitting:
    """Owns the integers of a hecc_splitting."""

    def __init__(self, lattice: Lattice, images: Images = _FROBENIUS) -> None:
        self.images, self.period = images, lattice.period
        bound = max(sum(map(abs, column)) for column in zip(*lattice.basis, strict=True))
        self.part_limbs, self.parts = bound.bit_length() // 64 + 1, len(lattice.basis)
        below = self.fraction_limbs = pack_integer(self.period)[1] + 2
        self.capacity = 64 * (below - 1)
        """The most bits that the core takes. A longer scalar is first reduced by the period."""
        half = 1 << 64 * (below + self.part_limbs) - 1
        fractions = ((c << 64 * below) // self.period for c in lattice.numerators)
        self.fractions = [(c + half) % (2 * half) - half for c in fractions]
        self.relations = [-c for row in lattice.basis for c in row]
        self._arrays = [
            ffi.from_buffer("hecc_limb[]", _limbs(self.fractions, below + self.part_limbs)),
            ffi.from_buffer("hecc_limb[]", _limbs(self.relations, self.part_limbs)),
        ]
        self.part_bits = (
            bound // 2 + (bound >> 60) + 2
        ).bit_length()  # the fractions are not exact
        self.fields = [self.parts, self.part_limbs, below, *self._arrays, self.part_bits]
        """The members of a hecc_splitting that come before its factors."""

    def split(self, k: int) -> list[int]:
        size = self.part_limbs * LIMB_BYTES
        out = ffi.new("char[]", self.parts * size)
        check(lib.hecc_split_scalar(out, [self.fields], *pack_integer(k % self.period)))
        data = ffi.buffer(out)
        return [
            int.from_bytes(data[i : i + size], "little", signed=True)
            for i in range(0, len(data), size)
        ]
