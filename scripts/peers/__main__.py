"""Time hecc against other libraries, in turn on this machine.

Constant time is set only against constant time, which for hecc is its key exchange.

Run it with the Python of .venv. Each peer is a process that is given the same element and scalars,
and must give the same products. A peer that is absent is skipped with a notice. --python names
another Python for the peers to be imported in, since Sage and cypari2 do not install together.
"""

import argparse
import contextlib
import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from rivals import RIVALS

import hecc
from hecc._runtime.machine import describe_machine
from hecc._runtime.native import BACKENDS
from hecc._runtime.tables import Cell, Table
from hecc.fields.core_form import integers_of
from hecc.multiply.group import GroupElement
from hecc.multiply.insides import divisor_of, model_of, pair_of, planner_of
from hecc.multiply.measuring import count_many
from hecc.timing.cycles import CycleClock
from hecc.timing.limit import word_products
from hecc.timing.workloads import random_prime

SECONDS_PER_SAMPLE = 0.005
BASELINES = ["GMP"] if "gmp" in BACKENDS else []


class Case(NamedTuple):
    title: str
    base: GroupElement
    standard: str = ""  # OpenSSL's name, where it has code of its own for the curve
    subgroup: hecc.Subgroup | None = None  # given for constant time, where a product is [[x]]

    @property
    def bits(self) -> int:
        return int(
            (
                self.base.parent().base_ring().order() ** model_of(self.base.parent()).genus
            ).bit_length()
        )

    def random_scalar(self, rng: random.Random) -> int:
        """X25519 takes only multiples of 8 that have 255 bits."""
        if self.standard == "X25519":
            return rng.getrandbits(251) << 3 | 1 << 254
        return rng.getrandbits(self.bits - 2) | 1 << self.bits - 2

    def request(self) -> dict[str, object]:
        model = model_of(self.base.parent())
        u, v = (integers_of(a) for a in pair_of(self.base))
        return {
            "p": model.field.order(),
            "f": integers_of(model.f),
            "u": u,
            "v": v,
            "standard": self.standard,
            "constant_time": self.subgroup is not None,
        }


def cases(rng: random.Random) -> Iterator[Case]:
    def generic(genus: int, p: int, title: str) -> Case:
        """Without an Edwards form or a Kummer surface, which hecc would use by itself."""
        while True:
            f = [*(rng.randrange(p) for _ in range(2 * genus)), 0, 1]
            J = hecc.HyperellipticCurve(f, field=hecc.GF(p)).jacobian()
            if not (planner_of(J).forms.edwards or planner_of(J).forms.kummer):
                return Case(f"genus {genus}, {title}", J.random_element(rng))

    for genus, bits in (
        (1, 192),
        (1, 256),
        (1, 384),
        (2, 61),
        (2, 124),
        (2, 128),
        (3, 61),
        (3, 85),
    ):
        yield generic(genus, random_prime(bits, rng), f"{bits}-bit p")
    yield generic(2, 2**127 - 1, "2^127 - 1")
    standards = {"P-256": "prime256v1", "P-384": "secp384r1", "P-521": "secp521r1"}
    standards |= {"secp256k1": "secp256k1"}
    for name, standard in standards.items():
        yield Case(name, hecc.named_curve(name).group.random_element(rng), standard)
    for name, standard in (standards | {"Curve25519": "X25519"}).items():
        S = hecc.named_curve(name)
        yield Case(name, rng.randrange(1, S.order()) * S.generator(), standard, S)


class Peer:
    def __init__(self, name: str, python: str) -> None:
        command = [python, str(Path(__file__).with_name("rivals.py")), name]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.name = name
        self.greeting: dict[str, str] = json.loads(self._ask(None))

    def takes(self, case: Case) -> bool:
        return bool(json.loads(self._ask(case.request())))

    def run(self, scalars: list[int]) -> tuple[float, list[list[list[int]]]]:
        seconds, products = json.loads(self._ask(scalars))
        return seconds, products

    def _ask(self, request: object) -> str:
        assert self.process.stdin
        assert self.process.stdout
        if request is not None:
            print(json.dumps(request), file=self.process.stdin, flush=True)
        if not (answer := self.process.stdout.readline()):
            sys.exit(f"{self.name} crashed; its output is above")
        return answer


def find_peers(pythons: list[str], stack: contextlib.ExitStack) -> dict[str, Peer]:
    peers = {}
    for name in RIVALS:
        for python in pythons:
            stack.enter_context((peer := Peer(name, python)).process)
            if "version" in peer.greeting:
                peers[name] = peer
                break
        else:
            print(f"Skipping {name}: {peer.greeting['absent']}", file=sys.stderr)
    return peers


def own_exchanges(
    base: GroupElement, subgroup: hecc.Subgroup, scalars: list[int]
) -> tuple[float, list[list[list[int]]]]:
    keys = [hecc.SigningKey.from_secret(k % subgroup.order(), subgroup) for k in scalars]
    peer, start = hecc.VerifyingKey(base, subgroup), time.thread_time()
    shared = [key.exchange(peer) for key in keys]
    return (time.thread_time() - start) / len(keys), [[[int.from_bytes(x)]] for x in shared]


def own_run(
    case: Case, scalars: list[int], backend: str = ""
) -> tuple[float, list[list[list[int]]]]:
    if case.subgroup:
        return own_exchanges(case.base, case.subgroup, scalars)
    start = time.thread_time()
    if backend:
        products = [case.base.mul(k, backend=backend, reduction="eager") for k in scalars]
    else:
        products = [k * case.base for k in scalars]
    seconds = (time.thread_time() - start) / len(scalars)
    return seconds, [[integers_of(a) for a in pair_of(D)] for D in products]


def measure(
    case: Case, peers: dict[str, Peer], rounds: int, rng: random.Random
) -> tuple[float, dict[str, float]]:
    """hecc's median seconds, and the median of each peer's time over hecc's in the same round."""
    able = [name for name, peer in peers.items() if peer.takes(case)]
    able += [] if case.subgroup else BASELINES
    counts, own = dict.fromkeys(able, 1), []
    ratios: dict[str, list[float]] = {name: [] for name in able}
    for _ in range(rounds + 1):  # the first round warms up, and finds how many scalars each needs
        for name in rng.sample(able, len(able)) or [""]:
            scalars = [case.random_scalar(rng) for _ in range(50)]
            seconds, expected = own_run(case, scalars)
            own.append(seconds)
            if name:
                some = scalars[: counts[name]]
                theirs, products = (
                    own_run(case, some, "gmp") if name == "GMP" else peers[name].run(some)
                )
                if products != expected[: len(some)]:
                    sys.exit(f"{name} and hecc disagree on {case.title}")
                ratios[name].append(theirs / seconds)
                counts[name] = min(int(SECONDS_PER_SAMPLE / theirs) + 1, len(scalars))
    return statistics.median(own), {name: statistics.median(r[1:]) for name, r in ratios.items()}


def percent_of_limit(case: Case, seconds: float, rng: random.Random) -> int | None:
    """The limit is that of the scalar code, so a product in the lanes has none."""
    planner, clock = planner_of(case.base), CycleClock()
    if planner.plan(hecc.Strategy()).lanes:
        return None
    kernel = planner.kernel(planner.plan(hecc.Strategy(), vector=False))
    scalars = [case.random_scalar(rng) for _ in range(16)]
    counts = count_many(kernel, [divisor_of(case.base)] * len(scalars), scalars)
    products = word_products(case.base.parent().base_ring(), counts)
    _, cycles = clock.timed(lambda: seconds)
    return round(100 * products * clock.cycles_per_product() / cycles) if products else None


def table_of(mode: str, rows: list[dict[str, Cell]], peers: dict[str, Peer]) -> Table:
    columns = "group", "hecc (us)", "share of limit (%)", *BASELINES, *peers
    header = [name for name in columns if any(name in row for row in rows)]
    versions = (f"{name} {peers[name].greeting['version']}" for name in header if name in peers)
    return Table(
        f"Each peer's time over hecc's in {mode}, on {describe_machine()['cpu']}",
        header,
        [[row.get(name) for name in header] for row in rows],
        f"The versions are: {', '.join(versions)}.",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--python", action="append", default=[], help="also look for peers in this Python"
    )
    parser.add_argument("--rounds", type=int, default=31)
    options, rng = parser.parse_args(), random.Random()
    if "gmp" not in BACKENDS:
        print("Skipping GMP: hecc was built without it", file=sys.stderr)
    with contextlib.ExitStack() as stack:
        peers = find_peers([sys.executable, *options.python], stack)
        rows: dict[str, list[dict[str, Cell]]] = {"constant time": [], "variable time": []}
        for case in cases(rng):
            seconds, ratios = measure(case, peers, max(options.rounds, 1), rng)
            row: dict[str, Cell] = {"group": case.title, "hecc (us)": seconds * 1e6, **ratios}
            if not case.subgroup:
                row["share of limit (%)"] = percent_of_limit(case, seconds, rng)
            rows["constant time" if case.subgroup else "variable time"].append(row)
    print(*(table_of(mode, rows[mode], peers).to_markdown() for mode in rows), sep="\n")


if __name__ == "__main__":
    main()
