"""A symbolic proof that a formula is the group law, and the operands on which it fails."""

from hecc.compiler.errors import FormulaError
from hecc.formulas._verifying.claims import (
    Claim,
    Values,
    array_of,
    elliptic_claim,
    field_for,
    generic_coefficients,
    kummer_claim,
    scale_names,
)
from hecc.formulas._verifying.conditions import expected_variables, operands_for
from hecc.formulas._verifying.genus2 import genus_2_claim
from hecc.formulas._verifying.symbolic import TooLargeError
from hecc.models.definition import Definition
from hecc.models.hyperelliptic.shape import BINARY_1, BINARY_2, GENUS_1, GENUS_2, KINDS, SEXTIC
from hecc.models.operations import OPERATIONS, layout, numbered

_PROVED = (GENUS_1, GENUS_2, SEXTIC, BINARY_1, BINARY_2)  # among the shapes of Mumford pairs


def _scaled_operands(definition: Definition, claim: Claim) -> list[Values]:
    field = claim.field
    scales = [[field.variables[name] for name in names] for names in scale_names(definition)]
    return operands_for(definition, claim.operands, scales, claim.curve, field.one)


def _wrong_results(definition: Definition, claim: Claim) -> list[str]:
    system, field, wrong = definition.system, claim.field, []
    outputs = iter(definition.evaluate(_scaled_operands(definition, claim), claim.curve, field.one))
    for values, form in zip(claim.results, OPERATIONS[definition.operation].results, strict=True):
        got = dict(zip(layout(system, form), outputs, strict=False))
        expected = dict(zip(got, values, strict=False))
        if form in ("system", "plain"):
            if zero := [
                name for name in system.nonzero if name in got and field.vanishes(got[name])
            ]:
                return zero
            expected = expected_variables(system, got, values, claim.curve, field.one)
        wrong += [name for name in got if not field.vanishes(got[name] - expected[name])]
    return wrong


def prove(definition: Definition) -> bool:
    """Returns False if a proof is out of reach. It raises FormulaError if the identity does not
    hold."""
    genus, shape = definition.system.genus, definition.system.shape
    on_surface = genus == 2 and shape.is_line
    if (shape in KINDS and shape not in _PROVED) or (
        on_surface and definition.operation == "recover"
    ):
        return False
    claim = elliptic_claim if genus == 1 else kummer_claim if on_surface else genus_2_claim
    try:
        wrong = _wrong_results(definition, claim(definition))
    except TooLargeError:
        return False
    if wrong and not on_surface:  # there, a formula may hold only by the surface's equation
        raise FormulaError(
            f"{definition.name} is wrong: its result {wrong[0]} differs from the group law as a "
            "rational function"
        )
    return not wrong


def _denominators(definition: Definition, claim: Claim) -> Values:
    """All that the formula inverts, and all that must not be zero for its results to be read."""
    system, graph, one = definition.system, definition.graph, claim.field.one
    operands = _scaled_operands(definition, claim)

    def values_of(nodes: list[int]) -> Values:
        return definition.evaluate(operands, claim.curve, one, nodes)

    found = [
        *values_of([graph.nodes[i].args[0] for i in graph.live() if graph.nodes[i].op == "inv"])
    ]
    factors = sorted({*system.denominators, *(i for recipe in system.recipes for i in recipe)})
    read = [system.variables[i] for i in system.way_back.live(factors) if i < len(system.variables)]
    outputs = iter(graph.outputs)
    for form in OPERATIONS[definition.operation].results:
        nodes = dict(zip(layout(system, form), outputs, strict=False))
        if form in ("system", "plain"):
            got = dict(zip(read, values_of([nodes[name] for name in read]), strict=True))
            P = [got.get(name, one) for name in system.variables]
            found += system.back(P, claim.curve, one, factors)
    return found


def exceptions(definition: Definition) -> tuple[str, ...] | None:
    """Polynomials in the affine variables of the operands. None if they are out of reach.

    Where none of them is zero, the identity of a proof shows that the formula is right.
    """
    system = definition.system
    names = [
        [numbered(name, i) for name in layout(system, "affine" if form == "system" else form)]
        for i, form in enumerate(definition.operands, 1)
    ]
    field = field_for(definition, (name for some in names for name in some))
    curve = array_of(system.shape, generic_coefficients(definition, field), field)
    claim = Claim(field, curve, [[field.variables[name] for name in some] for some in names], [])
    try:
        factored = [*map(field.factored, _denominators(definition, claim))]
    except TooLargeError:
        return None
    scales = {name for some in scale_names(definition) for name in some}
    texts = {str(field.factors[i]) for f in factored for i, e in f.powers.items() if e > 0}
    return tuple(sorted(texts - scales, key=lambda text: (len(text), text)))
