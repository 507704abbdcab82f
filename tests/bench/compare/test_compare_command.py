import csv
import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import hecc as package
from hecc._runtime.native import BACKENDS
from hecc.cli import app
from hecc.cli.inputs import names_or_files, suites_in
from hecc.timing.results import Results
from support.cli import NO_COMPILER, hecc

SUITE = """
from hecc import formulas
from beside import NAMES

mine = formulas.Suite(f for f in formulas.catalog() if f.name in NAMES)
"""


@pytest.mark.slow
def test_compare_takes_files_and_writes_its_tables_and_figures(tmp_path):
    label, saved = r"[red]$\x$ 100% Zoë", tmp_path / "my, curve.json"
    package.generate(genus=2, bits=64, seed=1).save(saved)
    (tmp_path / "beside.py").write_text("NAMES = 'genus1-jacobian-double', 'genus1-jacobian-add'")
    (tmp_path / "suite.py").write_text(SUITE, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "results.json").write_text("earlier")
    done = hecc(
        *("compare", "--quick", "--genus", 1, "--genus", 2, "--out", tmp_path, "--label", label),
        *("--curve", saved, "--formulae", tmp_path / "suite.py"),
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert done.returncode == 0, done.stderr
    assert label.replace("ë", "?") in done.stdout
    assert "Your suites against the built-in ones" in done.stdout
    assert "results.previous.json" in done.stderr
    assert "Zoë" in (tmp_path / "compare.md").read_text(encoding="utf-8")
    rows = [*csv.DictReader((tmp_path / "compare.csv").read_text(encoding="utf-8").splitlines())]
    assert [(row["bits"], row["genus"], row["family"], row["suite"]) for row in rows] == [
        ("64", "1", "prime", ""),
        ("64", "1", "prime", "mine"),
        ("64", "2", "prime", ""),
        ("64", "2", "my, curve", ""),
    ]
    for row in rows:
        assert float(row["time Q1 (us)"]) <= float(row["time (us)"]) <= float(row["time Q3 (us)"])
    assert (tmp_path / "compare.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "bars.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--bits", "1e3"], "whole numbers"),
        (["--bits", "8"], "from 48 to 4096"),
        (["--genus", "0"], "genus must be"),
        (["--out", __file__], "that is a file"),
        (["--mode", "constant"], "'constant-time'"),
        (["--family", "kummer", "--genus", "1,3"], "'kummer' has genus 2"),
        (["--curve", "P-255"], "Did you mean"),
        (["--curve", "absent.json"], "No such file"),
        (["--curve", __file__], "not JSON"),
        (["--formulae", "absent.py"], "No such file"),
        (["--baseline", "FourQ"], "baseline must be one of"),
    ],
)
def test_bad_options_get_a_message(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises((ValueError, OSError), match=message):
        CliRunner().invoke(app, ["compare", *arguments], catch_exceptions=False)
    assert [*tmp_path.iterdir()] == []


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1", "defines no suite"),
        ("\n1 / 0", "line 2: ZeroDivisionError"),
        ("def f(:", "SyntaxError"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_a_bad_file_of_formulae_gets_a_message(source, message, tmp_path):
    (tmp_path / "f.py").write_text(source)
    with pytest.raises(ValueError, match=message):
        suites_in([tmp_path / "f.py"])


def test_names_are_split_and_paths_are_not():
    given = ["P-256,K6 K5", "FourQ,my files/a.json", "x" * 300]
    assert names_or_files(given) == ["P-256", "K6", "K5", "FourQ", "my files/a.json", "x" * 300]


def test_info():
    output = hecc("info").stdout
    assert package.__version__ in output
    assert f"backend:  {BACKENDS[0]}" in output
    assert "-O2" in output


def compare_afresh(folder, environment, quick):
    """In a new process, which has loaded no compiled code. It gives the standard error."""
    options = f"bits=[64], genus=[1], family=['prime'], progress=True, quick={quick}"
    code = f"import hecc; hecc.benchmarks.compare({str(folder)!r}, {options})"
    return subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=True,
    ).stderr


def test_without_a_compiler_the_slower_rows_are_marked(tmp_path):
    assert "No C compiler could be used" in compare_afresh(tmp_path, NO_COMPILER, quick=False)
    trials = Results.load(tmp_path).select("trial", genus=1)
    marked = {(m["coordinates"], m["reduction"]) for m in trials if m.get("through_table")}
    assert {("chudnovsky", "lazy"), ("cohen-miyaji-ono", "eager")} <= marked
    assert ("cohen-miyaji-ono", "lazy") not in marked


def test_compiling_shows_progress_and_happens_once(tmp_path):
    environment = {"HECC_CACHE": str(tmp_path / "cache")}
    cold, warm = (compare_afresh(tmp_path, environment, quick=False) for _ in range(2))
    assert "Compiling formulae" in cold
    assert "Compiling formulae" not in warm
    assert "through_table" not in json.dumps(Results.load(tmp_path).measurements)


def test_costs_reads_a_python_file_with_a_published_cost(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from hecc import formulas\n"
        "@formulas.formula(genus=1, coordinates='affine', operation='double', published='I + 9M')\n"
        "def tangent(P, curve):\n"
        "    s = (3 * P[0]**2 + curve.a4) / (2 * P[1])\n"
        "    return s**2 - 2 * P[0], s * (3 * P[0] - s**2) - P[1]\n"
    )
    row = CliRunner().invoke(app, ["costs", str(tmp_path / "mine.py")]).stdout.splitlines()[3]
    assert row.startswith("tangent")
    assert row.endswith("I + 9M")
