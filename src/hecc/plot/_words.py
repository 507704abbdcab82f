"""Why ratios zigzag: each genus needs one more machine word at other sizes."""

import math
from collections.abc import Sequence
from itertools import count

from matplotlib import rcParams
from matplotlib.axes import Axes

from hecc.timing.results import Results

_WORD = 64
_ROW_HEIGHT = 0.075  # of the axes
_MOST_WORDS = 16  # the numbers of more would touch


def words_above(ax: Axes, runs: Sequence[Results]) -> Axes:
    """Adds a strip for each genus, which shows the words of a prime field at each size."""
    low, high = ax.get_xlim()
    winners = [m for run in runs for m in run.select("best", family="prime")]
    sizes_of_a_word = {m["genus"]: _WORD * m["bits"] / m["field_bits"] for m in winners}
    if not runs[0].by_security:
        sizes_of_a_word = {genus: _WORD * genus for genus in sizes_of_a_word}
    if not winners or high - low > _MOST_WORDS * min(sizes_of_a_word.values()):
        return ax
    genera, small = sorted(sizes_of_a_word), rcParams["legend.fontsize"]
    strip = ax.inset_axes((0, 1.02, 1, _ROW_HEIGHT * len(genera)), xlim=(low, high), xticks=[])
    for row, genus in enumerate(genera):
        step = sizes_of_a_word[genus]
        for words in count(max(math.ceil(low / step), 1)):
            start, end = max(step * (words - 1), low), min(step * words, high)
            if start >= high:
                break
            strip.barh(row, end - start, 1, start, color=("0.95", "0.82")[words % 2])
            strip.text(
                (start + end) / 2, row, str(words), ha="center", va="center_baseline", size=small
            )
    strip.set_yticks(range(len(genera)), [f"genus {genus}" for genus in genera], size=small)
    strip.set_ylim(len(genera) - 0.5, -0.5)
    strip.tick_params(length=0)
    strip.grid(False)
    strip.xaxis.set_label_position("top")
    strip.set_xlabel(f"{_WORD}-bit words in a field element", size=small, labelpad=2)
    return ax
