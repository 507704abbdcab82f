"""Making curves, and carrying divisors between hecc and the reference."""

from hecc import GF, HyperellipticCurve, Poly, reference


def integers(poly):
    return tuple(c.to_integer() for c in poly.list())


def poly(field, coefficients):
    return Poly([field.from_integer(c) for c in coefficients], field)


def pair(divisor):
    return tuple(map(integers, divisor.uv()))


def divisor(jacobian, uv):
    return jacobian(*(poly(jacobian.base_ring(), part) for part in uv))


def oracle_field(field):
    if field.degree() == 1:
        return reference.PrimeField(field.order())
    if field.characteristic() != 2:
        return reference.ExtensionField(field.characteristic(), field.modulus())
    return reference.BinaryField(sum(c << i for i, c in enumerate(field.modulus())))


def oracle(jacobian):
    f, h = jacobian.curve().hyperelliptic_polynomials()
    return reference.Jacobian(oracle_field(f.base_ring()), integers(f), integers(h))


def random_poly(field, length, rng):
    return Poly([field.random_element(rng) for _ in range(length)], field)


def random_jacobian(field, genus, rng, *, general=True):
    """With `general`, f is not monic and h is not zero."""
    field = GF(field) if isinstance(field, int) else field
    general |= field.characteristic() == 2
    while True:
        f = random_poly(field, 2 * genus + 2, rng)
        h = random_poly(field, genus + 1 if general else 0, rng)
        if f.degree() == 2 * genus + 1 and bool(h) == general:
            try:
                return HyperellipticCurve(f if general else f.monic(), h).jacobian()
            except ValueError as error:
                if "singular" not in str(error):
                    raise


def kernel_for(group, strategy):
    return group._planner.kernel(group._planner.plan(strategy))


def random_curve(field, degree, rng):
    """With a term h y. For an even degree the model is most often split or inert."""
    while True:
        f, h = random_poly(field, degree + 1, rng), random_poly(field, degree // 2 + 1, rng)
        try:
            curve = HyperellipticCurve(f, h)
        except ValueError:
            continue
        if curve.genus() == (degree - 1) // 2:
            return curve


def disguised(f, genus, rng):
    """By a random Moebius map, a multiple of y, and a term h y."""
    F = f.base_ring()
    while True:
        top, bottom, h = (random_poly(F, length, rng) for length in (2, 2, genus + 2))
        moved = sum(c * top**i * bottom ** (2 * genus + 2 - i) for i, c in enumerate(f))
        if top[0] * bottom[1] != top[1] * bottom[0] and (scale := F.random_element(rng)):
            return HyperellipticCurve(moved * scale**2 - h * h / 4, h)


def curve_of_kind(field, degree, rng, infinity=None, *, weierstrass=None):
    """`weierstrass` says whether it must have, or must lack, a rational Weierstrass point."""
    while True:
        curve = random_curve(field, degree, rng)
        model = curve._record.model
        wanted = infinity or ("ramified" if degree % 2 else model.infinity)
        has_root = field.characteristic() != 2 and bool(model.working.f.roots())
        if model.infinity == wanted and weierstrass in (None, has_root):
            return curve


def any_oracle(jacobian):
    """The reference's group for a model of any degree."""
    model = jacobian._model
    if model.infinity == "ramified":
        _, f, h = model.simplified
        assert (f, h) == (model.f, model.h) or model.field.characteristic() != 2
        return oracle(jacobian)
    slope = model.slopes[0].to_integer() if model.slopes else None
    return reference.EvenJacobian(
        oracle_field(model.field), integers(model.f), integers(model.h), slope
    )


def form(D):
    """A divisor as `any_oracle` has it."""
    infinity = D.parent()._model.infinity
    return pair(D) if infinity == "ramified" else (*pair(D), D.n if infinity == "split" else 0)


def same(group, first, second):
    return first == second or (len(first) == 3 and group.same(first, second))
