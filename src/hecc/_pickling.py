"""The pickle format: a version, a public constructor, and its arguments.

Loading therefore validates as the constructor does, and no pickle names a private module or holds
the core's own representation. Stored pickles name `rebuild`: it must never move.
"""

import importlib
import operator
from collections.abc import Callable

VERSION = 1
Recipe = tuple[Callable[..., object], tuple[object, ...]]


def recipe(owner: object, method: str, /, *arguments: object, **keywords: object) -> Recipe:
    """Returns a value for __reduce__ that calls a public method of `owner`, or of the package if
    that is None."""
    return rebuild, (VERSION, owner, method, arguments, keywords)


def rebuild(
    version: int,
    owner: object,
    method: str,
    arguments: tuple[object, ...],
    keywords: dict[str, object],
) -> object:
    if version != VERSION:
        raise ValueError(
            f"this pickle has format {version!r}, and this hecc reads {VERSION}: upgrade hecc"
        )
    owner = importlib.import_module("hecc") if owner is None else owner
    return operator.attrgetter(method)(owner)(*arguments, **keywords)
