"""Compiling a suite for a field.

A *generic* suite calls the field's operations through a table. The core has every built-in suite in
that form. A *specialised* one has the operations inlined. The core has those that a default uses,
and the others are compiled on demand.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from hecc._runtime.native import LIMB_BYTES, Handle, as_text, ffi, lib
from hecc.compiler.errors import FormulaError
from hecc.fields.context import Arithmetic, FieldContext
from hecc.fields.core_form import context_of
from hecc.fields.field import GF, FieldElement
from hecc.models.builtin import SUITES
from hecc.models.suite import Suite

if TYPE_CHECKING:
    from hecc.compiler.c.toolchain import Build

Purpose = Literal["use", "compile", "measure", "count"]
"""To use a built-in suite, nothing is compiled. After `compile()`, a suite is made for its curve.
To measure one, it is inlined wherever its rivals are, and none of them knows its prime. To count
operations, a suite must call the field's table."""


class SuiteOverField(NamedTuple):
    """A suite over a field."""

    suite: Suite
    field: GF
    arithmetic: Arithmetic

    @property
    def context(self) -> FieldContext:
        return context_of(self.field, self.arithmetic)


class CompiledSuite(NamedTuple):
    handle: Handle
    lacks_inlining: bool = False
    """Whether a measurement got the generic suite, where it should have a specialised one."""


def _inlining(request: SuiteOverField) -> list[str]:
    """Returns the macros for csrc/field/values/values.h. There are none where inlining gains
    nothing."""
    context = request.context
    kind = lib.hecc_formulas_inlined_for(context.handle, request.suite.shape.genus)
    return [f"LIMBS={context.size // LIMB_BYTES}", as_text(kind)] if kind else []


def _shipped(request: SuiteOverField) -> Handle:
    name, shape = request.suite.name, request.suite.shape
    return lib.hecc_builtin_suite(
        request.context.handle, shape.name.encode(), shape.genus, name.encode()
    )


def is_shipped_inlined(suite: Suite, field: GF) -> bool:
    """Whether the core has a specialised copy for the field's default arithmetic."""
    request = SuiteOverField(suite, field, Arithmetic())
    return suite.in_wheel and bool(lib.hecc_suite_is_inlined(_shipped(request)))


def is_inlined_to_measure(request: SuiteOverField) -> bool:
    return bool(_inlining(request))


def _needs_compiling(request: SuiteOverField, purpose: Purpose) -> bool:
    wants_inlining = purpose == "measure" and bool(_inlining(request))
    if request.suite not in SUITES:
        return wants_inlining or not request.suite.is_derived
    return wants_inlining and not lib.hecc_suite_is_inlined(_shipped(request))


def _ready_made(request: SuiteOverField, curve: Sequence[FieldElement]) -> Handle:
    """Returns the form that needs no compiler."""
    if request.suite in SUITES:
        return _shipped(request)
    from hecc.multiply.programs import interpreted_suite  # slow to load

    return interpreted_suite(request.suite, curve, request.context)


def _build(request: SuiteOverField, purpose: Purpose) -> "Build":
    from hecc.compiler.c.toolchain import Build, flags_named  # few runs compile, so these load late
    from hecc.models.source import source_of

    arithmetic = request.arithmetic
    is_eager, macros = arithmetic.reduction == "eager", _inlining(request) * (purpose != "count")
    options = [f"-D{macro}" for macro in macros + ["EAGER"] * is_eager]
    if macros and arithmetic.backend == "x86-64":
        options += flags_named("x86_64")
    if arithmetic.backend == "gmp" and purpose != "count":
        options += ["-DBACKEND_GMP", "-lgmp"]
    return Build(source_of(request.suite, macros[-1] if macros else "", is_eager), tuple(options))


def _build_for_curve(request: SuiteOverField, curve: Sequence[FieldElement]) -> "Build | None":
    """Returns None where nothing is faster than the code for all curves."""
    from hecc.compiler.c.known_prime import LARGEST_SIZE, KnownPrime
    from hecc.compiler.c.toolchain import Build, flags_named
    from hecc.models.source import source_for_prime

    field, backend = request.field, request.arithmetic.backend
    own = request._replace(suite=request.suite.on_curve(curve))
    prime = KnownPrime(field.order()) if field.order() == field.characteristic() != 2 else None
    is_plain = request.arithmetic == Arithmetic(backend) and backend != "gmp"
    if (
        prime
        and prime.size <= LARGEST_SIZE
        and is_plain
        and (prime.is_sparse or not _inlining(own))
    ):
        flags = flags_named("x86_64") if backend == "x86-64" else []
        return Build(source_for_prime(own.suite, prime), tuple(flags))
    return _build(own, "compile") if _inlining(own) else None


@cache
def _warn_once(problem: str) -> None:
    import logging  # which is slow to load

    logging.getLogger("hecc").warning("Some formulae run through the field's table: %s", problem)


def compiled(
    request: SuiteOverField, purpose: Purpose, curve: Sequence[FieldElement] = ()
) -> CompiledSuite:
    """Returns the form that should run. It raises FormulaError if a user's suite cannot be
    compiled."""
    if purpose == "compile" and (build := _build_for_curve(request, curve)):
        from hecc.compiler.c.cache import load

        return CompiledSuite(ffi.cast("hecc_suite *", load(build)))
    if not _needs_compiling(request, purpose):
        suite = _ready_made(request, curve)
        if purpose == "use" and request.suite in SUITES:
            suite = lib.hecc_suite_for_prime(request.context.handle, suite)
        return CompiledSuite(suite)
    from hecc.compiler.c.cache import load
    from hecc.compiler.c.toolchain import NoCompilerError

    try:
        return CompiledSuite(ffi.cast("hecc_suite *", load(_build(request, purpose))))
    except FormulaError as error:
        if request.suite not in SUITES and not request.suite.is_derived:
            raise
        if not isinstance(error, NoCompilerError):
            _warn_once(str(error).partition("\n")[0].removesuffix(":"))
        return CompiledSuite(_ready_made(request, curve), lacks_inlining=True)


def prepare_to_measure(
    requests: Iterable[SuiteOverField], progress: Callable[[float], None]
) -> None:
    """Compiles on every core what `compiled` would compile one by one."""
    from hecc.compiler.c.cache import load_all

    builds = [
        _build(r, "measure") for r in dict.fromkeys(requests) if _needs_compiling(r, "measure")
    ]
    with suppress(FormulaError):  # `compiled` meets it again, and knows what it means
        load_all(builds, progress)
