"""Processes for the long calls of PARI and FLINT, which cannot be stopped in any other way."""

import atexit
import json
import os
import selectors
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from weakref import WeakSet

from hecc._jobs import Job

_idle: list["subprocess.Popen[str]"] = []
_started: WeakSet["subprocess.Popen[str]"] = WeakSet()


def _disown_workers() -> None:
    """A worker ends when its input closes, so a forked process must not hold that open."""
    for worker in _started:
        if worker.stdin and not worker.stdin.closed:
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), worker.stdin.fileno(), inheritable=False)
    _idle.clear()


os.register_at_fork(after_in_child=_disown_workers)


def _stop(worker: "subprocess.Popen[str]") -> str:
    """Ends a worker, and returns what it wrote to its standard error."""
    worker.kill()
    return worker.communicate()[1]


@atexit.register
def _stop_idle_workers() -> None:
    while _idle:
        _stop(_idle.pop())


def _worker() -> "subprocess.Popen[str]":
    with suppress(IndexError):
        while (worker := _idle.pop()).poll() is not None:
            _stop(worker)
        return worker
    script, pipe = Path(__file__).with_name("worker_script.py"), subprocess.PIPE
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    worker = subprocess.Popen(
        [sys.executable, "-P", script],
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        text=True,
        env=environment,
    )
    _started.add(worker)
    return worker


def has_idle_worker() -> bool:
    return bool(_idle)


def ask_worker(task: str, request: list[object], job: Job | None) -> list[int]:
    """The request is the name of a function in worker_script.py, and then its arguments."""
    worker, answer = _worker(), ""
    assert worker.stdin
    assert worker.stdout
    try:
        with suppress(BrokenPipeError):
            print(json.dumps(request), file=worker.stdin, flush=True)
        if job:
            with selectors.DefaultSelector() as output:
                output.register(worker.stdout, selectors.EVENT_READ)
                job.wait(task, output.select)
        answer = worker.stdout.readline()
    finally:
        complaint = "" if answer else _stop(worker)
    if not answer:
        raise RuntimeError(f"{task} failed:\n{complaint[-1000:]}")
    _idle.append(worker)
    return [int(number, 16) for number in answer.split()]
