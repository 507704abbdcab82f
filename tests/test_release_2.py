"""What release 0.2.0 wrote must open whole. make_samples.py made the files with it."""

import json
import lzma
import pickle
import pickletools
import runpy
from pathlib import Path

import pytest

from hecc import SigningKey, Subgroup, VerifyingKey, benchmarks, named_curve
from hecc.cli.output import write_report
from hecc.timing.results import Results
from support.data import content

pytestmark = pytest.mark.filterwarnings("ignore:.*bits of security")

FOLDER = Path(__file__).parent / "data" / "release-2"
MAKER = runpy.run_path(str(FOLDER / "make_samples.py"))
PICKLES, POINTS, KEYS = (
    json.loads((FOLDER / f"{name}.json").read_text()) for name in ("pickles", "points", "keys")
)
MEASURED = {"timing", "verification", "counts", "formula error"}  # these may differ between runs


def stored(name):
    return pickle.loads(bytes.fromhex(PICKLES[name]))


def unpacked(name, folder):
    path = folder / "results.json"
    path.write_bytes(lzma.decompress((FOLDER / f"results-{name}.json.xz").read_bytes()))
    return path


@pytest.fixture(scope="module")
def values():
    return MAKER["public_values"]()


@pytest.fixture(scope="module")
def subgroups():
    return MAKER["subgroups"]()


@pytest.mark.parametrize("name", [name for name in PICKLES if name != "table of a comparison"])
def test_pickles(name, values):
    old, new = stored(name), values[name]
    assert type(old) is type(new)
    if name in MEASURED:
        assert all(hasattr(old, field) for field in vars(new))
    elif name == "built-in formulae":  # later releases have more
        assert set(old) <= set(new)
    else:
        assert content(old) == content(new)
    assert content(pickle.loads(pickle.dumps(old))) == content(old)


@pytest.mark.parametrize("name", PICKLES)
def test_a_new_pickle_names_nothing_private(name):
    """Protocol 0 writes each global as its module and its name, and each method as text."""
    opcodes = [*pickletools.genops(pickle.dumps(stored(name), 0))]
    named = {text for opcode, text, _ in opcodes if opcode.name == "GLOBAL" and "hecc" in text}
    assert {text.split()[0] for text in named} <= {"hecc", "hecc.formulas", "hecc.reference"}
    assert [text for _, text, _ in opcodes if str(text).startswith("formulas._")] == []


def test_pickles_of_format_2():
    """The file has the same values as PICKLES, and a plan."""
    values = pickle.loads((FOLDER.parent / "version2.pickle").read_bytes())
    assert values.pop("plan") == named_curve("K6").explain(method="naf")
    assert {name: content(value) for name, value in values.items()} == {
        name: content(stored(name)) for name in PICKLES
    }


def test_a_pickled_table_shows_what_it_showed(tmp_path):
    old, new = stored("table of a comparison"), benchmarks.load(unpacked("suite", tmp_path))
    assert str(old) == str(new)
    assert old.to_pandas().equals(new.to_pandas()[old.to_pandas().columns])


@pytest.mark.parametrize("name", ["edwards curve with its order", "jacobian with its order"])
def test_a_pickled_group_keeps_its_order(name, values):
    assert stored(name).__reduce__()[2] == {"order": values[name].order()}


def test_bytes_of_points():
    for name, point in MAKER["points"]().items():
        data = bytes.fromhex(POINTS[name])
        assert (point.to_bytes(), point.parent().from_bytes(data)) == (data, point)


@pytest.mark.parametrize("name", KEYS)
def test_subgroups_and_keys(name, subgroups):
    S = Subgroup.load(FOLDER / f"subgroup-{name}.json")
    if name == "kummer":  # its twist is weak, so its seed now gives another curve
        assert (S.cofactor(), S.twist_security().bits < 53) == (16, True)
    else:
        assert (S, S.name) == (subgroups[name], subgroups[name].name)
        assert S.cofactor() == subgroups[name].cofactor()
    old = {part: bytes.fromhex(text) for part, text in KEYS[name].items()}
    key = SigningKey.from_bytes(old["secret"], S, variable_time=True)
    assert pickle.loads(old["pickle"]) == key
    assert key.verifying_key == VerifyingKey.from_bytes(old["public"], S)
    assert key.sign(b"sample") == old["signature"]
    assert key.exchange(VerifyingKey(99 * S.generator(), S)) == old["shared"]


@pytest.mark.parametrize("name", MAKER["COMMANDS"])
def test_results(name, tmp_path):
    results = Results.load(path := unpacked(name, tmp_path))
    assert results.measurements == json.loads(path.read_text())["measurements"]
    assert benchmarks.load(path).rows
    write_report([results], tmp_path, ["csv", "md", "tex"])
    assert any(tmp_path.glob("*.tex"))
