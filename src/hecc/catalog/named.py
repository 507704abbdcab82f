"""The catalogue."""

import difflib
import json
import os
import re
from functools import cache
from pathlib import Path

from hecc._runtime.checks import shown, wrong_type
from hecc._runtime.files import Document, checked
from hecc.catalog.storage import from_document
from hecc.catalog.subgroup import Subgroup

_FILES = ("published.json", "generated.json")  # scripts/catalogue writes the second
_DIFFIE_HELLMAN = "plain Diffie-Hellman, with big-endian bytes and no clamping of the secret"
_PROTOCOLS = {  # each with its curve, and with what hecc runs in its place
    "x25519": ("Curve25519", _DIFFIE_HELLMAN),
    "x448": ("Curve448", _DIFFIE_HELLMAN),
    "ed25519": ("edwards25519", "ECDSA"),
    "ed448": ("edwards448", "ECDSA"),
    "ed448goldilocks": ("edwards448", "ECDSA"),
}


@cache
def entries() -> dict[str, Document]:
    """The documents of storage.py by name. They may also have `aliases`."""
    files = (Path(__file__).with_name(name).read_bytes() for name in _FILES)
    return {document["name"]: document for content in files for document in json.loads(content)}


def aliases_of(name: str) -> list[str]:
    return checked(entries().get(name, {}).get("aliases", []), list[str])


def _plain(name: str) -> str:
    return re.sub(r"[-_\s]", "", name.casefold())


@cache
def _names() -> dict[str, str]:
    return {_plain(alias): name for name in entries() for alias in [name, *aliases_of(name)]}


@cache
def _subgroup(name: str) -> Subgroup:
    generator, order, _ = from_document(entries()[name], trusted=True)
    return Subgroup(generator, order, name=name)


def named_curve(name: str) -> Subgroup:
    """Returns a subgroup of the catalogue by its name, such as "P-256".

    The command `hecc curves` lists the names. Letter case, hyphens and spaces are ignored.

    >>> named_curve("prime256v1").name, named_curve("k6").order().bit_length()
    ('P-256', 165)
    """
    if not isinstance(name, str):
        raise wrong_type("name", "a string", name)
    if _plain(name) in _PROTOCOLS:
        curve, protocol = _PROTOCOLS[_plain(name)]
        raise ValueError(
            f"{shown(name)} names a protocol, which hecc does not implement. Its curve has the "
            f"name {curve!r}. On that curve hecc runs {protocol}, so its keys do not work with "
            f"programs for {shown(name)}."
        )
    if _plain(name) not in _names():
        close = difflib.get_close_matches(_plain(name[:100]), _names(), n=6, cutoff=0.5)
        suggestions = ", ".join([*dict.fromkeys(_names()[alias] for alias in close)][:3])
        hint = f"Did you mean {suggestions}? " if suggestions else ""
        if name.lower().endswith(".json"):
            hint = "To read a file, use Subgroup.load. "
        raise ValueError(f"no curve is named {shown(name)}. {hint}`hecc curves` lists them all.")
    return _subgroup(_names()[_plain(name)])


def by_name_or_file(text: str) -> Subgroup:
    """A name of the catalogue goes before a file of that name."""
    try:
        return named_curve(text)
    except ValueError:
        is_file = os.path.isfile(text)  # noqa: PTH113 (a Path raises an error for a long name)
        if not (is_file or os.sep in text or text.casefold().endswith(".json")):
            raise
    return Subgroup.load(text)
