"""Choosing where to reduce."""

from collections import Counter
from collections.abc import Callable, Container, Iterable
from fractions import Fraction
from itertools import combinations

from hecc.compiler.c.combinations import combinations_in
from hecc.compiler.c.operations import Code, Placement, Placer
from hecc.compiler.graph import PRODUCTS, Graph
from hecc.compiler.program import SMALL

# Rough costs in hundredths of a reduction, from instruction counts at 2 to 4 limbs.
_PRICES = {
    "fe_reduce": 100,
    "wide_add": 24,
    "wide_sub": 21,
    "fe_add": 17,
    "fe_sub": 15,
    "fe_neg": 15,
}
# The searches are quadratic in the size of a formula. These keep a huge one within seconds.
_MAX_STEPS_SEARCHED = 3_000_000
_MAX_PAIRED = 24


def _price(code: Code) -> int:
    return sum(_PRICES.get(step.op, 0) for step in code.steps)


def _price_with_combinations(code: Code) -> int:
    saved = sum(found.saving for found in combinations_in(code.steps, code.outputs).values())
    return _price(code) - saved * _PRICES["fe_add"]


def _reductions(code: Code) -> int:
    return sum(step.op == "fe_reduce" for step in code.steps)


def _descend(
    placer: Placer,
    placement: Placement,
    moves: list[Placement],
    score: Callable[[Code], int],
    least: int = 0,
) -> Placement:
    """Toggles one move at a time while that lowers the score, which cannot go below `least`."""
    best, untried = score(placer.run(placement)), len(moves)
    for attempt in range(_MAX_STEPS_SEARCHED // len(placer.live)):
        if not untried or best <= least:
            break
        move = moves[attempt % len(moves)]
        trial = Placement(placement.reduced ^ move.reduced, placement.flipped ^ move.flipped)
        untried -= 1
        if (value := score(placer.run(trial))) < best:
            placement, best, untried = trial, value, len(moves)
    return placement


def _reduce_at(choices: Iterable[tuple[int, ...]]) -> list[Placement]:
    return [Placement(reduced=frozenset(nodes)) for nodes in choices]


def _left_wide(placer: Placer) -> list[int]:
    values = placer.run(Placement()).values
    return [index for index in placer.live if index not in values]


def _thriftiest_placement(placer: Placer) -> Placement:
    """Reducing early can save a reduction only at a value that is used more than once."""
    uses = Counter(arg for index in placer.live for arg in placer.graph.nodes[index].args)
    shared = [index for index in _left_wide(placer) if uses[index] > 1]
    moves = _reduce_at([*combinations(shared, 1), *combinations(shared[:_MAX_PAIRED], 2)])
    least = reduction_bound(placer.graph)
    first = _descend(placer, Placement(), moves, _reductions, least)
    if _reductions(placer.run(first)) <= least:
        return first
    second = _descend(placer, Placement(frozenset(shared)), moves, _reductions, least)
    return min(first, second, key=lambda placement: _reductions(placer.run(placement)))


def fewest_reductions(graph: Graph) -> int:
    placer = Placer(graph)
    return _reductions(placer.run(_thriftiest_placement(placer)))


def _operands_of_sums(graph: Graph, wide: list[int], sums: Container[str]) -> list[tuple[int, ...]]:
    """Sets of products that are only worth reducing together, as a and b are in (a + b, a - b)."""
    products: dict[int, frozenset[int]] = {}
    for index in graph.live():
        op, args, *_ = graph.nodes[index]
        if op in sums:
            products[index] = frozenset().union(*(products[arg] for arg in args))
        else:
            products[index] = frozenset([index] if index in wide else [])
    shared = Counter(products.values())
    return [tuple(nodes) for nodes, count in shared.items() if len(nodes) > 1 and count > 1]


def cheapest_code(graph: Graph, *, combines: bool = False) -> Code:
    """The code to compile. It spends a reduction where that saves enough wide additions. With
    `combines`, long sums of reduced values are cheap."""
    placer = Placer(graph)
    wide = _left_wide(placer)
    sums = ("add", "sub", "scale") if combines else ("add", "sub")
    moves = _reduce_at([*combinations(wide, 1), *_operands_of_sums(graph, wide, sums)])
    moves += [
        Placement(flipped=frozenset([index]))
        for index in placer.live
        if graph.nodes[index].op in ("add", "sub")
    ]
    price = _price_with_combinations if combines else _price
    return placer.run(_descend(placer, _thriftiest_placement(placer), moves, price))


def reduction_bound(graph: Graph) -> int:
    """The rank of the linear map from the products to the values needed in reduced form.

    A reduction yields one linear combination of products, so no placement can use fewer.
    """
    forms: dict[int, dict[int, Fraction]] = {}
    needed = set(graph.outputs)
    for index in graph.live():
        op, args, number, _ = graph.nodes[index]
        weights: dict[str, tuple[int | Fraction, ...]] = {
            "add": (1, 1),
            "sub": (1, -1),
            "scale": (number,),
            "half": (Fraction(1, 2),),
        }
        if op in weights:
            forms[index] = _combine(zip(weights[op], (forms[arg] for arg in args), strict=True))
        else:
            is_wide = op in PRODUCTS and all(graph.nodes[arg].array != SMALL for arg in args)
            forms[index] = {index: Fraction(1)} if is_wide else {}
            needed.update(args)

    pivots: dict[int, dict[int, Fraction]] = {}
    for index in sorted(needed):
        form = forms[index]
        while form and (lead := max(form)) in pivots:
            form = _combine([(1, form), (-form[lead] / pivots[lead][lead], pivots[lead])])
        if form:
            pivots[max(form)] = form
    return len(pivots)


def _combine(terms: Iterable[tuple[int | Fraction, dict[int, Fraction]]]) -> dict[int, Fraction]:
    total: dict[int, Fraction] = {}
    for weight, form in terms:
        for product, coefficient in form.items():
            total[product] = total.get(product, Fraction(0)) + weight * coefficient
    return {product: coefficient for product, coefficient in total.items() if coefficient}
