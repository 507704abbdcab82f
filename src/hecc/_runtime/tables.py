"""Tables as data, and their formats. Whatever a cell holds stays text in each of them."""

import csv
import html
import io
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hecc._runtime.extras import require_extra
from hecc._runtime.latex import escaped
from hecc._runtime.pickling import PickledByFields

if TYPE_CHECKING:
    import pandas

Cell = str | int | float | None


def text(cell: Cell) -> str:
    """Returns a cell as one line. A measured number gets three significant digits."""
    if isinstance(cell, float):
        places = 2 - math.floor(math.log10(abs(float(f"{cell:.3g}")))) if cell else 0
        return f"{cell:.{max(places, 0)}f}"
    return "" if cell is None else "".join(c if c.isprintable() else " " for c in str(cell))


def latex_text(cell: Cell) -> str:
    return escaped(text(cell))


def _markdown_text(cell: Cell) -> str:
    return re.sub(r"[\\`*_\[\]<>|&$~#]", r"\\\g<0>", text(cell))


@dataclass
class Table(PickledByFields):
    """A table of results. It prints as text, and Jupyter shows it as a table."""

    _constructor = "Table"

    title: str
    header: Sequence[str]
    rows: list[Sequence[Cell]] = field(default_factory=list)
    note: str = ""
    shown: Sequence[str] = ()
    """The columns that a reader sees, if not all. `to_pandas` and `to_csv` give them all."""
    warnings: Sequence[str] = ()
    """The reasons to doubt the table. Every format but CSV shows them to the reader."""
    verdict: str = ""
    """For a comparison, the sentences that say which genus is fastest."""

    def to_pandas(self) -> "pandas.DataFrame":
        """Returns every column as a DataFrame, with the numbers in full. It needs the extra
        `pandas`."""
        require_extra("pandas", "to_pandas")
        import pandas

        return pandas.DataFrame(self.rows, columns=self._full_names())

    def to_csv(self) -> str:
        """Returns every column as CSV text. The unit microseconds is written as "us"."""

        def inert(cell: Cell) -> Cell:
            if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r")):
                return "'" + cell  # a spreadsheet would run it
            return float(f"{cell:.6g}") if isinstance(cell, float) else cell

        out = io.StringIO()
        csv.writer(out, lineterminator="\n").writerows(
            map(inert, row) for row in [self._full_names(), *self.rows]
        )
        return out.getvalue()

    def to_markdown(self) -> str:
        """Returns the table as Markdown text."""
        lines = [" | ".join(map(_markdown_text, row)) for row in self._shown()]
        lines.insert(1, " | ".join("--:" if numeric else ":--" for numeric in self._numeric()))
        grid = "\n".join(f"| {line} |" for line in lines)
        below = map(_markdown_text, [self.note, *self._warnings()])
        return "\n\n".join(filter(None, [f"### {_markdown_text(self.title)}", grid, *below])) + "\n"

    def to_latex(self) -> str:
        """Returns a LaTeX tabular for the package booktabs. The title and the note become
        comments, and the warnings stand below the last rule."""
        header, *rows = (" & ".join(map(latex_text, row)) + r" \\" for row in self._shown())
        columns = "".join("r" if numeric else "l" for numeric in self._numeric())
        comments = [f"% {text(line)}" for line in (self.title, self.note) if line]
        body = [r"\toprule", header, r"\midrule", *rows, r"\bottomrule"]
        across = rf"\multicolumn{{{len(columns)}}}{{p{{0.9\linewidth}}}}"
        body += [rf"{across}{{\footnotesize {latex_text(line)}}} \\" for line in self._warnings()]
        return "\n".join(
            [*comments, rf"\begin{{tabular}}{{{columns}}}", *body, r"\end{tabular}", ""]
        )

    def __repr__(self) -> str:
        rows = [list(map(text, row)) for row in self._shown()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        rows.insert(1, ["-" * width for width in widths])
        formats = [f"{'>' if n else '<'}{w}" for n, w in zip(self._numeric(), widths, strict=True)]
        lines = ["  ".join(map(format, row, formats)).rstrip() for row in rows]
        return "\n".join(
            filter(None, [text(self.title), *lines, text(self.note), *self._warnings()])
        )

    def _repr_html_(self) -> str:
        sides = ["right" if numeric else "left" for numeric in self._numeric()]

        def row(cells: Sequence[Cell], tag: str) -> str:
            parts = (
                f'<{tag} style="text-align:{side}">{html.escape(text(cell))}</{tag}>'
                for cell, side in zip(cells, sides, strict=True)
            )
            return f"<tr>{''.join(parts)}</tr>\n"

        header, *rows = self._shown()
        body = row(header, "th") + "".join(row(cells, "td") for cells in rows)
        title = html.escape(text(self.title))
        notes = "".join(f"<p>{html.escape(text(n))}</p>" for n in (self.note, *self._warnings()))
        verdict = f"<pre>{html.escape(self.verdict)}</pre>" if self.verdict else ""
        return f"{verdict}<table><caption>{title}</caption>\n{body}</table>{notes}"

    def _warnings(self) -> list[str]:
        return [f"Warning: {text(warning)}" for warning in self.warnings]

    def _full_names(self) -> list[str]:
        """Returns the column names in full. After "time (us)", "Q1" becomes "time Q1 (us)"."""
        names, quantity = [], ""
        for name in self.header:
            is_bare = name in ("Q1", "Q3") and " (" in quantity
            names.append(quantity.replace(" (", f" {name} (", 1) if is_bare else name)
            quantity = quantity if is_bare else name
        return names

    def __setstate__(self, state: dict[str, Sequence[str]]) -> None:
        """Takes a pickle of format 1, which may name the hidden columns and the first ones."""
        hidden, first = state.pop("_details", ()), state.pop("_order", ())
        vars(self).update(state)
        if hidden:
            self.shown = [n for n in dict.fromkeys([*first, *self.header]) if n not in hidden]

    def _shown(self) -> list[list[Cell]]:
        """The header and the rows as a reader sees them."""
        places = [*map(self.header.index, self.shown)] or range(len(self.header))
        header = [name.replace("(us)", "(\N{MICRO SIGN}s)") for name in self.header]
        return [[row[i] for i in places] for row in [header, *self.rows]]

    def _numeric(self) -> list[bool]:
        columns = zip(*self._shown(), strict=False)
        return [not any(isinstance(cell, str) for cell in column[1:]) for column in columns]
