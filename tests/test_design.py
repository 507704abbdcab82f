"""Imports and includes point one way, and the public surface is what was meant."""

import ast
import graphlib
import importlib
import inspect
import pkgutil
import re
import tomllib
from collections import defaultdict
from pathlib import Path

import pytest

from support import cli

ROOT = Path(__file__).parents[1]

# Each may use itself and those before it. "_" is hecc._runtime.
# tests/reference checks that the reference uses nothing.
PACKAGES = (
    "reference _ fields compiler models multiply pairings logarithms structure counting maps "
    "groups exporting catalog protocols timing formulas bench benchmarks plot cli"
)
FOLDERS = "base field poly generated corrected group lanes multiply search bench export"


def place(name, layers):
    return layers.split().index(name)


def imported_by(node):
    """At run time, at the top or inside a function."""
    match node:
        case ast.If(test=ast.Name(id="TYPE_CHECKING")):
            return
        case ast.Import():
            yield from (alias.name for alias in node.names)
        case ast.ImportFrom():
            assert not node.level
            for alias in node.names:
                name = f"{node.module}.{alias.name}"
                yield name if name in SOURCES or name == "hecc._core" else node.module
    for child in ast.iter_child_nodes(node):
        yield from imported_by(child)


SOURCES = {
    ".".join(path.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "src").rglob("*.py")
}
# These public classes return each other, so no order of their modules exists.
BACKWARDS = {
    "hecc.fields.field": {"hecc.fields.subfields"},
    "hecc.groups.genus_one": {"hecc"},
    "hecc.groups.kummer_surface": {"hecc"},
    **{
        f"hecc.groups.isogenies.{name}": {"hecc"}
        for name in ("by_theta", "chains", "covers", "elliptic", "forms", "products")
    },
}
IMPORTS = {
    name: {used for used in imported_by(ast.parse(path.read_bytes())) if used in SOURCES}
    - BACKWARDS.get(name, set())
    for name, path in SOURCES.items()
}


def package_of(module):
    part = module.partition(".")[2].partition(".")[0]
    return "_" if part.startswith("_") else part


def test_packages_use_only_those_below_them():
    wrong = [
        (module, used)
        for module in IMPORTS.keys() - {"hecc", "hecc.__main__"}
        for used in IMPORTS[module]
        if used == "hecc" or place(package_of(used), PACKAGES) > place(package_of(module), PACKAGES)
    ]
    assert wrong == []


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def defined_names(tree):
    """The private attributes that its classes declare."""
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(value=ast.Name(id="self"), ctx=ast.Store()):
                yield node.attr
            case ast.ClassDef():
                for member in node.body:
                    match member:
                        case ast.FunctionDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
                            yield name


def private_uses(tree):
    """The private attributes that it takes from other objects. A class may use what it inherits."""
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(value=ast.Name(id="self" | "cls" | "os" | "sys")):
                pass
            case ast.Attribute(attr="_asdict" | "_replace" | "_fields"):  # public, in a NamedTuple
                pass
            case ast.Attribute(attr=name) if is_private(name):
                yield name


TREES = {name: ast.parse(path.read_bytes()) for name, path in SOURCES.items()}


def test_no_package_uses_anothers_private_attributes():
    own = defaultdict(set)
    for module, tree in TREES.items():
        own[package_of(module)].update(defined_names(tree))
    wrong = {
        (module, name)
        for module, tree in TREES.items()
        for name in private_uses(tree)
        if name not in own[package_of(module)]
    }
    assert wrong == set()
    assert [*private_uses(ast.parse("self._mine, D._group"))] == ["_group"]


def test_no_package_imports_anothers_private_names_or_modules():
    wrong = {
        (module, node.module, alias.name)
        for module, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and node.module.startswith("hecc.")
        for alias in node.names
        if package_of(node.module) != package_of(module)
        and any(map(is_private, [*node.module.split(".")[2:], alias.name]))
    }
    # hecc.plot is public, so what the command line needs of it stands in a private module.
    assert wrong == {("hecc.cli.output", "hecc.plot._figures", "write_figures")}


def test_any_stands_only_for_foreign_objects_and_the_two_forms_of_a_reference_divisor():
    users = {
        module
        for module, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and node.id == "Any"
    }
    assert users == {
        "hecc.groups.isogenies.isogeny",  # a step may start and end at any of three kinds of group
        "hecc._runtime.native",
        "hecc._runtime.worker_script",
        "hecc.formulas._verifying.samples",
    }


def test_few_modules_handle_the_memory_of_the_core():
    users = {
        module.removeprefix("hecc.")
        for module, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and node.id == "ffi"
    }
    assert {user for user in users if not user.startswith("multiply.")} == {
        "_runtime.native",
        "fields.context",
    }


def test_modules_form_no_cycle():
    assert len([*graphlib.TopologicalSorter(IMPORTS).static_order()]) == len(SOURCES) > 100


def test_folders_of_the_core_include_only_those_below_them():
    includes = {
        (path.relative_to(ROOT / "csrc").parts[0], folder)
        for path in (ROOT / "csrc").glob("*/**/*")
        if path.suffix in (".c", ".h", ".inc")
        for folder in re.findall(r'#include "(\w+)/', path.read_text())
    }
    assert ("group", "poly") in includes
    assert [(a, b) for a, b in includes if place(b, FOLDERS) > place(a, FOLDERS)] == []


def documented():
    """The full names that the reference draws docstrings from."""
    text = (ROOT / "docs" / "reference.md").read_text()
    yield from re.findall(r"auto(?:class|function|exception):: (\S+)", text)
    for module, members in re.findall(r"automodule:: (\S+)\n +:members: (.*)", text):
        yield from (f"{module}.{member}" for member in members.split(", "))


@pytest.mark.parametrize("module", ["", ".benchmarks", ".formulas", ".plot", ".reference"])
def test_the_reference_lists_every_public_name(module):
    public = importlib.import_module(f"hecc{module}")
    shown = [*map(pkgutil.resolve_name, documented())]
    objects = {name: getattr(public, name) for name in public.__all__}
    missing = [name for name, it in objects.items() if callable(it) and it not in shown]
    assert missing == []


@pytest.mark.parametrize("name", [*documented()])
def test_every_public_name_and_method_has_a_docstring(name):
    it = pkgutil.resolve_name(name)
    members = inspect.getmembers(it, lambda m: inspect.isroutine(m) or isinstance(m, property))
    assert it.__doc__
    assert [n for n, member in members if n[0] != "_" and not inspect.getdoc(member)] == []


def test_the_version_is_the_same_everywhere():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    assert importlib.import_module("hecc").__version__ == version
    assert f"\nversion: {version}\n" in (ROOT / "CITATION.cff").read_text()
    assert cli.hecc("--version").stdout == f"hecc {version}\n"
