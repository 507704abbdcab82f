import gc
import os
import random
from pathlib import Path

import hypothesis
import pytest

from support.skips import pytest_make_collect_report, pytest_runtest_makereport  # noqa: F401

os.environ.setdefault("MPLBACKEND", "agg")
os.environ.pop("HECC_TUNING", None)  # the shipped thresholds, not the user's
os.environ["XDG_CONFIG_HOME"] = str(Path(__file__).parents[1] / "build" / "config")
os.environ["HECC_CACHE"] = str(Path(__file__).parents[1] / "build" / "cache")
SEED = os.environ.get("HECC_SEED", "0")

hypothesis.settings.register_profile("hecc", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("hecc")


def pytest_report_header():
    return f"HECC_SEED={SEED}"


@pytest.fixture
def rng(request):
    """The same stream for a test on every run, whichever other tests run."""
    return random.Random(f"{SEED} {request.node.nodeid}")


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests that are marked slow")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def pytest_collection_finish():
    """What has been collected lives to the end, so the garbage collector need not visit it."""
    gc.freeze()
    gc.set_threshold(20_000)
