import pytest

from hecc import GF
from hecc.bench.papers.lim_hwang import published
from hecc.bench.registry import tables_of
from hecc.timing.results import Results
from support import data
from support.cli import hecc_without_compiler


def reproduce(paper, folder):
    done = hecc_without_compiler("reproduce", paper, "--quick", "--seed", "1", "--out", folder)
    assert done.returncode == 0, done.stderr
    return tables_of(Results.load(folder))


def test_the_fields_are_those_of_the_paper():
    listed = {(f["p"], f["n"]): f.get("modulus") for f in data.load("lim_hwang_fields")}
    assert all(
        GF(p, n).modulus() == listed[p, n]
        for p, n, _ in published.FIELDS.values()
        if p > 2 and n > 1
    )


@pytest.mark.slow
def test_lim_hwang(tmp_path):
    tables = reproduce("lim-hwang", tmp_path)
    for stem, fields in (("tables-9-10", 11), ("tables-11-12", 11), ("table-13", 3)):
        assert [row[1] for row in tables[stem].rows] == ["here", "PII", "Alpha"] * fields
    assert tables["tables-11-12"].rows[1][:5] == ["GF(2^162)", "PII", 63.8, 64.2, 12147]
    for n, algorithm, products, printed, *_, inversions, _ in tables["table-6"].rows:
        assert inversions == {"ie": 2 * n - 1, "ip": n}.get(algorithm, 1)
        assert n < 5 or 0.8 < products / printed < 1.2
    even = {row[0]: row[1] for row in tables["break-even"].rows}
    assert 3.6 < even["wnaf"] < even["naf"] < even["binary"] < 7.6
    assert len(tables["ladder"].rows) == 10
    for _, bits, ladder, its_print, window, printed, *_ in tables["ladder"].rows:
        assert (ladder, window) == pytest.approx((its_print, printed), rel=0.1)
        assert bits != 160 or (round(its_print), round(printed)) == (1463, 1445)
    theirs = {row[0]: row[-2:] for row in tables["karatsuba"].rows}
    assert (len(theirs), theirs["GF(p^7)"]) == (9, ["schoolbook", "Karatsuba"])


@pytest.mark.slow
def test_trace_zero(tmp_path):
    tables = reproduce("trace-zero", tmp_path)
    assert (len(tables["trace-zero"].rows), len(tables["splitting"].rows)) == (60, 12)
    assert tables["trace-zero"].rows[0][4] == 655
    assert "not measured" not in [row[3] for row in tables["conclusions"].rows]
