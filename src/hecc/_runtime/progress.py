"""Showing the progress of long work."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, float], None]
"""A function that is told the stage, and the fraction of the work that is done."""

_STEPS_DRAWN = 200
_QUIET_SECONDS = 15


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Shows progress on standard error: a bar on a terminal or in Jupyter, and elsewhere a line for
    each stage, and then one now and then."""
    import rich.console  # here, as it is slow to load
    import rich.progress

    console = rich.console.Console(stderr=True, markup=False, emoji=False, highlight=False)
    can_draw = console.is_terminal or console.is_jupyter
    # No thread redraws the bar, so nothing runs beside a measurement.
    bar = rich.progress.Progress(
        console=console, auto_refresh=False, transient=True, disable=not can_draw
    )
    task = bar.add_task("Preparing", total=1)
    announced: set[str] = set()
    drawn, printed = ("", 0), time.monotonic()

    def report(stage: str, fraction: float) -> None:
        nonlocal drawn, printed
        if not can_draw and (stage not in announced or time.monotonic() > printed + _QUIET_SECONDS):
            announced.add(stage)
            printed = time.monotonic()
            console.print(f"[{fraction:4.0%}] {stage}", soft_wrap=True)
        state = stage, int(_STEPS_DRAWN * fraction)
        if state != drawn:
            drawn = state
            bar.update(task, description=stage, completed=fraction, refresh=True)

    with bar:
        yield report
