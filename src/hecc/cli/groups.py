"""The commands that list and make groups."""

from pathlib import Path
from typing import Annotated

import typer

from hecc._runtime.checks import one_of
from hecc._runtime.files import keep_a_copy, prepare_file, user_path
from hecc._runtime.jobs import DEFAULT_TIME_LIMIT
from hecc._runtime.progress import progress_bar
from hecc._runtime.tables import Cell, Table
from hecc.catalog import generating
from hecc.catalog.named import aliases_of, by_name_or_file, entries, named_curve
from hecc.catalog.security import Security
from hecc.catalog.subgroup import Subgroup
from hecc.cli.inputs import suites_in, sum_of_powers
from hecc.cli.output import TABLE_FORMATS
from hecc.cli.terminal import errors, say
from hecc.multiply.insides import model_of
from hecc.multiply.strategy import Strategy
from hecc.timing.results import new_seed

ENOUGH_BITS = 112  # the least that NIST SP 800-57 allows
_SECONDS_FOR_ONE_TWIST, _SECONDS_FOR_EACH_TWIST = 3, 0.02


def _verdict(bits: float) -> str:
    return "" if bits >= ENOUGH_BITS - 1 else "too small today"  # P-224 is rated at 112


def _twist_security(S: Subgroup, seconds: float) -> Security | str:
    """Returns the estimate, or the reason why there is none."""
    try:
        return S.twist_security(time_limit=seconds)
    except ValueError as error:
        return f"not known: {error}"


def _describe(S: Subgroup) -> None:
    security = S.security()
    verdict = _verdict(security.bits)
    lines = {
        "name": S.name,
        "aliases": ", ".join(aliases_of(S.name)),
        "group": S.group,
        "generator": S.generator(),
        "order": S.order(),
        "cofactor": S.cofactor(),
        "security": security,
        "twist_security": _twist_security(S, _SECONDS_FOR_ONE_TWIST),
        "warning": verdict and f"{verdict}, as NIST asks for {ENOUGH_BITS} bits of security",
    }
    for name, value in lines.items():
        if value:
            say(f"{name + ':':10} {value}")


def curves(
    name: Annotated[
        str | None, typer.Argument(help="Show all the values of the group with this name.")
    ] = None,
    format: Annotated[
        str, typer.Option(help="Print the table in this format: text, csv, md or tex.")
    ] = "text",
) -> None:
    """List the named groups of the catalogue, with the security of each."""
    one_of(format, ["text", *TABLE_FORMATS], "--format")
    if name is not None:
        _describe(named_curve(name))
        return
    table = Table(
        "The catalogue",
        [
            "name",
            "genus",
            "field bits",
            "order bits",
            "cofactor",
            "security",
            "twist_security",
            "cheapest attack",
            "warning",
        ],
        note=f"Security is the bits of the cheapest known attack; below {ENOUGH_BITS} is too small "
        "today. At equal size genus 3 is weaker than genus 1 and 2. The security of a twist is "
        "left out if its order is slow to factor; give the name to try harder.",
    )
    for S in map(named_curve, entries()):
        security, sizes = S.security(), (S.group.base_ring().order() - 1, S.order())
        row: list[Cell] = [
            S.name,
            model_of(S.group).genus,
            *(n.bit_length() for n in sizes),
            S.cofactor(),
        ]
        twist = _twist_security(S, _SECONDS_FOR_EACH_TWIST)
        row += [round(security.bits), None if isinstance(twist, str) else round(twist.bits)]
        table.rows.append([*row, security.attack, _verdict(security.bits)])
    say(TABLE_FORMATS.get(format, str)(table).rstrip())


def generate(
    genus: Annotated[int, typer.Option(help="The curve has this genus: 1, 2 or 3.")] = 2,
    bits: Annotated[
        int | None,
        typer.Option(help="The whole group has so many bits, from 32 to 512.", show_default="256"),
    ] = None,
    p: Annotated[
        str | None,
        typer.Option("--p", metavar="PRIME", help='The field has this prime, such as "2^255-19".'),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="Make the same group as the earlier run that had this seed.")
    ] = None,
    family: Annotated[
        str | None,
        typer.Option(
            help="Take the curve from this family. Genus 1 has edwards, montgomery and glv-gls. "
            "Genus 2 has quartic13, x5+b, x5+ax, quartic8 and kummer. Genus 3 has x7+b, sextic7 "
            "and sextic9. Every genus has glv."
        ),
    ] = None,
    trace_zero: Annotated[
        int | None, typer.Option(metavar="N", help="Make a trace zero group over GF(p^N).")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the subgroup in this JSON file.")
    ] = None,
    time_limit: Annotated[
        float, typer.Option(metavar="SECONDS", help="Give up after this time. inf means never.")
    ] = DEFAULT_TIME_LIMIT,
) -> None:
    """Make a new subgroup of prime order with a small cofactor."""
    seed = new_seed(seed)
    if out:
        prepare_file(out := user_path(out))
    with progress_bar() as progress:
        S = generating.generate(
            genus=genus,
            bits=bits,
            seed=seed,
            family=family,
            trace_zero=trace_zero,
            p=None if p is None else sum_of_powers(p, "--p"),
            progress=progress,
            time_limit=time_limit,
        )
    say(f"{'seed:':11}{seed}")
    _describe(S)
    if out:
        if earlier := keep_a_copy(out):
            say(f"The earlier file is now in {earlier}.", errors())
        S.save(out)
        say(f"Saved {out}")


def export(
    subgroup: Annotated[
        str,
        typer.Argument(
            metavar="NAME-OR-FILE",
            help="Export this group of the catalogue, or this saved subgroup.",
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Write the files into this folder.")],
    name: Annotated[
        str, typer.Option(help="Begin the names of the files and functions with this.")
    ] = "mine",
    formulae: Annotated[
        Path | None, typer.Option(metavar="FILE.py", help="Use the suite that this file defines.")
    ] = None,
    supercop: Annotated[
        bool, typer.Option("--supercop", help="Write a folder for SUPERCOP's crypto_dh instead.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace files that exist.")
    ] = False,
) -> None:
    """Write key exchange in one subgroup as C that stands alone."""
    suites = suites_in([formulae] if formulae else None)
    if len(suites) > 1:
        raise ValueError(f"{formulae} must define one suite; it has {', '.join(suites)}")
    strategy = Strategy(coordinates=next(iter(suites.values()), "automatic"))
    for path in by_name_or_file(subgroup).export(
        out, name, strategy, supercop=supercop, overwrite=overwrite
    ):
        say(f"Wrote {path}")
