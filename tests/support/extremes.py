"""Calls past the stated limits, and calls that would run for minutes or hours.

The tests check that these are refused or stopped; tests/benchmarks measures how soon.
"""

import faulthandler
import math
import os
import random
import signal
import sys
import threading
import time
from contextlib import contextmanager
from functools import cache, partial

import sympy

import hecc
from hecc import GF, EllipticCurve, HyperellipticCurve, Poly, Subgroup, polygen
from hecc.timing.workloads import fitted_divisor
from support.curves import random_jacobian, random_poly

LARGEST_PRIME = 2**4096 - 2549
F, rng, s = GF(101), random.Random(0), sympy.Symbol("s")
P = EllipticCurve(F, [1, 1])(0, 1)

# What each is refused with.
PAST_THE_LIMITS = {
    "prime": (lambda: GF(2**10**6 + 1), "4096 bits"),
    "binary field": (lambda: GF(2**10**6), "8192 bits"),
    "extension": (lambda: GF(3, 10**18), "8192 bits"),
    "modulus": (lambda: GF(3, 2, "t^999999999"), "at most 2"),
    "text": (lambda: Poly("x^999999999", F), "4096"),
    "text after hard work": (lambda: Poly("(x + 1)^4096 * x", GF(LARGEST_PRIME)), "4096"),
    "tower of powers": (lambda: Poly("(" * 99 + "x" + "^9)" * 99, F), "4096"),
    "power of y": (lambda: HyperellipticCurve("(y + x)^999999999 = x", field=F), "at most 2"),
    "brackets": (lambda: Poly("(" * 10**6 + "x" + ")" * 10**6, F), "100 deep"),
    "sympy": (lambda: Poly((s + 1) ** 999999999, F), "4096"),
    "power": (lambda: polygen(F) ** 999999999, r"2\^18"),
    "coefficients": (lambda: Poly(range(10**18), F), r"2\^18"),
    "genus": (lambda: HyperellipticCurve("x^2003 + x + 1", field=GF(LARGEST_PRIME)), "1000"),
    "scalar": (lambda: 2**2**20 * P, r"2\^20"),
    "exponent": (lambda: F(2) ** 2**2**20, r"2\^20"),
    "table": (lambda: P.precompute(10**12), "size must be"),
    "threads": (lambda: P.parent().mul_many([1], [P], threads=10**6), "1024"),
    "lifts": (lambda: many_lifts(), "65536"),
    "subgroup": (lambda: Subgroup(P, 2**10**6 + 1), "no larger than the group"),
    "order": (lambda: random_jacobian(GF(2**127 - 1), 2, rng).order(), "would take"),
    "generating": (lambda: hecc.generate(bits=10**6), "512"),
}


def many_lifts():
    x, u = polygen(F), Poly(1, F)
    for root in range(20):
        u *= x - root
    return HyperellipticCurve(u * (x**21 + 2) + 1).jacobian().lift_u(u, all=True)


@cache
def large_divisor():
    return fitted_divisor(GF(2**127 - 1), 300, rng)


def dense(field, degree):
    return Poly(random_poly(field, 64, rng).list() * (degree // 64), field)


def logarithm():
    G = hecc.generate(genus=2, bits=80, seed=1).generator()
    return partial((10**22 * G).log, G, time_limit=math.inf)


def counting(q, genus):
    return partial(random_jacobian(GF(q), genus, rng).order, time_limit=math.inf)


# Each prepares its operands, and gives the long call.
LONG_CALLS = {
    "multiplying": lambda: partial(large_divisor().mul, 2**10**6),
    "many products": lambda: partial(
        large_divisor().parent().mul_many, [2**10**6] * 2, [large_divisor()] * 2, threads=2
    ),
    "products in lockstep": lambda: partial(
        (D := fitted_divisor(GF(LARGEST_PRIME), 3, rng)).parent().mul_many,
        [2**4000] * 512,
        [D] * 512,
    ),
    "products that may take the lanes": lambda: partial(
        (D := fitted_divisor(GF(2**127 - 1), 3, rng)).parent().mul_many, [3**10**5] * 512, [D] * 512
    ),
    "ladders that may take the lanes": lambda: partial(
        (K := hecc.named_curve("Curve448").group.kummer()).mul_many, [3**10**5] * 512, [K(5)] * 512
    ),
    "a sum of multiples": lambda: partial(
        large_divisor().parent().msm, [3**9999] * 99, [large_divisor()] * 99
    ),
    "a table": lambda: partial(large_divisor().precompute, 10**4),
    "a product of polynomials": lambda: partial(pow, dense(GF(LARGEST_PRIME), 2**15), 2),
    "a gcd": lambda: partial(dense(GF(2**521 - 1), 2**17).gcd, dense(GF(2**521 - 1), 2**16) + 1),
    "a modular power": lambda: partial(pow, polygen(F), 3**10**5, dense(F, 2**12)),
    "a default modulus": lambda: partial(GF, 3, 5003),
    "a binary modulus": lambda: partial(GF, 2, 8189),
    "a trace": lambda: GF(7, 3**7).random_element(rng).trace,
    "a conjugate": lambda: partial(GF(7, 3**7).random_element(rng).frobenius, -1),
    "a square root": lambda: (GF(7, 3**7).random_element(rng) ** 2).sqrt,
    "a random element": lambda: fitted_divisor(GF(2**1279 - 1), 300, rng).parent().random_element,
    "proving a prime order": lambda: partial(
        Subgroup, fitted_divisor(GF(2**521 - 1), 400, rng), 2**200003 - 1
    ),
    "counting points": lambda: counting(2, 30),
    "searching for an order": lambda: counting(2**36, 2),
    "a Cartier matrix": lambda: counting(2**40 - 87, 2),
    "counting with PARI": lambda: counting(2**521 - 1, 1),
    "a logarithm": logarithm,
    "generating": lambda: partial(hecc.generate, genus=1, bits=512, seed=2),
}


@contextmanager
def ctrl_c_after(seconds, deadline=3.0):
    """Fails if the block then works for more than `deadline` seconds of CPU time.

    That clock ignores a busy machine. A block that never ends takes the process down after two
    minutes, with a traceback.
    """
    thread, sent = threading.get_ident(), []

    def press():
        sent.append(time.process_time())
        signal.pthread_kill(thread, signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer, start = threading.Timer(seconds, press), time.process_time()
    faulthandler.dump_traceback_later(120, exit=True, file=sys.__stderr__)
    try:
        timer.start()
        yield
    finally:
        # A call that holds the GIL delays the timer too, so count from when it was due.
        due = min([*sent, start + seconds * os.cpu_count()])
        late = time.process_time() - due
        faulthandler.cancel_dump_traceback_later()
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGINT, previous)
        assert late < deadline, f"Ctrl-C was obeyed only after {late:.1f} seconds of work"
