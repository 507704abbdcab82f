"""Reading the lists and the files that the options of a command name."""

import os
import re
import runpy
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from hecc._runtime.checks import shown
from hecc._runtime.files import user_path
from hecc.formulas import Formula, Suite

_NUMBER = "(0x[0-9a-f]{1,300}|[0-9]{1,300})"
_TERM = rf"([+-]?)(?:{_NUMBER}\*)?{_NUMBER}(?:\^([0-9]{{1,3}}))?"


def words(texts: Sequence[str] | None) -> list[str]:
    return " ".join(texts or ()).replace(",", " ").split()


def numbers(texts: Sequence[str], option: str) -> list[int]:
    found = words(texts)
    if not found or not all(word.isdecimal() and len(word) < 10 for word in found):
        raise ValueError(
            f"{option} takes whole numbers separated by commas; got {shown(' '.join(texts))}"
        )
    return sorted({int(word) for word in found})


def sum_of_powers(text: str, option: str) -> int:
    """Reads a number such as 101, 0x65, 2^255 - 19 or 5*2^248 - 1."""
    total = 0
    for term in re.split(r"(?<=.)(?=[+-])", "".join(text.split()).replace("**", "^").casefold()):
        if not (match := re.fullmatch(_TERM, term)):
            raise ValueError(f'{option} takes a number such as "2^255-19"; got {shown(text)}')
        sign, *parts = match.groups("1")
        factor, base, exponent = (int(part, 16 if "x" in part else 10) for part in parts)
        total += (-1 if sign == "-" else 1) * factor * base**exponent
    return total


def names_or_files(texts: Sequence[str] | None) -> list[str]:
    """Splits the lists of names. The path of a file stays whole, whatever commas and spaces it
    has."""
    parts = (
        part for text in texts or () for part in ([text] if _is_file(text) else text.split(","))
    )
    return [word for part in parts for word in ([part] if _is_path(part) else part.split())]


def _is_file(text: str) -> bool:
    return os.path.isfile(text)  # noqa: PTH113 (a Path raises an error for a long name)


def _is_path(text: str) -> bool:
    return "/" in text or _is_file(text)


def _run(path: Path) -> dict[str, object]:
    """Runs a file as `python FILE` would, so that it may import the files beside it."""
    path.open("rb").close()
    sys.path.insert(0, folder := str(path.resolve().parent))
    try:
        return runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [f", line {n}" for frame, n in frames if frame.f_code.co_filename == str(path)]
        where = "".join(lines[-1:])
        raise ValueError(f"cannot run {path}{where}: {type(error).__name__}: {error}") from None
    finally:
        sys.path.remove(folder)


def suites_in(paths: Sequence[Path] | None) -> dict[str, Suite]:
    """Runs each Python file, and takes its suites under the names of their variables."""
    suites: dict[str, Suite] = {}
    for path in paths or ():
        found = {
            name: value for name, value in _run(user_path(path)).items() if isinstance(value, Suite)
        }
        if not found:
            raise ValueError(
                f"{path} defines no suite. It needs a line such as: mine = formulas.Suite([double, "
                "add]). Take the formulae that you did not write from formulas.catalog()."
            )
        for name, suite in found.items():
            if suite not in suites.values():
                suites[f"{path}: {name}" if name in suites else name] = suite
    return suites


def formulas_in(path: Path) -> list[Formula]:
    """Runs a Python file, and takes its formulae and those of its suites."""
    found: list[Formula] = []
    for value in _run(user_path(path)).values():
        if isinstance(value, Formula | Suite):
            found += value.formulas if isinstance(value, Suite) else [value]
    if not found:
        raise ValueError(f"{path} defines no formula. Mark each function with @formulas.formula.")
    return [*dict.fromkeys(found)]
