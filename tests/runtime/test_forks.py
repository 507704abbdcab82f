"""A forked process works, whatever another thread of its parent was doing."""

import gc
import subprocess
import sys

import pytest

from hecc import GF, HyperellipticCurve, SigningKey, named_curve

# `held` runs on a thread, and calls `pause` at the worst moment. The child then runs `again`.
SCRIPT = """
import os, signal, sys, threading, time
import hecc
from hecc._runtime.files import locked

paused, parent = threading.Event(), os.getpid()

def pause():
    if os.getpid() == parent and not paused.is_set():
        paused.set()
        time.sleep(0.5)

def curve():
    return hecc.EllipticCurve(hecc.GF(1000003), [1, 1])

{case}

threading.Thread(target=held).start()
paused.wait()
if not (child := os.fork()):
    signal.alarm(20)
    again()
    os._exit(0)
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
"""
CASES = {
    "a cached property": """
from hecc.models.hyperelliptic import model
kind_of = model._kind_of
model._kind_of = lambda curve: pause() or kind_of(curve)
held = again = lambda: curve().zero()
""",
    "an import": """
sys.addaudithook(lambda event, about: event == "exec" and "genus_one" in repr(about) and pause())
held = again = lambda: curve().zero()
""",
    "a locked folder": """
def held():
    with locked("."):
        pause()
again = held
""",
    "a worker": """
from hecc._runtime import workers as _workers
wait = _workers.wait
_workers.wait = lambda *task: pause() or wait(*task)
def held():
    assert _workers.ask_worker("", "divisors", 35, 0) == [5, 7]
again = held
""",
}


@pytest.mark.parametrize("case", CASES)
def test_a_child_does_not_wait_for_a_thread_that_it_lacks(case, tmp_path):
    command = [sys.executable, "-W", "ignore", "-c", SCRIPT.format(case=CASES[case])]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


def test_no_finaliser_runs_python():
    """A Ctrl-C that lands in a finaliser is lost."""
    J = HyperellipticCurve("x^5 + 3x + 1", field=GF(2**61 + 15)).jacobian()
    S, key = named_curve("Curve25519"), SigningKey.generate("P-256")
    things = [5 * J.random_element(), 5 * S.group.kummer()(9), key, key._scheme.secrets.new_comb()]
    del J, key
    gc.collect()
    calls = []
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code))
    things.clear()
    for _ in range(3):  # a group keeps its field until the group is finalised
        gc.collect()
    sys.setprofile(None)
    assert [code for code in calls if "hypothesis" not in code.co_filename] == []
    assert (2**61 + 15, 0) not in GF._made
