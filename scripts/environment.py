"""Keep .venv able to run this checkout: environment.py [EXTRA ...] prints its Python.

Needs nothing but Python and a C compiler. Python sources are used in place, and the core is rebuilt
when a file that it is made from has changed.
"""

import compileall
import fcntl
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"


def digest(paths: list[Path]) -> str:
    total = hashlib.sha256(str(ROOT).encode())
    for path in sorted(paths):
        if path.is_file():
            total.update(str(path).encode() + path.read_bytes())
    return total.hexdigest()


def pip_install(step: str, fingerprint: str, arguments: list[str]) -> None:
    """Run a step unless it last succeeded with the same fingerprint."""
    stamp = VENV / f"{step}.stamp"
    if stamp.exists() and stamp.read_text() == fingerprint:
        return
    print(f"hecc: installing {step} in .venv", file=sys.stderr)
    command = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    command.append("--prefer-binary")  # the newest cypari2 lacks some wheels that older ones have
    path = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    done = subprocess.run(
        [*command, *arguments], env=os.environ | {"PATH": path}, stdout=sys.stderr
    )
    if done.returncode:
        sys.exit(f"hecc: installing {step} failed; pip's output is above")
    stamp.write_text(fingerprint)


def prepare(extras: list[str]) -> None:
    import tomllib  # not at the top, so that an old Python gets the message below

    if not (VENV / "bin" / "pip").exists():
        venv.create(VENV, with_pip=True, symlinks=True)
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())
    project = settings["project"]
    groups = {
        "dependencies": [
            *settings["build-system"]["requires"],
            "cmake",
            "ninja",
            *project["dependencies"],
        ],
        **{f"{extra} tools": project["optional-dependencies"][extra] for extra in extras},
    }
    for step, requirements in groups.items():
        pip_install(step, "\n".join(requirements), requirements)

    sources = [ROOT / "pyproject.toml", ROOT / "CMakeLists.txt", *(ROOT / "csrc").rglob("*")]
    compiler = ROOT / "src" / "hecc" / "compiler"  # the build runs these
    sources += [compiler / "bounds.py", *(compiler / "c").glob("*.py")]
    modules = "".join(sorted(map(str, (ROOT / "src").rglob("*.py"))))  # the install lists them
    options = ["--no-build-isolation", "--no-deps", f"--config-settings=build-dir={VENV / 'build'}"]
    pip_install("the core", digest(sources) + modules, [*options, "--editable", str(ROOT)])
    # As pip does. Where PYTHONDONTWRITEBYTECODE is set, each new process would compile hecc again.
    compileall.compile_dir(ROOT / "src", quiet=1)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("hecc needs Python 3.11 or later; set PYTHON to one")
    VENV.mkdir(exist_ok=True)
    with (VENV / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        prepare(sys.argv[1:])
    print(PYTHON)
