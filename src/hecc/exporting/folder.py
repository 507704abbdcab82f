"""The files of an export, and writing them without harm to others."""

import random
import re
import textwrap
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from hecc._runtime.checks import shown, wrong_type
from hecc._runtime.files import prepare_folder, write_atomically
from hecc._version import __version__
from hecc.compiler.c.emit import KEYWORDS
from hecc.exporting.source import Source
from hecc.models.hyperelliptic.encoding import key_prefix, width_of
from hecc.multiply.group import GroupElement
from hecc.multiply.insides import divisor_of
from hecc.multiply.secret_plans import WIDEST, scalar_secret_plan, secret_obstacle, windows_beside
from hecc.multiply.secrets import Secrets
from hecc.multiply.strategy import Strategy

_TEMPLATES = Path(__file__).parent / "templates"
_NAME = re.compile("[A-Za-z][A-Za-z0-9_]{0,47}")


def checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise wrong_type("name", "a string", name)
    if not _NAME.fullmatch(name) or re.fullmatch(KEYWORDS, name):
        raise ValueError(
            "name must be a C identifier: a letter, and then at most 47 letters, digits or "
            f"underscores. It must not be a keyword of C. Got {shown(name)}."
        )
    return name


def _bytes(data: bytes) -> str:
    numbers = ", ".join(f"{byte:#04x}" for byte in data)
    return textwrap.fill(numbers, 100, initial_indent=" " * 4, subsequent_indent=" " * 4)


def _known_answers(secrets: Secrets, generator: GroupElement, width: int) -> dict[str, str]:
    """Draws two keys, and lets the library give their answers."""
    rng = random.Random(0)
    own, other = (rng.randrange(secrets.order // 2, secrets.order) for _ in range(2))
    peer = other * generator
    shared = secrets.shared_bytes(secrets.reduced(own), divisor_of(peer), width, None)
    answers = {
        "secret": own.to_bytes(secrets.length),
        "public": (own * generator).to_bytes(compressed=False),
        "peer": peer.to_bytes(compressed=False),
        "shared": shared or b"",
    }
    return {name: _bytes(data) for name, data in answers.items()}


def files_of(
    secrets: Secrets,
    generator: GroupElement,
    name: str,
    strategy: Strategy,
    *,
    has_cofactor: bool,
    supercop: bool,
) -> dict[str, str]:
    """Returns the text of each file, by its path within the folder."""
    planner, bits = secrets.planner, secrets.order.bit_length()
    if reason := secret_obstacle(planner, bits):
        raise ValueError(f"this subgroup has no constant-time plan to export: {reason}")
    plan = scalar_secret_plan(planner, bits, strategy)
    if plan.window and not (strategy.window or supercop):  # its tables serve many exchanges
        plan = replace(plan, window=min(plan.window + 1, WIDEST))
    ladder = plan if plan.method == "ladder" else None
    windows = windows_beside(planner, bits, plan) if ladder else plan
    source = Source(secrets, windows, ladder, has_cofactor=has_cofactor)
    model, width = planner.model, width_of(planner.field.order())
    values = {
        "name": name,
        "NAME": name.upper(),
        "version": __version__,
        "curve": textwrap.fill(f"{model} over {model.field}", 92, subsequent_indent=" *     "),
        "order": secrets.order,
        "method": plan.method,
        "secret_bytes": secrets.length,
        "spare_bits": secrets.spare_bits,
        "public_bytes": len(key_prefix(model)) + 2 * model.weight * width,
        "shared_bytes": model.genus * width,
        "random_bytes": source.random_bytes,
        "peer_limbs": source.peer_limbs,
        **_known_answers(secrets, generator, width),
    }

    def filled(template: str) -> str:
        text = (_TEMPLATES / template).read_text(encoding="utf-8")
        return re.sub(r"@(\w+)@", lambda match: str(values[match[1]]), text)

    header, code = filled("header.txt"), re.sub(r"\bNAME_", f"{name}_", source.text())
    code = re.sub(r"\n{3,}", "\n\n", code)
    if supercop:
        declarations = re.sub(r"(?m)^int ", "static int ", header)
        place = f"crypto_dh/{name}/hecc"
        return {
            f"{place}/api.h": filled("api.txt"),
            f"{place}/dh.c": f"{declarations}\n{code}\n{filled('supercop.txt')}",
        }
    return {
        f"{name}.h": header,
        f"{name}.c": f'/* Written by hecc {__version__}. */\n#include "{name}.h"\n\n{code}',
        f"test_{name}.c": filled("test.txt"),
        "Makefile": filled("Makefile.txt"),
        "README.md": filled("README.txt"),
    }


def write_files(folder: Path, files: Mapping[str, str], *, overwrite: bool) -> list[Path]:
    """Writes nothing if a file is in the way. One that has the same text already is not."""
    texts = {folder / name: text for name, text in files.items()}
    for path, text in texts.items():
        is_same = path.is_file() and path.read_bytes() == text.encode()
        if (path.exists() or path.is_symlink()) and not (is_same or (overwrite and path.is_file())):
            raise FileExistsError(
                f"{path} exists already, so nothing was written. Choose another folder, or ask for "
                "overwriting with overwrite=True or --overwrite."
            )
    for path, text in texts.items():
        prepare_folder(path.parent)
        write_atomically(path, text)
    return [*texts]
