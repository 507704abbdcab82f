"""Compiling on demand. Each run is a process of its own, with a compiler that counts its calls."""

import logging
import os
import shutil
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from hecc import GF, EllipticCurve, HyperellipticCurve
from hecc.compiler.c import cache
from hecc.compiler.c.toolchain import Build
from support.cli import hecc

PROGRAM = """
import ctypes
from hecc.compiler.c import cache, toolchain
source = "static const int value = 42; const int *const hecc_entry = &value;"
print(ctypes.c_int.from_address(cache.load(toolchain.Build(source, ()))).value)
"""


class Machine:
    def __init__(self, folder):
        self.log, self.compiler, self.home = (folder / name for name in ("log", "cc", "cache"))
        self.log.touch()
        self.install_compiler("")

    def install_compiler(self, remark):
        real = shutil.which("cc")
        self.compiler.write_text(
            f'#!/bin/sh\necho "$@" >>{self.log}\nexec {real} "$@" # {remark}\n'
        )
        self.compiler.chmod(0o755)

    @property
    def environment(self):
        return os.environ | {"CC": str(self.compiler), "HECC_CACHE": str(self.home)}

    def run(self):
        command = [sys.executable, "-c", PROGRAM]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        assert done.stdout == "42\n", done.stderr
        return done.stderr

    def compilations(self):
        return self.log.read_text().count("-shared")

    def entries(self):
        return [*(self.home / "compiled").iterdir()]


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_a_second_process_starts_no_compiler(machine):
    assert machine.run() == ""
    calls = machine.log.read_text()
    assert machine.run() == ""
    assert (machine.compilations(), machine.log.read_text()) == (1, calls)
    assert stat.S_IMODE((machine.home / "compiled").stat().st_mode) == 0o700


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:5000], lambda data: data.replace(b"*\0", b"+\0")],
)
def test_a_damaged_entry_is_compiled_again(machine, damage):
    machine.run()
    (entry,) = machine.entries()
    entry.write_bytes(damage(entry.read_bytes()))
    assert machine.run() == ""
    assert (machine.compilations(), len(machine.entries())) == (2, 1)


def test_a_changed_compiler_gets_entries_of_its_own(machine):
    machine.run()
    machine.install_compiler("a new version")
    machine.run()
    assert (machine.compilations(), len(machine.entries())) == (2, 2)


def test_processes_may_race(machine):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: machine.run(), range(4))) == {""}
    assert all(entry.suffix == ".so" for entry in machine.entries())
    before = machine.compilations()
    machine.run()
    assert machine.compilations() == before


def test_a_home_that_cannot_be_written(machine):
    machine.home.touch()  # a file in the way stops root too
    assert machine.run().count("cannot keep compiled code") == 1


def test_a_folder_that_others_can_write_to_is_not_used(machine):
    machine.run()
    (machine.home / "compiled").chmod(0o777)
    assert "other users can write to it" in machine.run()
    assert machine.compilations() == 2


def test_another_users_folder_is_not_used(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("HECC_CACHE", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: tmp_path.stat().st_uid + 1)
    with caplog.at_level(logging.WARNING):
        assert cache.load(Build('const char *const hecc_entry = "owner";', ()))
    assert "belongs to another user" in caplog.text
    assert not [*tmp_path.rglob("*.so")]


def test_the_oldest_entries_go_when_the_cache_is_full(tmp_path, monkeypatch):
    monkeypatch.setenv("HECC_CACHE", str(tmp_path))
    cache.load(Build('const char *const hecc_entry = "old";', ()))
    (old,) = cache.folder().iterdir()
    os.utime(old, (0, 0))
    monkeypatch.setattr(cache, "MAX_BYTES", old.stat().st_size * 3 // 2)
    cache.load(Build('const char *const hecc_entry = "new";', ()))
    assert not old.exists()
    assert 0 < cache.size_in_bytes() <= cache.MAX_BYTES


def test_info_shows_the_place_and_the_size(machine):
    (machine.home / "compiled").mkdir(parents=True)
    (machine.home / "compiled" / "entry.so").write_bytes(bytes(3 * 2**19))
    assert f"{machine.home}/compiled (1.5 MiB)" in hecc("info", env=machine.environment).stdout


def test_no_strategy_starts_a_compiler(machine, monkeypatch, rng):
    monkeypatch.setenv("CC", str(machine.compiler))
    field = GF(2**61 - 1)
    for group in (
        EllipticCurve(field, [0, 6, 0, 1, 0]),
        HyperellipticCurve("x^5 + 3x + 1", field=field).jacobian(),
    ):
        D = group.random_element(rng)
        assert {D.mul(12345, strategy) for strategy in group.strategies()} == {12345 * D}
    assert machine.log.read_text() == ""
