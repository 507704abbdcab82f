"""The ways in which the tests build C that stands alone."""

import platform
import shutil
import subprocess

import pytest

from hecc._runtime.native import BACKENDS

STRICT = ["-O2", "-Wall", "-Wextra", "-Werror"]
ASSEMBLY = ["-mbmi2", "-madx", "-mavx2", "-mpclmul"] * ("x86-64" in BACKENDS)
CROSS = "aarch64-linux-gnu-gcc" if platform.machine() == "x86_64" else "gcc"
EMULATOR = ["qemu-aarch64"] * (platform.machine() == "x86_64")


def run(*command, **options):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run([*map(str, command)], capture_output=True, **options)


def build(compiler, *arguments):
    done = run(compiler, *STRICT, *arguments, text=True)
    assert (done.returncode, done.stderr) == (0, "")
