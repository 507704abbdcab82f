"""Reading hecc's JSON files, and writing so that a reader, or a crash, never meets half a file."""

import fcntl
import itertools
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias, TypeVar

import msgspec

from hecc._runtime.checks import shown

Document: TypeAlias = dict[str, object]
T = TypeVar("T")


def user_path(path: str | os.PathLike[str]) -> Path:
    """A shell leaves ~ alone inside quotes and after =, and Python always does."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (the method raises for an unknown user)


def prepare_folder(folder: Path) -> None:
    """Makes a folder that will be written to. It fails now, and not after the work."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder):
            pass
    except OSError as error:
        reason = "that is a file" if isinstance(error, FileExistsError) else error.strerror
        raise type(error)(f"cannot write to the folder {folder}: {reason}") from None


def prepare_file(path: Path) -> None:
    prepare_folder(path.parent)
    if path.is_dir():
        raise IsADirectoryError(f"cannot write the file {path}: that is a folder")


def _draft_beside(path: Path) -> Path:
    return path.with_name(f".hecc-{os.urandom(8).hex()}.tmp")


def write_atomically(path: Path, content: str | bytes) -> Path:
    """A link is followed, and a file that is replaced keeps its permissions."""
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        path.write_bytes(data)
        return path
    target = Path(os.path.realpath(path))
    draft = _draft_beside(target)
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
    return path


def keep_a_copy(path: Path) -> Path | None:
    """Copies a file that is about to be replaced, and says where. None if there is no file.

    The copy of results.json is results.previous.json. An older copy first gets a number, as in
    results.previous-1.json, so that nothing is ever lost.
    """
    if not path.is_file():
        return None
    previous = path.with_name(f"{path.stem}.previous{path.suffix}")
    draft = _draft_beside(previous)
    try:
        shutil.copy2(path, draft)
        if os.path.lexists(previous):
            numbered = (previous.with_stem(f"{previous.stem}-{n}") for n in itertools.count(1))
            previous.rename(next(name for name in numbered if not os.path.lexists(name)))
        return draft.rename(previous)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(previous)) from None
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Waits until no other thread or process is inside this block for the same folder."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        fcntl.flock(descriptor, fcntl.LOCK_UN)  # a fork may have a copy of the descriptor
        os.close(descriptor)


def read_document(path: Path, format: str, version: int, mebibytes: int) -> Document:
    """Reads JSON in UTF-8 or UTF-16, with or without a byte-order mark.

    The message of a ValueError calls the file "it", so the caller must name it.
    """
    with path.open("rb") as file:
        content = file.read((mebibytes << 20) + 1)
    if len(content) > mebibytes << 20:
        raise ValueError(f"it is larger than {mebibytes} MiB")
    try:
        document = json.loads(content)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except ValueError as error:
        raise ValueError(f"it is not JSON in UTF-8 or UTF-16: {error}") from None
    if not isinstance(document, dict) or document.get("format") != format:
        raise ValueError(f'it lacks "format": "{format}"')
    if document.get("version") != version or type(document["version"]) is not int:
        raise ValueError(
            f"it has format version {shown(document.get('version'))}, and this hecc reads "
            f"version {version}"
        )
    return document


def checked(value: object, kind: type[T], where: str = "it") -> T:
    """Returns a part of a document as that type. A ValueError names the first wrong entry."""
    try:
        return msgspec.convert(value, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise ValueError(f"{where} has a wrong entry: {error}") from None
