import subprocess
import sys


def hecc(*arguments, **options):
    command = [sys.executable, "-m", "hecc", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, **options)
