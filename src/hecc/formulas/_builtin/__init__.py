"""The formulae that are compiled into the core. Run scripts/generate after a change here."""

from hecc.formulas._builtin import genus1, genus2_affine, genus2_scaled, genus3
from hecc.formulas._builtin._declare import Suite

SUITES = [
    Suite("affine", [genus1.affine_double, genus1.affine_add]),
    Suite(
        "modified-jacobian",
        [genus1.modified_double, genus1.modified_add, genus1.modified_mixed_add],
    ),
    Suite("affine", [genus2_affine.double, genus2_affine.add]),
    Suite(
        "jacobian",
        [
            genus2_scaled.jacobian_double,
            genus2_scaled.jacobian_add,
            genus2_scaled.jacobian_mixed_add,
        ],
    ),
    Suite("affine", [genus3.affine_double, genus3.affine_add]),
    Suite(
        "projective", [genus3.projective_double, genus3.projective_add, genus3.projective_mixed_add]
    ),
]
