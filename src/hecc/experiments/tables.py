"""Tables as data, and their formats. Whatever a cell holds stays text in each of them."""

import csv
import io
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

Cell = str | int | float | None


@dataclass
class Table:
    name: str  # for files
    title: str
    header: Sequence[str]
    rows: list[Sequence[Cell]] = field(default_factory=list)
    note: str = ""

    def text_rows(self) -> list[list[str]]:
        return [[text(cell) for cell in row] for row in self.rows]

    def is_numeric(self, column: int) -> bool:
        return not any(text(row[column])[:1].isalpha() for row in self.rows)


def text(cell: Cell) -> str:
    """Measured numbers get three significant digits."""
    if isinstance(cell, float):
        places = 2 - math.floor(math.log10(abs(float(f"{cell:.3g}")))) if cell else 0
        return f"{cell:.{max(places, 0)}f}"
    return "" if cell is None else str(cell)


def to_csv(table: Table) -> str:
    def inert(cell: Cell) -> Cell:
        if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r")):
            return "'" + cell  # a spreadsheet would run it
        return float(f"{cell:.6g}") if isinstance(cell, float) else cell

    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        map(inert, row) for row in [table.header, *table.rows]
    )
    return out.getvalue()
