"""Typesetting a formula from its graph: a line for each value that its author named."""

import re
from collections import Counter

from hecc.compiler.graph import Graph
from hecc.compiler.program import OPERANDS

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_GREEK = (
    "alpha|beta|[gG]amma|[dD]elta|epsilon|zeta|eta|[tT]heta|iota|kappa|[lL]ambda|mu|nu|[xX]i|[pP]i|"
    "rho|[sS]igma|tau|[pP]hi|chi|[pP]si|[oO]mega"
)


def _symbol(name: str) -> str:
    match = re.fullmatch(r"(.+?)(\d*)", re.sub(r"[^A-Za-z0-9]", "", name) or "t")
    assert match
    stem, digits = match.groups()
    word = rf"{{\{stem}}}" if re.fullmatch(_GREEK, stem) else rf"\mathit{{{stem}}}"
    return (stem if len(stem) == 1 else word) + (f"_{{{digits}}}" if digits else "")


def to_latex(graph: Graph) -> str:
    live = graph.live()
    uses = Counter(arg for index in live for arg in graph.nodes[index].args)
    written: dict[int, tuple[str, int]] = {}  # the text of each node, and how tightly it binds
    taken: Counter[str] = Counter()
    lines = []

    def operand(index: int, binding: int) -> str:
        text, own = written[index]
        return text if own >= binding else f"({text})"

    inputs = [i for i, node in enumerate(graph.nodes) if node.array in OPERANDS]
    for index in sorted({*live, *inputs}):
        op, args, number, _ = graph.nodes[index]
        match op:
            case "add" | "sub":
                sign = "+" if op == "add" else "-"
                right = operand(
                    args[1], _SUM if op == "add" and written[args[1]][0][0] != "-" else _PRODUCT
                )
                text, binding = f"{operand(args[0], _SUM)} {sign} {right}", _SUM
            case "mul":
                left, right = sorted(
                    (operand(arg, _PRODUCT) for arg in args), key=lambda t: not t[0].isdigit()
                )
                text, binding = (
                    left + (r" \cdot " if right[0].isdigit() else r" \, ") + right,
                    _PRODUCT,
                )
            case "sqr":
                text, binding = f"{operand(args[0], _ATOM)}^2", _POWER
            case "inv":
                text, binding = f"{operand(args[0], _ATOM)}^{{-1}}", _POWER
            case "half":
                text, binding = rf"\frac{{{written[args[0]][0]}}}{{2}}", _POWER
            case "scale":
                inner = operand(args[0], _PRODUCT)
                factor = (
                    "-"
                    if number == -1
                    else f"{number}" + (r" \cdot " if inner[0].isdigit() else " ")
                )
                text, binding = (
                    str(number) if inner == "1" else factor + inner,
                    _PRODUCT if number >= 0 else _SUM,
                )
            case "small":
                text, binding = written[args[0]]
            case _:
                text, binding = "1", _ATOM

        # A long value that is used twice gets a line too, or the text could grow exponentially.
        if op != "one" and (index in graph.names or (uses[index] > 1 and len(text) > 40)):
            symbol = _symbol(graph.names.get(index, "t"))
            taken[symbol] += 1
            if taken[symbol] > 1:
                symbol = rf"{{{symbol}}}^{{({taken[symbol]})}}"
            if op != "input":
                lines.append(f"{symbol} &= {text}")
            text, binding = symbol, _POWER if "^" in symbol else _ATOM
        written[index] = text, binding

    given = (
        r",\ ".join(written[i][0] for i in inputs if graph.nodes[i].array == array)
        for array in OPERANDS
    )
    lines.insert(0, r"\text{given} &= " + r",\ ".join(f"({names})" for names in given if names))
    results = r",\ ".join(written[index][0] for index in graph.outputs)
    lines.append(rf"\text{{result}} &= ({results})")
    return "\\begin{aligned}\n" + " \\\\\n".join(lines) + "\n\\end{aligned}"
