"""The routines of csrc/field/prime/rows.h, as x86-64 inline assembly.

Each statement is one carry chain over C variables, and the compiler allocates the registers
between chains. A chain of n limbs needs at most n + 4 registers, so 9 limbs fit beside a frame
pointer. The routines need BMI2 (mulx) and ADX (adcx, adox).
"""

from collections.abc import Iterable, Sequence

LARGEST_SIZE = 9
# Up to here a limb is an operand of its own; above, arrays are read through a pointer.
LARGEST_IN_REGISTERS = 4

PREAMBLE = """\
/* Offered "rm", clang always goes through memory. */
#ifdef __clang__
#define SOURCE "r"
#else
#define SOURCE "rm"
#endif
"""


class Statement:
    """One asm statement. Methods that declare an operand return the text that refers to it."""

    def __init__(self, size: int) -> None:
        self.by_pointer = size > LARGEST_IN_REGISTERS
        self.writes_memory = False  # then it must stay even if no output is used
        self.lines: list[str] = []
        self.operands: dict[str, list[str]] = {"out": [], "in": []}
        self.locals: list[str] = []
        self.clobbers = ['"cc"']

    def _operand(self, side: str, constraint: str, expression: str) -> str:
        name = f"{side}{len(self.operands[side])}"
        self.operands[side].append(f"[{name}] {constraint}({expression})")
        return f"%[{name}]"

    def update(self, expression: str) -> str:
        return self._operand("out", '"+&r"', expression)

    def update_in(self, register: str, expression: str) -> str:
        return self._operand("out", f'"+&{register}"', expression)

    def result(self, expression: str, constraint: str = '"=&r"') -> str:
        return self._operand("out", constraint, expression)

    def temporary(self, name: str, constraint: str = '"=&r"') -> str:
        self.locals.append(name)
        return self.result(name, constraint)

    def read(self, expression: str, constraint: str = "SOURCE") -> str:
        return self._operand("in", constraint, expression)

    def in_memory(self, array: str, indices: Iterable[int]) -> list[str]:
        pointer = self.read(array, '"r"')
        self.clobbers = ['"cc"', '"memory"']
        return [f"{8 * i}({pointer})" for i in indices]

    def read_array(
        self, array: str, indices: Iterable[int], constraint: str = "SOURCE"
    ) -> list[str]:
        if self.by_pointer:
            return self.in_memory(array, indices)
        return [self.read(f"{array}[{i}]", constraint) for i in indices]

    def emit(self, instruction: str, *operands: str) -> None:
        self.lines.append(f"{instruction} {', '.join(operands)}")

    def __str__(self) -> str:
        text = "\n        ".join(f'"{line}\\n\\t"' for line in self.lines)
        parts = [self.operands["out"], self.operands["in"], self.clobbers]
        lists = "".join("\n        : " + ", ".join(part) for part in parts)
        declared = f"limb {', '.join(self.locals)}; " if self.locals else ""
        keyword = "__asm__ volatile" if self.writes_memory else "__asm__"
        return f"{{ {declared}{keyword}({text}{lists}); }}"


def cells(array: str, indices: Iterable[int]) -> list[str]:
    return [f"{array}[{i}]" for i in indices]


def assign(targets: list[str], values: list[str]) -> str:
    return " ".join(f"{target} = {value};" for target, value in zip(targets, values, strict=True))


def row_mul(size: int, targets: list[str], indices: range, factor: str) -> Statement:
    """targets = a[indices] * factor, with one target more than indices."""
    s = Statement(size)
    t = [s.result(target) for target in targets]
    a = s.read_array("a", indices)
    s.read(factor, '"d"')
    s.emit("mulx", a[0], t[0], t[1])
    if len(a) > 1:
        low = s.temporary("low")
        for i in range(1, len(a)):
            s.emit("mulx", a[i], low, t[i + 1])
            s.emit("add" if i == 1 else "adc", low, t[i])
        s.emit("adc", "$0", t[-1])
    return s


def row_addmul(size: int, targets: list[str], indices: range, factor: str) -> Statement:
    """targets += a[indices] * factor; the last target is only written."""
    s = Statement(size)
    t = [s.update(target) for target in targets[:-1]]
    top, low = s.result(targets[-1]), s.temporary("low")
    a = s.read_array("a", indices)
    s.read(factor, '"d"')
    if len(a) == 1:
        s.emit("mulx", a[0], low, top)
        s.emit("add", low, t[0])
    elif len(a) == 2:  # too short for two chains to pay for clearing and closing them
        high = s.temporary("high")
        s.emit("mulx", a[0], low, high)
        s.emit("add", low, t[0])
        s.emit("mulx", a[1], low, top)
        s.emit("adc", low, t[1])
        s.emit("adc", "$0", top)
        s.emit("add", high, t[1])
    else:
        s.emit("xor", low, low)
        for i in range(len(a)):
            s.emit("mulx", a[i], low, top)
            s.emit("adox", low, t[i])
            if i + 1 < len(a):
                s.emit("adcx", top, t[i + 1])
        s.emit("mov", "$0", low)
        s.emit("adox", low, top)
    s.emit("adc", "$0", top)
    return s


def double_and_add_squares(size: int) -> Statement:
    """t = 2 t + the sum of a[i]^2 B^(2i), or in memory r from `cross` in the same way.

    The carry flag doubles and the overflow flag adds.
    """
    s = Statement(size)
    low, high = s.temporary("low"), s.temporary("high", '"=&d"')
    a = s.read_array("a", range(size), '"rm"')
    if s.by_pointer:
        t, register = s.in_memory("cross", range(2 * size)), s.temporary("sum")
        results = iter(s.in_memory("r", range(2 * size)))
        s.writes_memory = True
    else:
        t = [s.update(cell) for cell in cells("t", range(2 * size))]
    s.emit("xor", low, low)
    for i in range(size):
        s.emit("mov", a[i], high)
        s.emit("mulx", high, low, high)
        for target, half in ((t[2 * i], low), (t[2 * i + 1], high)):
            if s.by_pointer:
                s.emit("mov", target, register)
            current = register if s.by_pointer else target
            s.emit("adcx", current, current)
            s.emit("adox", half, current)
            if s.by_pointer:
                s.emit("mov", register, next(results))
    return s


def square_of_two() -> Statement:
    s = Statement(2)
    t = [s.result(cell) for cell in cells("r", range(4))]
    low, high = s.temporary("low"), s.temporary("high")
    factor = s.temporary("factor", '"=&d"')
    a = s.read_array("a", range(2))
    s.emit("mov", a[0], factor)
    s.emit("mulx", factor, t[0], t[1])
    s.emit("mulx", a[1], low, high)
    s.emit("mov", a[1], factor)
    s.emit("mulx", factor, t[2], t[3])
    for _ in range(2):
        s.emit("add", low, t[1])
        s.emit("adc", high, t[2])
        s.emit("adc", "$0", t[3])
    return s


def upper_of_multiple() -> list[object]:
    """On two limbs, the upper half of the m p whose lower half is w.

    Both limbs of m come at once, which shortens the wait. The product m0 p0 is never made: limb 1
    is known to be w[1], so it carried exactly if its other two terms add up to more.
    """
    s = Statement(2)
    t = [s.result(cell) for cell in cells("t", range(2))]
    low, high, other = (s.temporary(name) for name in ("low", "high", "other"))
    factor = s.update_in("d", "m0")
    m1, w1, p = s.read("m1"), s.read("w[1]"), s.read_array("p", range(2), '"m"')
    s.emit("mulx", p[1], low, high)
    s.emit("mov", m1, factor)
    s.emit("mulx", p[0], t[0], other)
    s.emit("add", t[0], low)
    s.emit("mulx", p[1], t[0], t[1])
    s.emit("adc", high, t[0])
    s.emit("adc", "$0", t[1])
    s.emit("cmp", low, w1)
    s.emit("adc", other, t[0])
    s.emit("adc", "$0", t[1])
    return [
        "const double_limb m = (double_limb)w[0] * inverse[0];",
        "limb m0 = (limb)m, m1 = (limb)(m >> 64) + (w[0] * inverse[1] + w[1] * inverse[0]);",
        s,
    ]


def square(size: int) -> list[object]:
    if size == 1:
        return [row_mul(1, cells("r", range(2)), range(1), "a[0]")]
    if size == 2:
        return [square_of_two()]
    width = 2 * size
    body: list[object] = [f"limb c[{width}]; c[0] = c[{width - 1}] = 0;"]
    for i in range(size - 1):
        row = row_addmul if i else row_mul
        body.append(
            row(size, cells("c", range(2 * i + 1, size + i + 1)), range(i + 1, size), f"a[{i}]")
        )
    if size > LARGEST_IN_REGISTERS:
        stored = f"const limb cross[] = {{{', '.join(cells('c', range(width)))}}};"  # only once
        return [*body, stored, double_and_add_squares(size)]
    t = cells("t", range(width))
    body += [f"limb t[{width}];", assign(t, cells("c", range(width))), double_and_add_squares(size)]
    return [*body, assign(cells("r", range(width)), t)]


def chain(
    size: int, op: str, source: str, indices: range, offset: int, *, resume: bool, close: bool
) -> Statement:
    """t[offset + i] op= source[i]. Between statements the carry waits in `mask`, as 0 or -1."""
    s = Statement(size)
    t = [s.update(f"t[{offset + i}]") for i in indices]
    b = s.read_array(source, indices)
    if resume or close:
        mask = s.update("mask") if resume else s.result("mask", '"=r"')
    if resume:
        s.emit("add", mask, mask)
    for i, (target, operand) in enumerate(zip(t, b, strict=True)):
        s.emit({"add": "adc", "sub": "sbb"}[op] if i or resume else op, operand, target)
    if close:
        s.emit("sbb", mask, mask)
    return s


def take_off_p(size: int, offset: int) -> list[object]:
    """Subtract p from the limbs at the offset, unless with the carry in `mask` they are below p."""
    upper = cells("t", range(offset, offset + size))
    s = Statement(size)
    t = [s.update(cell) for cell in upper]
    mask = s.update("mask")
    p, saved = s.read_array("p", range(size), '"m"'), s.read_array("saved", range(size))
    for i in range(size):
        s.emit("sbb" if i else "sub", p[i], t[i])
    s.emit("sbb", "$0", mask)
    for i in range(size):
        s.emit("cmovc", saved[i], t[i])
    return [f"const limb saved[] = {{{', '.join(upper)}}};", s]


def put_back_p(size: int, offset: int) -> list[object]:
    masked = ", ".join(f"p[{i}] & mask" for i in range(size))
    return [
        f"const limb masked[] = {{{masked}}};",
        chain(size, "add", "masked", range(size), offset, resume=False, close=False),
    ]


def one_limb_sum(op: str, width: int) -> list[object]:
    """A sum starts from a - p, so that the last flag alone says whether p must come back."""
    s = Statement(1)
    t = [s.update(cell) for cell in cells("t", range(width))]
    other, b, p = s.temporary("other"), s.read_array("b", range(width)), s.read("p[0]", '"r"')
    for i in range(width):
        s.emit({"add": "adc", "sub": "sbb"}[op] if i else op, b[i], t[i])
    s.emit("lea", f"({t[-1]}, {p})", other)
    s.emit("cmovnc" if op == "add" else "cmovc", other, t[-1])
    return [f"t[{width - 1}] -= p[0];", s] if op == "add" else [s]


def modular_sum(size: int, op: str, halves: int) -> list[object]:
    width = size * halves
    t = cells("t", range(width))
    body: list[object] = [f"limb t[{width}];", assign(t, cells("a", range(width)))]
    if size == 1:
        body += one_limb_sum(op, width)
    else:
        step = width if width <= LARGEST_IN_REGISTERS else size
        body.append("limb mask;")
        for start in range(0, width, step):
            body.append(
                chain(size, op, "b", range(start, start + step), 0, resume=start > 0, close=True)
            )
        body += (take_off_p if op == "add" else put_back_p)(size, width - size)
    return [*body, assign(cells("r", range(width)), t)]


def plain_sum(size: int, op: str, halves: int) -> list[object]:
    """t op= b, with no correction."""
    width = size * halves
    step = width if width <= LARGEST_IN_REGISTERS else size
    body: list[object] = ["limb mask;"] * (step < width)
    for start in range(0, width, step):
        indices = range(start, start + step)
        body.append(chain(size, op, "b", indices, 0, resume=start > 0, close=indices.stop < width))
    return body


def take_off_if_above(size: int) -> list[object]:
    s = Statement(size)
    t = [s.update(cell) for cell in cells("t", range(size))]
    p, saved = s.read_array("p", range(size), '"m"'), s.read_array("saved", range(size))
    for i in range(size):
        s.emit("sbb" if i else "sub", p[i], t[i])
    for i in range(size):
        s.emit("cmovc", saved[i], t[i])
    return [f"const limb saved[] = {{{', '.join(cells('t', range(size)))}}};", s]


def add_unless_carry(size: int) -> Statement:
    """t += (low, high), and unless that carries out, t -= c."""
    s = Statement(size)
    t = [s.update(cell) for cell in cells("t", range(size))]
    low, high, c = s.update("low"), s.read("high"), s.read("*c", '"m"')
    for i, target in enumerate(t):
        s.emit("adc" if i else "add", (low, high, "$0")[min(i, 2)], target)
    s.emit("mov", "$0", low)
    s.emit("cmovnc", c, low)
    for i, target in enumerate(t):
        s.emit("sbb" if i else "sub", "$0" if i else low, target)
    return s


def add_words(size: int, op: str, words: dict[int, str], *, top: str = "") -> Statement:
    """t op= a number that has these limbs and otherwise zeros. The carry runs on into `top`."""
    s = Statement(1)
    targets = {i: s.update(f"t[{i}]") for i in range(min(words), size)}
    targets |= {size: s.update(top)} if top else {}
    for i, target in targets.items():
        source = s.read(words[i]) if i in words else "$0"
        s.emit(op if i == min(words) else {"add": "adc", "sub": "sbb"}[op], source, target)
    return s


def row_of_constants(limbs: Sequence[int], first: int) -> list[object]:
    """u = m times the limbs, both from the place `first` on. A last limb of 1 takes no product."""
    s = Statement(1)
    u = [s.result(cell) for cell in cells("u", range(first, first + len(limbs) + 1))]
    low, m = s.temporary("low"), s.read("m", '"d"')
    for i, limb in enumerate(limbs):
        if limb == 1 and 0 < i == len(limbs) - 1:
            s.emit("mov", "$0", u[-1])
            s.emit("add" if i == 1 else "adc", m, u[i])
            continue
        s.emit("mulx", s.read(f"constants[{first + i}]", '"m"'), low if i else u[0], u[i + 1])
        if i:
            s.emit("add" if i == 1 else "adc", low, u[i])
    if len(limbs) > 1:
        s.emit("adc", "$0", u[-1])
    return [s]


def add_masked(size: int) -> list[object]:
    words = {i: f"p[{i}] & mask" for i in range(size)}
    return ["limb carry = 0;", add_words(size, "add", words, top="carry"), "return carry;"]


def for_spare_bits(size: int) -> list[str]:
    """What a field needs whose sums are not corrected as they go."""
    operands = "limb *t, const limb *{}, size_t n"
    sign = f"const limb mask = opaque((limb)((int64_t)t[{size - 1}] >> 63));"
    return [
        function(f"void take_off_if_above({operands.format('p')})", take_off_if_above(size)),
        function("limb add_masked(limb *t, const limb *p, limb mask, size_t n)", add_masked(size)),
        function(
            "void add_two_limbs(limb *t, limb low, limb high)",
            [add_words(size, "add", {0: "low", 1: "high"})]
            if size > 1
            else ["t[0] += low, (void)high;"],
        ),
        function(f"void add_if_negative({operands.format('p')})", [sign, *put_back_p(size, 0)]),
        *(
            function(f"void {prefix}_{op}({operands.format('b')})", plain_sum(size, op, halves))
            for prefix, halves in (("plain", 1), ("plain_wide", 2))
            for op in ("add", "sub")
        ),
    ]


def block_addmul(length: int) -> list[object]:
    """r += a * b + carry in memory, for the rows of the routines of any length."""
    s = Statement(length)
    carry, low, high = s.update("carry"), s.temporary("low"), s.temporary("high")
    r, a = s.in_memory("r", range(length)), s.in_memory("a", range(length))
    s.read("b", '"d"')
    s.emit("xor", low, low)
    for i in range(length):
        s.emit("mulx", a[i], low, high)
        s.emit("adcx", carry, low)
        s.emit("adox", r[i], low)
        s.emit("mov", low, r[i])
        carry, high = high, carry  # an even length ends in the register where it began
    s.emit("mov", "$0", low)
    s.emit("adox", low, carry)
    s.emit("adc", "$0", carry)
    s.writes_memory = True
    return [s, "return carry;"]


def column_addmul() -> list[object]:
    """Three limbs += a * b, for Comba's product."""
    s = Statement(1)
    column = [s.update(cell) for cell in cells("column", range(3))]
    low, high = s.temporary("low"), s.temporary("high")
    s.read("a", '"d"')
    s.emit("mulx", s.read("b"), low, high)
    s.emit("add", low, column[0])
    s.emit("adc", high, column[1])
    s.emit("adc", "$0", column[2])
    return [s]


def function(signature: str, body: list[object]) -> str:
    if "size_t n" in signature:
        body = ["(void)n;", *body]
    return f"INLINE {signature} {{\n" + "".join(f"    {line}\n" for line in body) + "}\n"


def fixed_size(size: int) -> list[str]:
    targets = [*cells("r", range(size)), "top"]
    functions = [
        function(
            f"limb {row.__name__}(limb *r, const limb *a, limb b, size_t n)",
            ["limb top;", row(size, targets, range(size), "b"), "return top;"],
        )
        for row in (row_mul, row_addmul)
    ]
    functions.append(
        function("void product_square(limb *r, const limb *a, size_t n)", square(size))
    )
    for prefix, halves in (("mod", 1), ("mod_wide", 2)):
        for op in ("add", "sub"):
            operands = "limb *r, const limb *a, const limb *b, const limb *p, size_t n"
            signature = f"void {prefix}_{op}({operands})"
            functions.append(function(signature, modular_sum(size, op, halves)))
    if size == 2:
        operands = "limb *t, const limb *w, const limb *p, const limb *inverse"
        functions.append(function(f"void upper_of_multiple({operands})", upper_of_multiple()))
    else:
        operands = "limb *t, limb low, limb high, const limb *c"
        functions += [function(f"void add_unless_carry({operands})", [add_unless_carry(size)])] * (
            size > 2
        )
    return functions + for_spare_bits(size)


def header() -> str:
    parts = [
        "/* Generated by scripts/generate. Do not edit. */",
        "#ifndef HECC_LIMBS_X86_64_H\n#define HECC_LIMBS_X86_64_H\n",
        PREAMBLE,
        function("void column_addmul(limb *column, limb a, limb b)", column_addmul()),
        "#if LIMBS == 0",
    ]
    for length in (2, 8):
        signature = f"limb block_addmul_{length}(limb *r, const limb *a, limb b, limb carry)"
        parts.append(function(signature, block_addmul(length)))
    for size in range(1, LARGEST_SIZE + 1):
        parts += [f"#elif LIMBS == {size}", *fixed_size(size)]
    return "\n".join([*parts, "#endif", "#endif", ""])
