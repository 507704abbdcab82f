"""A script that runs PARI and FLINT: one JSON request a line in, one line of hexadecimal out.

PARI gets a process of its own because it takes over the signal handlers, and crashes when it is
called from any thread but its first. FLINT does not hear Ctrl-C while it factors.
"""

import json
import os
import select
import signal
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cypari2 import Gen, Pari

_STACK_BYTES, _MAX_STACK_BYTES = 2**26, 2**32


def _end_with_input() -> None:
    """Ends this process once no one can write to it, however its parent ended.

    A second process keeps the watch, because no thread runs while PARI counts.
    """
    worker = os.getpid()
    if os.fork():
        return
    try:
        os.close(sys.stdout.fileno())  # the parent reads both to their ends
        os.close(sys.stderr.fileno())
        hang_up = select.poll()
        hang_up.register(sys.stdin, select.POLLHUP)
        hang_up.poll()
    finally:
        if os.getppid() == worker:
            os.kill(worker, signal.SIGKILL)
        os._exit(0)


@cache
def _pari() -> "Pari":
    import cypari2

    pari = cypari2.Pari(_STACK_BYTES, _MAX_STACK_BYTES)
    pari.default("debugmem", 0)
    # The wheel lacks the modular polynomials. Where they are installed, they save most of the time.
    for prefix in ("/usr", "/usr/local", sys.prefix):
        if Path(prefix, "share/pari/seadata").is_dir():
            pari.default("datadir", str(Path(prefix, "share/pari")))
    return pari


def _elements(p: int, modulus: list[int], coordinates: list[list[int]]) -> "list[Gen]":
    t = _pari().Mod(1, p)
    if len(modulus) > 2:
        t = _pari().ffgen(_pari().Polrev(modulus) * t, "t")
    return [sum((c * t**i for i, c in enumerate(a)), 0 * t) for a in coordinates]


def elliptic_order(p: int, modulus: list[int], curve: list[list[int]], cofactor: int) -> list[int]:
    E = _pari().ellinit(_elements(p, modulus, curve))
    return [int(E.ellsea(cofactor) if cofactor else E.ellcard())]


def frobenius_polynomial(p: int, modulus: list[int], f: list[list[int]]) -> list[int]:
    return [*map(int, _pari().Polrev(_elements(p, modulus, f)).hyperellcharpoly().Vecrev())]


def divisors(n: str, bits: int) -> list[int]:
    """Returns the primes of n. Given `bits`, it looks only for primes of that size, and lists the
    rest too."""
    import flint

    number = flint.fmpz(int(n, 16))
    return [int(d) for d, _ in (number.factor_smooth(bits, 0) if bits else number.factor())]


_TASKS: list[Callable[..., list[int]]] = [elliptic_order, frobenius_polynomial, divisors]

if __name__ == "__main__":
    _end_with_input()
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        task = next(task for task in _TASKS if task.__name__ == name)
        print(*map(hex, task(*arguments)), flush=True)
