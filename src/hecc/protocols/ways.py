"""Which constant-time code a subgroup's keys run on."""

from hecc.arithmetic.engine import Engine
from hecc.arithmetic.law import Law
from hecc.arithmetic.strategy import Strategy
from hecc.shapes.builtin import suites_of
from hecc.shapes.edwards.shape import EDWARDS
from hecc.shapes.mumford.model import Model


def has_signer(model: Model) -> bool:
    """Whether the curve is of a kind that hecc_signer_new may accept."""
    degrees = (1, 2) if model.genus == 1 else (1,)
    is_odd = model.field.characteristic() != 2
    return model.working.short and is_odd and model.field.degree() in degrees


def signer_engine(law: Law) -> Engine:
    """In genus 1 the core takes its complete formulae, whatever the coordinates."""
    if law.model.genus == 1:
        return law.basic_engine
    coordinates = "jacobian" if law.model.genus == 2 else "projective"
    return law.way(Strategy(coordinates=coordinates)).engine


def exchange_engine(law: Law) -> Engine | None:
    """The fastest `way` for hecc_secret_exchange, given the law within a subgroup."""
    fastest = law.plan(Strategy())
    if law.model.genus == 1 and fastest.method.name == "endomorphism":
        on_edwards = fastest.name == "extended"
        suite = suites_of(EDWARDS)["complete"] if on_edwards else law.suites["jacobian"]
        return law.engine(fastest._replace(coordinates=suite))
    if any(method.on_line for method in law.methods()):
        return law.engine(law.lanes.packed(law.plan(Strategy(method="ladder"))))
    if law.model.genus == 1:
        return law.way(Strategy(method="wnaf", coordinates="jacobian")).engine
    return None
