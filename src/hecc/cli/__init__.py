"""The `hecc` command. Its interface is the command line, not this package."""

import io
import sys
from typing import Annotated

import typer

from hecc._version import __version__
from hecc.cli import groups, measure, present
from hecc.cli.terminal import errors, say

app = typer.Typer(
    help="hecc measures the arithmetic of elliptic and hyperelliptic curves, and draws the "
    "results.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    measure.compare,
    measure.reproduce,
    measure.tune,
    groups.curves,
    groups.generate,
    groups.export,
    present.costs,
    present.plot,
    present.info,
):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"hecc {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version, and exit."
        ),
    ] = False,
) -> None:
    """Takes the options that come before a command."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a label must not end a run in an ASCII locale
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="hecc")
    except (ValueError, OSError, ImportError) as error:
        say(f"hecc: {error}", errors())
        sys.exit(2)
