"""The model on which the isomorphisms of a curve are substitutions for x and y.

Above genus 1 that is the curve itself. In genus 1 it is a cubic.
"""

from functools import lru_cache

from hecc.models.hyperelliptic.model import Model, Triple
from hecc.models.hyperelliptic.points import Coordinates
from hecc.models.hyperelliptic.quartic import SplitToCubic, away_from_inert
from hecc.models.hyperelliptic.substitution import Substitution
from hecc.multiply.insides import bare_group, kernel_of


class Standard:
    """Points and pairs are on working models. A pair goes in reduced."""

    def __init__(self, model: Model) -> None:
        self._moving: Substitution | None = None
        self._quartic: SplitToCubic | None = None
        if model.genus == 1 and model.infinity == "inert":
            self._moving = away_from_inert(model)
            model = self._moving.target
            self._kernel = kernel_of(bare_group(model))
        if model.genus == 1 and model.infinity == "split":
            self._quartic = SplitToCubic(model)
            model = self._quartic.target
        self.model = model

    def of_point(self, point: Coordinates) -> Coordinates:
        point = self._moving.of_point(point) if self._moving else point
        return self._quartic.of_point(point) if self._quartic else point

    def point_back(self, point: Coordinates) -> Coordinates:
        point = self._quartic.point_back(point) if self._quartic else point
        return self._moving.inverse().of_point(point) if self._moving else point

    def of_class(self, pair: Triple) -> Triple:
        if self._moving:
            pair = self._kernel.to_mumford(self._kernel.from_mumford(*self._moving.of_class(pair)))
        return self._quartic.of_class(pair) if self._quartic else pair

    def class_back(self, pair: Triple) -> Triple:
        pair = self._quartic.class_back(pair) if self._quartic else pair
        return self._moving.class_back(pair) if self._moving else pair


standard_of = lru_cache(maxsize=64)(Standard)
