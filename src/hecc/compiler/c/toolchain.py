"""The user's C compiler, which compiles suites against the same field code as the core's own."""

import hashlib
import os
import shlex
import shutil
import signal
import subprocess
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from hecc._runtime.forks import starting_a_program
from hecc._runtime.stopping import stop_if_asked
from hecc.compiler.errors import FormulaError

_HEADERS = Path(str(import_module("hecc._core").__file__)).parent / "_include"
_POLLING_SECONDS = 0.05


class NoCompilerError(FormulaError):
    """There is no C compiler to be found."""


class Build(NamedTuple):
    """A C file that defines the pointer `hecc_entry`, and its options."""

    source: str
    options: tuple[str, ...]


class Compiler(NamedTuple):
    command: tuple[str, ...]

    def identity(self) -> str:
        """Returns text that changes when another compiler is chosen, or when this one is
        replaced."""
        programs = [Path(found).resolve() for word in self.command if (found := shutil.which(word))]
        files = [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in programs]
        return repr((self.command, files))

    def version(self) -> str:
        return _run([*self.command, "--version"])[1].partition("\n")[0]

    def compile(self, build: Build, library: Path) -> None:
        """Writes a shared library, and its source beside it."""
        source = library.with_suffix(".c")
        source.write_text(build.source)
        family = "Clang" if "clang" in self.version() else "GNU"
        shared = ["-std=gnu11", "-shared", "-fPIC", f"-I{_HEADERS}", *flags_named(family)]
        files = [str(source), "-o", str(library)]
        status, output = _run([*self.command, *shared, *files, *build.options])
        if status or not library.exists():
            raise FormulaError(f"the C compiler {self.command[0]} failed:\n{output[-2000:]}")


def _run(command: list[str]) -> tuple[int, str]:
    """The exit status and the output. Ctrl-C ends the program, and those that it has started."""
    try:
        with starting_a_program:
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                process_group=0,
            )
    except OSError as error:
        raise FormulaError(f"the C compiler {command[0]} failed to start: {error}") from None
    with process:
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    output = process.communicate(timeout=_POLLING_SECONDS)[0]
                    return process.returncode, output
                stop_if_asked()
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
            raise


def find_compiler() -> Compiler:
    """Returns the compiler that CC names, or else the first of cc, gcc and clang on the PATH."""
    if chosen := shlex.split(os.environ.get("CC", "")):
        candidates, problem = [chosen], f"CC={chosen[0]!r} was not found"
    else:
        candidates = [["cc"], ["gcc"], ["clang"]]
        problem = "there is no cc, gcc or clang on the PATH"
    for command in candidates:
        if shutil.which(command[0]):
            return Compiler(tuple(command))
    raise NoCompilerError(
        f"compiling formulae needs a C compiler, and {problem}. Install gcc or clang, or "
        "set CC to one."
    )


def header_text(path: str) -> str:
    """Returns a header of the core, by its path in csrc/."""
    return (_HEADERS / path).read_text()


def flags_named(name: str) -> list[str]:
    """Returns the flags in a file of csrc/flags/."""
    return (_HEADERS / "flags" / f"{name}.txt").read_text().split()


@cache
def headers_digest() -> str:
    """Returns a digest of everything that a build may include."""
    total = hashlib.sha256()
    for path in sorted(_HEADERS.rglob("*")):
        if path.is_file():
            total.update(f"{path.relative_to(_HEADERS)} {path.stat().st_size} ".encode())
            total.update(path.read_bytes())
    return total.hexdigest()
