"""Compiled libraries, kept on disk.

An entry is named KEY-DIGEST.so. The key covers the source, the options, the headers and the
compiler. The digest is of the file itself, so that a damaged entry is never loaded. Entries appear
by a rename and never change, so processes need no lock.
"""

import ctypes
import hashlib
import logging
import os
import platform
import stat
import tempfile
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import platformdirs

from hecc._runtime.files import user_path
from hecc._runtime.jobs import on_threads
from hecc.compiler.c.toolchain import Build, Compiler, find_compiler, headers_digest
from hecc.compiler.errors import FormulaError

MAX_BYTES = 256 * 2**20  # beyond this, the entries that were used longest ago are deleted

_loaded: dict[str, int] = {}  # addresses by key. A library is never unloaded.


def folder() -> Path:
    home = os.environ.get("HECC_CACHE") or platformdirs.user_cache_dir("hecc")
    return (user_path(home) / "compiled").absolute()


def _entries(place: Path) -> list[tuple[Path, os.stat_result]]:
    found = []
    for path in place.glob("*.so"):
        with suppress(OSError):  # another process has deleted it
            found.append((path, path.stat()))
    return found


def size_in_bytes() -> int:
    try:
        return sum(status.st_size for _, status in _entries(_private_folder()))
    except OSError as error:
        _warn_once(folder(), _reason(error))
        return 0


def _reason(error: OSError) -> str:
    return error.strerror or str(error).rpartition(": ")[2]


def _private_folder() -> Path:
    """Returns the cache's folder. Whoever can write to it can run code as its user, so nobody else
    may."""
    place = folder()
    place.mkdir(mode=0o700, parents=True, exist_ok=True)
    status = place.stat()
    if status.st_uid != os.geteuid():
        raise PermissionError("it belongs to another user")
    if status.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
        raise PermissionError("other users can write to it")
    if status.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        place.chmod(status.st_mode & stat.S_IRWXU)
    return place


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _key(build: Build, compiler: Compiler) -> str:
    about = build, compiler.identity(), headers_digest(), platform.machine()
    return _digest(repr(about).encode())


def _sound_entry(place: Path, key: str) -> Path | None:
    with suppress(OSError):  # the folder is closed to us, or another process has deleted the entry
        for path in place.glob(f"{key}-*.so"):
            if path.stem == f"{key}-{_digest(path.read_bytes())}":
                return path
            path.unlink()
    return None


def _open(library: Path) -> int:
    return int(ctypes.c_size_t.in_dll(ctypes.CDLL(str(library)), "hecc_entry").value)


def _prune(place: Path) -> None:
    total = 0
    for path, status in sorted(_entries(place), key=lambda entry: -entry[1].st_mtime):
        total += status.st_size
        if total > MAX_BYTES:
            path.unlink(missing_ok=True)


def _through_cache(build: Build, compiler: Compiler, key: str) -> int:
    place = _private_folder()
    if entry := _sound_entry(place, key):
        with suppress(OSError):  # the time of its last use; a read-only cache still serves
            entry.touch()
        with suppress(OSError):
            return _open(entry)
    with tempfile.TemporaryDirectory(prefix="draft-", dir=place) as draft:
        library = Path(draft, f"{key}.so")
        compiler.compile(build, library)
        address = _open(library)
        library.replace(place / f"{key}-{_digest(library.read_bytes())}.so")
    _prune(place)
    return address


@cache
def _warn_once(place: Path, problem: str) -> None:
    logging.getLogger("hecc").warning(
        "hecc cannot keep compiled code in %s (%s), so each run compiles it again. You can set "
        "HECC_CACHE to another folder.",
        place,
        problem,
    )


def _without_cache(build: Build, compiler: Compiler, key: str) -> int:
    try:
        with tempfile.TemporaryDirectory(prefix="hecc-") as draft:
            compiler.compile(build, library := Path(draft, f"{key}.so"))
            return _open(library)
    except OSError as error:
        raise FormulaError(f"compiled code cannot be written or loaded here: {error}") from None


def load(build: Build) -> int:
    """Returns the address in the library's `hecc_entry`. It compiles the library unless the cache
    has it."""
    compiler = find_compiler()
    if (key := _key(build, compiler)) not in _loaded:
        try:
            _loaded[key] = _through_cache(build, compiler, key)
        except OSError as error:
            _loaded[key] = _without_cache(build, compiler, key)
            _warn_once(folder(), _reason(error))
    return _loaded[key]


def load_all(builds: Iterable[Build], progress: Callable[[float], None]) -> None:
    """Compiles the builds that the cache lacks, on every core. Only those report progress."""
    compiler, place = find_compiler(), folder()
    keys = {build: _key(build, compiler) for build in builds}
    missing = [b for b, key in keys.items() if key not in _loaded and not _sound_entry(place, key)]
    if missing:
        progress(0)
    with closing(on_threads(load, ((build,) for build in missing))) as addresses:
        for done, _ in enumerate(addresses, 1):
            progress(done / len(missing))
