"""Records the calls of hecc's secret code as C, with all the memory that they reach.

A word that holds the address of a known array or handle is taken for a pointer.
"""

import bisect
import sys

import hecc
from hecc._runtime import native

ffi, lib = native.ffi, native.lib

MAKERS = (
    "_field_new",
    "_suite_new",
    "_with_law",
    "_kernel_new",
)  # their first argument gets a handle
# For each function that takes a secret: the arguments that are secret bytes, and what to check.
# Secrets that Python holds are found by their memory, which is wiped.
SECRET_CALLS = {
    "hecc_secret_import": ((2,), "require_secret({1})"),
    "hecc_secret_reduce": ((2,), "require_secret({1})"),
    "hecc_secret_respond": ((), "require_secret({1})"),
    "hecc_secret_mul": ((), "require_secret_product({1})"),
    "hecc_secret_exchange": ((), "require_secret((hecc_limb *){1} + 1)"),
    "hecc_secret_sign": ((2,), "require_secret({1})"),
}
PUBLIC_CALLS = {"hecc_secret_kernel_new", "hecc_secret_kernel_free", "hecc_secret_doublings"}


def address_of(pointer):
    return int(ffi.cast("uintptr_t", pointer))


class Recorder:
    def __init__(self):
        self.arrays, self.starts, self.secrets = {}, [], set()
        self.handles = {}  # by address: the number of the function that makes it
        self.functions, self.calls = [], []

    def note(self, pointer):
        if (start := address_of(pointer)) not in self.arrays:
            bisect.insort(self.starts, start)
        self.arrays[start] = pointer  # which also keeps the address from being used again
        return pointer

    def note_handle(self, address, statements):
        """A handle is made when it is first used."""
        self.handles[address] = name = f"handle_{len(self.functions)}"
        body = f"static void *made; if (!made) {{ {statements} }} return made;"
        self.functions.append(f"static void *{name}(void) {{ {body} }}")

    def pointer(self, address, lines, names):
        """Returns C for an address, after the lines that rebuild its memory. Or else None."""
        if address in self.handles:
            return f"{self.handles[address]}()"
        if (place := bisect.bisect(self.starts, address)) == 0:
            return None
        start = self.starts[place - 1]
        data = ffi.buffer(self.arrays[start])[:]
        if address > start + len(data):
            return None
        if start not in names:
            name = names[start] = self.rebuilt(data, lines, start in self.secrets)
            for offset in range(0, len(data) - 7, 8):
                word = int.from_bytes(data[offset : offset + 8], "little")
                if target := self.pointer(word, lines, names):
                    lines.append(f"link_at({name}, {offset}, {target});")
        return f"(void *)({names[start]} + {address - start})"

    def rebuilt(self, data, lines, is_secret):
        name, text = f"m{len(lines)}", "".join(f"\\x{byte:02x}" for byte in data)
        lines.append(f'char *{name} = copy("{text}", {len(data)});')
        if is_secret:
            lines.append(f"VALGRIND_MAKE_MEM_UNDEFINED({name}, {len(data)});")
        return name

    def arguments(self, given, secret_places=()):
        lines, names, texts = [], {}, []
        for place, value in enumerate(given):
            if isinstance(value, ffi.CData) and place not in secret_places:
                texts.append(self.pointer(address_of(value), lines, names) or "NULL")
            elif isinstance(value, int):
                texts.append(str(value))
            else:
                data = value if isinstance(value, bytes) else ffi.buffer(value)[:]
                texts.append("(void *)" + self.rebuilt(data, lines, place in secret_places))
        return " ".join(lines), texts

    def call(self, name, *given):
        if name.endswith("_free"):
            return None
        function = getattr(lib, name)
        if name in SECRET_CALLS:
            secret_places, check = SECRET_CALLS[name]
            set_up, texts = self.arguments(given, secret_places)
            result = function(*given)
            if name not in ("hecc_secret_mul", "hecc_secret_exchange") or result == lib.HECC_OK:
                body = f"{set_up} {name}({', '.join(texts)}); {check.format(*texts)};"
                self.calls.append(f"call_{len(self.functions)}")
                self.functions.append(f"static void {self.calls[-1]}(void) {{ {body} }}")
            return result
        assert not name.startswith("hecc_secret") or name in PUBLIC_CALLS, (
            f"what is secret in {name}?"
        )
        result = function(*given)
        if name in ("hecc_builtin_suite", "hecc_suite_for_prime") and (
            address_of(result) not in self.handles
        ):
            set_up, texts = self.arguments(given)
            self.note_handle(address_of(result), f"{set_up} made = {name}({', '.join(texts)});")
        elif name.endswith(MAKERS) and result == lib.HECC_OK:
            set_up, texts = self.arguments(given[1:])
            making = f"{set_up} CHECK(!{name}((void *)&made, {', '.join(texts)}));"
            self.note_handle(address_of(given[0][0]), making)
        return result

    def text(self):
        listed = f"static void (*const calls[])(void) = {{{', '.join(self.calls)}}};"
        return "\n".join([*self.functions, listed, ""])


def start_recording(folder):
    """Call this before any field is made. Users' suites are compiled into the folder."""
    recorder = Recorder()

    class RecordedFfi:
        def __getattr__(self, name):
            if name in ("new", "from_buffer"):
                return lambda *given: recorder.note(getattr(ffi, name)(*given))
            return getattr(ffi, name)

    class RecordedLib:
        def __getattr__(self, name):
            if callable(value := getattr(lib, name)):
                return lambda *given: recorder.call(name, *given)
            return value

    for module in [m for name, m in sys.modules.items() if name.startswith(f"{hecc.__name__}.")]:
        for name, recorded in (("ffi", RecordedFfi()), ("lib", RecordedLib())):
            if hasattr(module, name) and module.__name__ != "hecc._core":
                setattr(module, name, recorded)

    from hecc.compiler.c import cache, toolchain
    from hecc.multiply import secret_kernel

    def load(build, honest=cache.load):
        if (address := honest(build)) not in recorder.handles:
            library = folder / f"suite_{len(recorder.functions)}.so"
            toolchain.find_compiler().compile(build, library)
            recorder.note_handle(address, f'made = suite_in("{library}");')
        return address

    def wiped_limbs(count, honest=secret_kernel.wiped_limbs):
        recorder.secrets.add(address_of(limbs := honest(count)))
        return limbs

    cache.load, secret_kernel.wiped_limbs = load, wiped_limbs
    return recorder
