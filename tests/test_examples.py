"""The examples in the README, the docs and the docstrings all run as shown."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import hecc

ROOT = Path(__file__).parents[1]
NAMES = ["hecc", *(module.name for module in pkgutil.walk_packages(hecc.__path__, "hecc."))]
MODULES = [
    importlib.import_module(name) for name in NAMES if not name.endswith(("__main__", "_core"))
]
PUBLIC = {name: getattr(hecc, name) for name in hecc.__all__}


def pages():
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        text = "\n".join(re.findall(r"```pycon\n(.*?)```", path.read_text(), re.DOTALL))
        yield doctest.DocTestParser().get_doctest(text, {}, path.name, str(path), 0)


def docstrings():
    for module in MODULES:
        yield from doctest.DocTestFinder().find(module, globs=PUBLIC | vars(module))


@pytest.mark.parametrize(
    "test", [t for t in (*pages(), *docstrings()) if t.examples], ids=lambda t: t.name
)
def test_example(test):
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0
