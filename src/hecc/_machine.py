"""What a reader needs to know about where a measurement was made."""

import platform
from pathlib import Path

from hecc._native import BACKEND_CODES, BACKENDS, HAS_IFMA, ffi, lib
from hecc._version import __version__

_FEATURES = {
    "bmi2": lib.HECC_CPU_BMI2,
    "adx": lib.HECC_CPU_ADX,
    "pclmul": lib.HECC_CPU_PCLMUL,
    "avx512ifma": lib.HECC_CPU_IFMA,
}


def _cpu_name() -> str:
    try:
        lines = Path("/proc/cpuinfo").read_text().splitlines()
    except OSError:
        lines = []
    fields = {
        key.strip(): value.strip() for key, _, value in (line.partition(":") for line in lines)
    }
    name = fields.get("model name") or platform.processor() or platform.machine()
    if "cpu family" in fields:  # a virtual machine's name for its CPU often leaves these out
        name += f" (family {fields['cpu family']}, model {fields.get('model')})"
    return name


def _lanes() -> str:
    if HAS_IFMA:
        return "in use (AVX-512 IFMA)"
    if lib.hecc_cpu_features() & lib.HECC_CPU_IFMA:
        return "not in use, because HECC_BACKEND turns them off"
    return "not in use, because this CPU has no AVX-512 IFMA"


def describe_machine() -> dict[str, str]:
    features = [name for name, bit in _FEATURES.items() if lib.hecc_cpu_features() & bit]
    return {
        "hecc": __version__,
        "cpu": _cpu_name(),
        "features": " ".join(features) or "none",
        "backend": BACKENDS[0],
        "backends": " ".join(BACKENDS),
        "absent": " ".join(name for name in BACKEND_CODES if name not in BACKENDS) or "none",
        "lanes": _lanes(),
        "compiler": ffi.string(lib.hecc_compiler()).decode().strip(),
        "flags": ffi.string(lib.hecc_compiler_flags()).decode().strip(),
        "system": f"{platform.system()} {platform.machine()}",
        "python": platform.python_version(),
    }
