"""Pollard's rho with distinguished points, as independent tasks."""

import math
import random
from contextlib import closing
from itertools import count

from hecc._checks import shown
from hecc._durations import seconds_for
from hecc._jobs import Job, core_count
from hecc._native import LIMB_BYTES, STOP, check, ffi, lib
from hecc.arithmetic.group import GroupElement
from hecc.arithmetic.parts import (
    adding_engine_of,
    bare_group,
    divisor_of,
    element_of,
    model_of,
)
from hecc.orders.steps import seconds_per_step
from hecc.shapes.mumford.model import Model

_WALKERS = 128
_TRAILS_PER_WALKER = 16  # in a task; each walker's last one is lost
_POINTS_KEPT_BITS = 12  # about so many distinguished points lead to a collision
_MAX_RARE_BITS = 12  # keeps a task within a second
# A walk in a group of l elements avoids a collision for t steps with the chance exp(-t^2 / 2l).
_PATIENCE = 12

Pair = tuple[int, int]  # (a, b) for a base + b target


def seconds_to_walk(model: Model, prime: int) -> float:
    return seconds_for(math.isqrt(2 * prime), seconds_per_step(model) / core_count())


def _walk(
    model: Model, operands: tuple[bytes, bytes], prime: int, rare_bits: int, seed: int, task: int
) -> list[tuple[bytes, Pair]]:
    """The distinguished points of fresh walkers. Tasks with one seed share their jumps."""
    group = bare_group(model)
    base, target = (element_of(group, divisor) for divisor in operands)

    def draw(rng: random.Random) -> tuple[GroupElement, Pair]:
        a, b = rng.randrange(prime), rng.randrange(prime)
        return a * base + b * target, (a, b)

    shared, own = random.Random(seed), random.Random(f"{seed} {task}")
    jumps = [draw(shared) for _ in range(lib.HECC_JUMPS)]
    (start, first), (gap, step) = draw(own), draw(own)
    positions = [start := start + gap for _ in range(_WALKERS)]
    arrays = [
        ffi.from_buffer("hecc_limb[]", data)
        for data in (
            bytearray().join(divisor_of(D) for D in positions),
            bytearray(_WALKERS * lib.HECC_JUMPS * LIMB_BYTES),
            b"".join(divisor_of(D) for D, _ in jumps),
        )
    ]
    walkers = ffi.new("hecc_walkers *", [_WALKERS, *arrays, rare_bits])
    limbs, room = len(divisor_of(base)) // LIMB_BYTES, 2 * _WALKERS * _TRAILS_PER_WALKER
    record = 1 + limbs + lib.HECC_JUMPS
    found, finds = ffi.new("size_t *"), ffi.new("hecc_limb[]", room * record)
    rounds = _TRAILS_PER_WALKER << rare_bits
    engine = adding_engine_of(group, _WALKERS * rounds)
    check(lib.hecc_walk(engine.handle, walkers, found, finds, room, rounds, STOP))

    points = []
    for place in range(0, found[0] * record, record):
        uses = ffi.unpack(finds + place + 1 + limbs, lib.HECC_JUMPS)
        a, b = (
            first[side]
            + (finds[place] + 1) * step[side]
            + sum(used * pair[side] for used, (_, pair) in zip(uses, jumps, strict=True))
            for side in (0, 1)
        )
        points.append(
            (ffi.buffer(finds + place + 1, len(divisor_of(base)))[:], (a % prime, b % prime))
        )
    return points


def rho(base: GroupElement, target: GroupElement, prime: int, job: Job) -> int | None:
    """Both are killed by a prime above 2^32, and the base is not zero. None, which is wrong with a
    chance below 2^-64, if the target is no multiple of the base."""
    root = math.isqrt(prime)
    rare_bits = min(max(root.bit_length() - _POINTS_KEPT_BITS, 6), _MAX_RARE_BITS)
    seed, seen = random.getrandbits(64), dict[bytes, Pair]()
    operands = model_of(base), (divisor_of(base), divisor_of(target)), prime, rare_bits, seed
    task = f"a logarithm in a subgroup of prime order {shown(prime)}"
    job.require_time(task, seconds_to_walk(model_of(base), prime))
    check_pace = job.pace(task, math.isqrt(2 * prime))
    with closing(job.map(_walk, ((*operands, number) for number in count()))) as results:
        for points in results:
            for position, (a, b) in points:
                c, d = seen.setdefault(position, (a, b))
                if b != d:
                    return (c - a) * pow(b - d, -1, prime) % prime
            steps = len(seen) << rare_bits
            if steps > _PATIENCE * root + (_PATIENCE << rare_bits):
                break
            check_pace(steps)
            job.progress("Pollard's rho", -math.expm1(-(steps**2) / (2 * prime)))
    return None
