"""The timers of each mode check their products, and count the operations that they run."""

import random

import pytest

from hecc import GF, Strategy, formulas, named_curve
from hecc.multiply.kernel import Kernel
from hecc.timing import modes
from hecc.timing.cycles import CycleClock, cycle_clock
from hecc.timing.limit import word_products
from hecc.timing.modes import BatchTimer, VariableTimer
from hecc.timing.race import Workload, WrongResultError
from hecc.timing.secrets import SecretTimer, secret_timers

TASK_CLOCK = 1, 1  # PERF_TYPE_SOFTWARE and PERF_COUNT_SW_TASK_CLOCK


@pytest.fixture(autouse=True)
def nothing_is_compiled(monkeypatch):
    monkeypatch.setattr("hecc.multiply.specialising._inlining", lambda request: [])


def on(name, rng):
    S = named_curve(name)
    return Workload(1 + ("Schost" in name or "genus2" in name), S.order().bit_length(), rng, S)


def test_a_wrong_single_product_is_caught(rng, monkeypatch):
    timer, honest = VariableTimer(Workload(2, 96, rng), Strategy(window=3)), modes.time_multiply
    assert timer.sample(1e-4) > 0

    def faulty(kernel, a, scalars):
        return honest(kernel, a, [*scalars[:-1], scalars[-1] + (kernel is timer._kernel)])

    monkeypatch.setattr(modes, "time_multiply", faulty)
    with pytest.raises(WrongResultError):
        timer.sample(1e-4)


def test_a_wrong_product_in_a_batch_is_caught(rng, monkeypatch):
    timer, honest = BatchTimer(Workload(2, 96, rng), Strategy()), Kernel.multiply_many
    assert timer.sample(0) > 0
    monkeypatch.setattr(
        Kernel, "multiply_many", lambda e, ks, *rest: honest(e, [*ks[:-1], 1], *rest)
    )
    with pytest.raises(WrongResultError):
        timer.sample(0)


@pytest.mark.parametrize("genus", [1, 2, 3, "genus2-128", "Curve25519", "secp256k1"])
def test_a_wrong_product_by_a_secret_is_caught(genus, rng, monkeypatch):
    workload = on(genus, rng) if isinstance(genus, str) else Workload(genus, 128, rng)
    timers, honest = secret_timers(workload, generic=False).values(), SecretTimer._expected
    assert min(timer.sample(1e-3) for timer in timers) > 0
    monkeypatch.setattr(SecretTimer, "_expected", lambda t, k: honest(t, k + 2))
    for timer in timers:
        with pytest.raises(WrongResultError):
            timer.sample(0)


@pytest.mark.parametrize("name", ["P-192", "B-163", "Curve25519", "secp256k1", "genus2-128"])
def test_lockstep_is_claimed_exactly_where_the_core_uses_it(name, rng):
    """Only there do the counts of a batch differ from those of single products."""
    workload = on(name, rng)
    workload.scalar_bits, strategy = 40, Strategy(window=3)
    timer = BatchTimer(workload, strategy)
    single = sum(
        formulas.count_operations(workload.base, k, strategy).S
        for k in workload.scalars(modes.BATCH, random.Random(0))
    )
    in_batch = timer._counted([timer._first[0]] * modes.BATCH)["S"] * modes.BATCH
    assert (timer.about["method"] == "lockstep") == (abs(in_batch / single - 1) > 0.05)


def test_the_counts_of_montgomerys_ladder(rng):
    """A step is 5M + 4S and a product by a small constant (RFC 7748)."""
    timers = secret_timers(on("Curve25519", rng), generic=False)
    counts = timers["ladder", "xz"].count()
    assert [counts[name] // 253 for name in ("M", "S", "small")] == [5, 4, 1]
    assert counts["I"] == 1


def test_the_products_of_words():
    def products(field, **counts):
        return word_products(field, dict.fromkeys(["M", "S", "D", "R", "small"], 0) | counts)

    general, special = GF(2**256 - 2**224 + 2**192 + 2**96 - 1), GF(2**255 - 19)
    assert [products(general, M=1), products(general, S=1), products(general, R=1)] == [16, 10, 20]
    assert [products(special, R=1), products(special, D=2, small=1)] == [5, 20]
    assert products(GF(2**127 - 1, 2), M=1, R=1) == 12
    assert products(GF(2, 163), M=1) is None


def test_cycles_from_a_counter():
    """This counter counts nanoseconds. Unlike the CPU's own, virtual machines have it."""
    with cycle_clock(TASK_CLOCK) as clock:
        if clock.source == "chain":
            pytest.skip("the system allows no counters")
        assert clock.timed(lambda: sum(range(10**5)) and 2.0) == (2, pytest.approx(2e9, rel=0.2))


def test_cycles_without_a_counter():
    with cycle_clock((2**31, 0)) as clock:
        assert clock == CycleClock()
        seconds, cycles = clock.timed(lambda: 2.0)
    assert (seconds, clock.source) == (2, "chain")
    assert 0 < cycles < 2 * 2e10  # or the compiler has removed the chain


def test_a_small_field_gets_no_stand_in_for_its_order(rng):
    assert secret_timers(Workload(1, 16, rng), generic=True) == {}


def test_lockstep_shares_each_inversion(rng):
    timer = BatchTimer(Workload(1, 64, rng), Strategy(coordinates="affine"))
    assert timer.about["method"] == "lockstep"
    assert timer.count()["I"] < 4
