"""No signal, full disk or bad path loses a measurement, and no clock falsifies one."""

import errno
import logging
import math
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from hecc import GF, EllipticCurve, Subgroup, benchmarks, formulas, named_curve
from hecc._runtime import machine as _machine
from hecc._runtime.files import keep_a_copy
from hecc.compiler.c import cache
from hecc.fields.tuning import active_tuning, tuning_path
from hecc.timing import noise
from hecc.timing.results import Results
from support.cli import hecc

SMALL = {"bits": [128], "genus": [1], "family": ["prime"], "quick": True}


@pytest.mark.parametrize("failure", [KeyboardInterrupt, MemoryError])
def test_a_comparison_from_python_keeps_what_it_has_measured(failure, tmp_path, caplog):
    def stop(stage, fraction):
        if fraction > 0.9:
            raise failure

    with pytest.raises(failure):
        benchmarks.compare(tmp_path, progress=stop, **SMALL)
    assert not Results.load(tmp_path).complete
    assert benchmarks.load(tmp_path).rows
    assert "Stopped" in caplog.text


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
@pytest.mark.slow
def test_the_command_keeps_what_it_has_measured(ending, tmp_path):
    command = [sys.executable, "-m", "hecc", "compare", "--bits", "128", "--out", tmp_path]
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [*command, "--family", "prime"],
        preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL),
        **options,
    ) as process:
        next(line for line in process.stderr if "Choosing methods" in line)
        process.send_signal(ending)
        process.communicate()
    assert process.returncode == 128 + ending
    assert Results.load(tmp_path).select("trial")


@pytest.fixture
def full_disk(monkeypatch):
    def copy_half(source, target):
        Path(target).write_bytes(Path(source).read_bytes()[:2])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return lambda: monkeypatch.setattr(shutil, "copy2", copy_half)


def test_a_full_disk_leaves_the_earlier_files_whole(tmp_path, full_disk):
    files = {"results.json": "newer", "results.previous.json": "older"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    full_disk()
    with pytest.raises(OSError, match=r"No space.*results\.previous\.json"):
        keep_a_copy(tmp_path / "results.json")
    with pytest.raises(
        OSError, match=r"No space left on device\. The measurements are in"
    ) as caught:
        benchmarks.compare(tmp_path, **SMALL)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
    rescued = Path(str(caught.value).rpartition(" in ")[2].removesuffix("."))
    assert benchmarks.load(rescued).rows
    shutil.rmtree(rescued.parent)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("compare --out file", "cannot write to the folder file: that is a file"),
        ("compare --out file/below", "cannot write to the folder file/below: Not a directory"),
        ("generate --out .", "cannot write the file .: that is a folder"),
        ("tune --save .", "cannot write the file .: that is a folder"),
    ],
)
def test_a_bad_place_is_named_before_the_work(command, message, tmp_path):
    (tmp_path / "file").touch()
    done = hecc(*command.split(), cwd=tmp_path)
    assert (done.returncode, done.stderr) == (2, f"hecc: {message}\n")


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    (work := tmp_path / "work").mkdir()
    monkeypatch.chdir(work)
    for name, value in {"HOME": tmp_path, "HECC_CACHE": "~/hc", "HECC_TUNING": "~/t"}.items():
        monkeypatch.setenv(name, str(value))
    assert (cache.folder(), tuning_path()) == (tmp_path / "hc" / "compiled", tmp_path / "t")
    named_curve("K6").save("~/mine.json")
    assert Subgroup.load("~/mine.json") == named_curve("K6")
    assert hecc("generate", "--bits=64", "--out=~/made.json").returncode == 0
    assert (tmp_path / "made.json").exists()
    assert not any(work.iterdir())


def test_a_cache_that_cannot_be_entered(tmp_path, monkeypatch, caplog):
    """The refusals are made up, since nothing is closed to root."""

    def refusing(function):
        def refuse(path, *arguments, **options):
            if "closed" in str(path):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
            return function(path, *arguments, **options)

        return refuse

    for name in ("stat", "mkdir", "scandir"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    monkeypatch.setenv("HECC_CACHE", str(tmp_path / "closed"))
    build = cache.Build(f"void *hecc_entry = &hecc_entry; /* {tmp_path} */", ())
    with caplog.at_level(logging.WARNING):
        cache.load_all([build], lambda _: None)
        assert cache.size_in_bytes() == 0
    assert cache.load(build)
    assert caplog.text.count("Permission denied") == 1


def test_a_missing_tuning_file_is_reported(tmp_path, monkeypatch):
    monkeypatch.setenv("HECC_TUNING", str(tmp_path / "absent.json"))
    with pytest.warns(UserWarning, match=r"absent\.json, which does not exist"):
        active_tuning.__wrapped__()


def test_an_endless_list_is_refused(tmp_path):
    Q = EllipticCurve(GF(23), [1, 1])(9, 7)
    for call in (Q.parent().msm, Q.parent().mul_many):
        with pytest.raises(ValueError, match="got at least 65536 and 1"):
            call(range(10**10), [Q])
        with pytest.raises(ValueError, match="got 1 and at least"):
            call([1], iter(lambda: Q, None))
    assert Q.parent().msm([1] * 2**16, [Q] * 2**16) == 2**16 * Q
    with pytest.raises(ValueError, match="at most 4096 entries"):
        benchmarks.compare(tmp_path, bits=range(10**10))


@pytest.mark.parametrize("tick", [0.01, 0.001, 1e9])
def test_a_coarse_clock_is_refused(tick, tmp_path, monkeypatch):
    coarse = SimpleNamespace(
        thread_time=lambda: math.floor(time.thread_time() / tick) * tick,
        perf_counter=time.perf_counter,
    )
    monkeypatch.setattr(noise, "time", coarse)
    for call in (lambda: benchmarks.compare(tmp_path, **SMALL), formulas.catalog()[0].benchmark):
        with pytest.raises(ValueError, match="only in steps of"):
            call()
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("platform", "info", "output", "name"),
    [
        ("darwin", "", "Apple M2", "Apple M2"),
        (
            "linux",
            "CPU implementer\t: 0x41\nCPU part\t: 0xd0c\n",
            "Vendor ID:  ARM\nModel name:  Neoverse-N1",
            "Neoverse-N1 (implementer 0x41, part 0xd0c)",
        ),
        ("linux", "CPU implementer : 0x61\nCPU part : 0x0", "", "Arm (implementer 0x61, part 0x0)"),
    ],
)
def test_the_name_of_the_cpu(platform, info, output, name, monkeypatch):
    monkeypatch.setattr(_machine, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(_machine, "_cpu_info", lambda: info)
    monkeypatch.setattr(_machine, "_output_of", lambda *_: output)
    about = _machine.describe_machine()
    assert about["cpu"] == name
    assert _machine.is_this_machine(about | {"cpu": _machine._kind_of_cpu()})
