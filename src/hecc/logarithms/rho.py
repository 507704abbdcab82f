"""Pollard's rho with distinguished points, as independent tasks."""

import itertools
import math
import operator
import random
from contextlib import closing

from hecc._runtime.checks import shown
from hecc._runtime.durations import seconds_for
from hecc._runtime.jobs import Job, core_count
from hecc.logarithms.steps import searching_group, seconds_per_batched_step
from hecc.models.hyperelliptic.model import Model
from hecc.multiply.group import GroupElement
from hecc.multiply.insides import divisor_of, element_of, model_of, search_kernel_of
from hecc.multiply.lanes import adds_in_lanes
from hecc.multiply.searching import JUMPS, walk

_WALKERS = 128
_TRAILS_PER_WALKER = 16  # in a task; each walker's last one is lost
_POINTS_KEPT_BITS = 12  # about so many distinguished points lead to a collision
_MAX_RARE_BITS = 12  # keeps a task within a second
# A walk in a group of l elements avoids a collision for t steps with the chance exp(-t^2 / 2l).
_PATIENCE = 12

Pair = tuple[int, int]  # (a, b) for a base + b target


def seconds_to_walk(model: Model, prime: int) -> float:
    return seconds_for(math.isqrt(2 * prime), seconds_per_batched_step(model) / core_count())


def _walk(
    model: Model, operands: tuple[bytes, bytes], prime: int, rare_bits: int, seed: int, task: int
) -> list[tuple[bytes, Pair]]:
    """The distinguished points of fresh walkers. Tasks with one seed share their jumps."""
    group = searching_group(model)
    base, target = (element_of(group, divisor) for divisor in operands)

    def draw(rng: random.Random) -> tuple[GroupElement, Pair]:
        a, b = rng.randrange(prime), rng.randrange(prime)
        return a * base + b * target, (a, b)

    shared, own = random.Random(seed), random.Random(f"{seed} {task}")
    jumps = [draw(shared) for _ in range(JUMPS)]
    (start, first), (gap, step) = draw(own), draw(own)
    count, trails = _WALKERS, _TRAILS_PER_WALKER
    if rare_bits == _MAX_RARE_BITS and adds_in_lanes(model):  # more of them share each inversion
        count, trails = 2 * count, trails // 2
    positions = [divisor_of(start := start + gap) for _ in range(count)]
    rounds, steps = trails << rare_bits, [divisor_of(D) for D, _ in jumps]
    kernel = search_kernel_of(group, count * rounds)
    _, finds = walk(kernel, positions, steps, rare_bits, rounds, room=2 * count * trails)

    # Both numbers of a pair ride in one integer, far enough apart for any sum here.
    apart = prime.bit_length() + 32
    origin, gap_pair, *jump_pairs = (
        a + (b << apart) for a, b in (first, step, *(pair for _, pair in jumps))
    )
    points = []
    for number, position, uses in finds:
        walked = sum(map(operator.mul, uses, jump_pairs))
        b, a = divmod(origin + (number + 1) * gap_pair + walked, 1 << apart)
        points.append((position, (a % prime, b % prime)))
    return points


def rho(base: GroupElement, target: GroupElement, prime: int, job: Job) -> int | None:
    """Returns the logarithm. A prime above 2^32 kills both elements, and the base is not zero.

    The result is None if the target is no multiple of the base. That is wrong with a chance below
    2^-64.
    """
    root = math.isqrt(prime)
    rare_bits = min(max(root.bit_length() - _POINTS_KEPT_BITS, 6), _MAX_RARE_BITS)
    seed, seen = random.getrandbits(64), dict[bytes, Pair]()
    operands = model_of(base), (divisor_of(base), divisor_of(target)), prime, rare_bits, seed
    task = f"a logarithm in a subgroup of prime order {shown(prime)}"
    job.require_time(task, seconds_to_walk(model_of(base), prime))
    check_pace = job.pace(task, math.isqrt(2 * prime))
    with closing(job.map(_walk, ((*operands, number) for number in itertools.count()))) as results:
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
