"""The examples in the README, the docs and the docstrings all run as shown."""

import doctest
import importlib
import pkgutil
import re
import shlex
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import hecc
from support import cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
DIRECTIVES = {"{toctree}", "{eval-rst}"}  # of the site, whose build checks them
NAMES = ["hecc", *(module.name for module in pkgutil.walk_packages(hecc.__path__, "hecc."))]
MODULES = [
    importlib.import_module(name) for name in NAMES if not name.endswith(("__main__", "_core"))
]
PUBLIC = {name: getattr(hecc, name) for name in hecc.__all__}


def name_of(page):
    return str(page.relative_to(ROOT))


def blocks(page):
    """The language and the text of each fenced block."""
    return re.findall(r"^```(\S*)\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def commands(page):
    lines = (line for kind, text in blocks(page) if kind == "sh" for line in text.splitlines())
    return [shlex.split(line, comments=True) for line in lines]


def pages():
    for path in PAGES:
        text = "\n".join(text for kind, text in blocks(path) if kind == "pycon")
        yield doctest.DocTestParser().get_doctest(text, {}, name_of(path), str(path), 0)


def docstrings():
    for module in MODULES:
        yield from doctest.DocTestFinder().find(module, globs=PUBLIC | vars(module))


@pytest.mark.parametrize(
    "test", [t for t in (*pages(), *docstrings()) if t.examples], ids=lambda t: t.name
)
def test_example(test, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0
    plt.close("all")


@pytest.mark.parametrize("path", [page for page in PAGES if commands(page)], ids=name_of)
@pytest.mark.slow
def test_commands_run_here_or_as_a_step_of_ci(path, tmp_path):
    for program, *arguments in commands(path):
        if program == "hecc":
            done = cli.hecc(*arguments, cwd=tmp_path)
            assert done.returncode == 0, done.stderr
            assert done.stdout
        else:
            assert f"step {shlex.join([program, *arguments])}" in (ROOT / ".ci/run").read_text()


def test_no_example_is_in_a_language_that_is_not_run():
    assert {kind for page in PAGES for kind, _ in blocks(page)} == {
        "pycon",
        "sh",
        "text",
        *DIRECTIVES,
    }  # text is printed output


@pytest.mark.parametrize("path", PAGES, ids=name_of)
def test_links_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", path.read_text()):
        file = path.parent / target if target else path
        assert file.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", heading.lower()) for heading in headings]
            assert anchor in [slug.replace(" ", "-") for slug in slugs]
