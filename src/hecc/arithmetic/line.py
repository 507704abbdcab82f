"""An x-line or a Kummer surface in the C core."""

from collections.abc import Callable, Sequence
from functools import partial

from hecc._native import (
    IFMA,
    LIMB_BYTES,
    STOP,
    Handle,
    as_bytes,
    check,
    ffi,
    lib,
    owned,
    raise_for,
)
from hecc.arithmetic import lanes
from hecc.arithmetic.copies import Request, copy_for
from hecc.arithmetic.engine import NO_CODE, Code, pack_scalars
from hecc.arithmetic.strategy import Strategy, arithmetic
from hecc.fields.field import FieldElement
from hecc.fields.raw import context_of, data_of
from hecc.shapes.suite import Suite

Multiplier = Callable[[Sequence[int], Sequence[bytes]], list[bytes]]


class Ladder:
    """The ladder on one line. A point is bytes here, and holds the affine variables of the
    shape."""

    def __init__(self, suite: Suite, coefficients: Sequence[FieldElement]) -> None:
        self._suite, self._coefficients = suite, coefficients
        self._field, self._genus = coefficients[0].parent(), suite.shape.genus
        size = context_of(self._field).size
        self.affine_size = len(suite.shape.affine) * size
        self._result = ffi.typeof(f"char[{len(suite.system.variables) * size}]")
        self._handle = self._line(Strategy())
        self._lines: dict[tuple[Strategy, str | None], Handle] = {}
        self._patience = lanes.BITS_BEFORE_PACKING
        self._patience_for_lanes = lanes.bits_before_batches(self._field)

    def _line(self, strategy: Strategy, batch: Code = NO_CODE, packed: Code = NO_CODE) -> Handle:
        request, made = (
            Request(self._suite, self._field, arithmetic(strategy)),
            ffi.new("hecc_line **"),
        )
        context, copy = request.context, copy_for(request, "use")
        data = context.adopt(data_of(*self._coefficients), context_of(self._field))
        formulas = [copy.handle, ffi.from_buffer("hecc_limb[]", data), batch.handle, packed.handle]
        check(lib.hecc_line_new(made, context.handle, [formulas]))
        return owned(made[0], lib.hecc_line_free, context, batch, packed)

    def pack(self) -> None:
        """From now on, a single multiplication runs across the vector lanes if that is faster."""
        self._patience = 0
        if lanes.BACKEND and lanes.gains_from_packing(self._suite, self._field):
            from hecc.arithmetic.lane_code import packed_code  # slow to load

            code = packed_code(self._suite, self._coefficients, lanes.BACKEND)
            self._handle = self._line(Strategy(), packed=code)

    def multiply(self, affine: bytes, k: int, line: Handle = None) -> bytes:
        """Returns k times a point, for k >= 0.

        The result has the affine variables if it can. Otherwise it has the suite's variables.
        """
        bits = k.bit_length()
        if self._patience > 0:
            self._patience -= bits
            if self._patience <= 0:
                self.pack()
        out, limbs = ffi.new(self._result), (bits + 63) >> 6
        digits = k.to_bytes(limbs * LIMB_BYTES, "little")
        status = lib.hecc_line_mul(line or self._handle, out, affine, digits, limbs, STOP)
        if not status:
            return as_bytes(out)[: self.affine_size]
        if status != lib.HECC_NO_SOLUTION:
            raise_for(status)
        return as_bytes(out)

    def multiplier(self, strategy: Strategy, bits: int, count: int) -> Multiplier:
        """Returns the function for a batch of so many scalars of that length. Its results are those
        of `multiply`."""
        if strategy.backend == IFMA:
            if reason := lanes.obstacle(self._field, self._genus):
                raise lanes.refusal(reason)
        elif not lanes.leaves_them_open(strategy):
            return partial(self._one_by_one, strategy)
        elif not self._lanes_pay(bits, count):
            return lambda ks, points: [*map(self.multiply, points, ks)]
        if (key := (Strategy(), lanes.BACKEND)) not in self._lines:
            from hecc.arithmetic.lane_code import lane_code  # slow to load

            assert lanes.BACKEND
            code = lane_code(self._suite, self._coefficients, lanes.BACKEND)
            self._lines[key] = self._line(Strategy(), batch=code)
        return partial(self._in_lanes, self._lines[key])

    def _lanes_pay(self, bits: int, count: int) -> bool:
        if count < lanes.FEWEST_IN_A_BATCH or not lanes.are_of_use(self._field, self._genus):
            return False
        self._patience_for_lanes -= bits * count
        return self._patience_for_lanes <= 0

    def _one_by_one(
        self, strategy: Strategy, ks: Sequence[int], points: Sequence[bytes]
    ) -> list[bytes]:
        """Multiplies on the field arithmetic that the strategy asks for."""
        home, away = context_of(self._field), context_of(self._field, arithmetic(strategy))
        if (key := (strategy, None)) not in self._lines:
            self._lines[key] = self._line(strategy)
        return [
            home.adopt(self.multiply(away.adopt(point, home), k, self._lines[key]), away)
            for k, point in zip(ks, points, strict=True)
        ]

    def _in_lanes(self, line: Handle, ks: Sequence[int], points: Sequence[bytes]) -> list[bytes]:
        count, size = len(ks), self.affine_size
        out, done = ffi.new("char[]", count * size), ffi.new("bool[]", count)
        operands = b"".join(points), *pack_scalars(ks), count
        check(lib.hecc_line_mul_many(line, out, done, *operands, STOP))
        data = as_bytes(out)
        return [
            data[i * size : (i + 1) * size] if is_done else self.multiply(points[i], ks[i], line)
            for i, is_done in enumerate(done)
        ]
