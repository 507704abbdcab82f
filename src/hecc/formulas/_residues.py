"""Elements of the reference's fields, with the operators that a formula uses."""

from __future__ import annotations

from dataclasses import dataclass

from hecc.reference._fields import Field, PrimeField


@dataclass(frozen=True)
class Residue:
    field: Field
    value: int

    def _value_of(self, other: Residue | int) -> int:
        if isinstance(other, Residue):
            return other.value
        return other % (self.field.order if isinstance(self.field, PrimeField) else 2)

    def __add__(self, other: Residue | int) -> Residue:
        return Residue(self.field, self.field.add(self.value, self._value_of(other)))

    def __sub__(self, other: Residue | int) -> Residue:
        return self + other * -1

    def __mul__(self, other: Residue | int) -> Residue:
        return Residue(self.field, self.field.mul(self.value, self._value_of(other)))

    def __truediv__(self, other: Residue | int) -> Residue:
        if not (divisor := self._value_of(other)):
            raise ZeroDivisionError
        return self * Residue(self.field, self.field.inv(divisor))

    def __pow__(self, exponent: int) -> Residue:
        return self * self ** (exponent - 1) if exponent > 1 else self

    def __bool__(self) -> bool:
        return bool(self.value)

    def __int__(self) -> int:
        return self.value
