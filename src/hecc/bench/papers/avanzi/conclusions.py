"""The conclusions of Avanzi (2003, section 3), each as a test on measured data.

A test yields one number for each case, usually each size, and a case holds if that number is on
the right side of a threshold. Every test runs on the formulae that he had, and then on ours.
"""

import statistics
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from hecc._runtime.tables import Table
from hecc.bench.claims import judge
from hecc.bench.papers.avanzi.gains import gmp_gain, lazy_gain, on_gmp, ratio_if_measured, trial
from hecc.bench.papers.avanzi.published import GROUP_BITS
from hecc.timing.results import Measurement, Results, Spread

_WORD_BITS = 64


class View(NamedTuple):
    """The results, seen through one choice of formulae."""

    results: Results
    best_kind: str
    variant: str  # what the names of its formulae end in

    def best(self, genus: int, bits: int) -> Measurement | None:
        return self.results.find(self.best_kind, genus=genus, bits=bits)

    def formulae(self, genus: int, coordinates: str) -> str:
        """Returns the name of the formulae. A file of the first release has only Avanzi's affine
        ones."""
        his = coordinates + self.variant
        return his if self.results.find("trial", genus=genus, coordinates=his) else coordinates

    def gain(
        self, function: Callable[..., Spread | None], genus: int, bits: int, coordinates: str = ""
    ) -> float | None:
        """Returns a gain in the given coordinates, or else in the fastest."""
        best = self.best(genus, bits)
        fastest = best["coordinates"] if best else ""
        name = self.formulae(genus, coordinates) if coordinates else fastest
        return _median(function(self.results, genus, bits, name))

    def ratio(self, genus: int, other: int, bits: int) -> float | None:
        return _median(ratio_if_measured(self.best(genus, bits), self.best(other, bits)))

    def affine_ratio(self, genus: int, bits: int) -> float | None:
        own, elliptic = (
            trial(self.results, g, bits, self.formulae(g, "affine")) for g in (genus, 1)
        )
        return _median(ratio_if_measured(own, elliptic))


Cases = Iterable[float | None]


def _median(spread: Spread | None) -> float | None:
    return spread.median if spread else None


def _over(a: float | None, b: float | None) -> float | None:
    return None if a is None or b is None else a / b


def _less(a: float | None, b: float | None) -> float | None:
    return None if a is None or b is None else a - b


def _gmp_against_affine(v: View) -> Iterator[float | None]:
    for bits in GROUP_BITS:
        affine = on_gmp(v.results, 2, bits, v.formulae(2, "affine"))
        for name in ("projective", "weighted"):
            scaled = on_gmp(v.results, 2, bits, v.formulae(2, name))
            yield _median(ratio_if_measured(scaled, affine))


def _part_words(v: View) -> Iterator[float | None]:
    """Yields genus 2 over elliptic at the sizes where its field leaves a quarter of a word or more
    unused.

    Each ratio is divided by that at the sizes where the field fills its words.
    """
    ratios = {bits: r for bits in GROUP_BITS if (r := v.ratio(2, 1, bits))}
    full = [r for bits, r in ratios.items() if bits // 2 % _WORD_BITS == 0]
    if full:
        yield from (
            r / statistics.median(full)
            for bits, r in ratios.items()
            if -(bits // 2) % _WORD_BITS >= _WORD_BITS // 4
        )


class Claim(NamedTuple):
    item: str
    statement: str
    quantity: str
    threshold: str  # as "> 1"
    cases: Callable[[View], Cases]


def _each_size(value: Callable[[View, int], float | None]) -> Callable[[View], Cases]:
    return lambda v: (value(v, bits) for bits in GROUP_BITS)


# fmt: off
CLAIMS = [
    Claim("1", "A special library makes EC 3 times as fast as GMP does", "gain", "> 3",
          _each_size(lambda v, b: v.gain(gmp_gain, 1, b))),
    Claim("1", "HEC gains more from it than EC", "HEC gain / EC gain", "> 1",
          lambda v: (_over(v.gain(gmp_gain, g, b), v.gain(gmp_gain, 1, b))
                     for g in (2, 3) for b in GROUP_BITS)),
    Claim("2", "Lazy reduction gains 3% or more", "percent", "> 3",
          lambda v: (v.gain(lazy_gain, g, b) for g in (1, 2, 3) for b in GROUP_BITS)),
    Claim("2a", "It gains more in genus 3 than in genus 2", "points more", "> 0",
          _each_size(lambda v, b: _less(v.gain(lazy_gain, 3, b), v.gain(lazy_gain, 2, b)))),
    Claim("2b", "It gains more in projective than in weighted coordinates", "points more", "> 0",
          _each_size(lambda v, b: _less(v.gain(lazy_gain, 2, b, "projective"),
                                        v.gain(lazy_gain, 2, b, "weighted")))),
    Claim("3", "HEC is slower than EC", "HEC / EC", "> 1",
          lambda v: (v.ratio(g, 1, b) for g in (2, 3) for b in GROUP_BITS)),
    Claim("3a", "Affine genus 2 is faster than affine EC", "HEC / EC", "< 1",
          _each_size(lambda v, b: v.affine_ratio(2, b))),
    Claim("3a", "So is affine genus 3, from 144 bits", "HEC / EC", "< 1",
          lambda v: (v.affine_ratio(3, b) for b in GROUP_BITS if b >= 144)),
    Claim("3b", "At 192 bits genus 2 is within 17% of EC", "HEC / EC", "< 1.17",
          lambda v: [v.ratio(2, 1, 192)]),
    Claim("3b", "At 256 bits genus 2 is within 12% of EC", "HEC / EC", "< 1.12",
          lambda v: [v.ratio(2, 1, 256)]),
    Claim("3c", "Genus 3 is slower than genus 2", "genus 3 / genus 2", "> 1",
          _each_size(lambda v, b: v.ratio(3, 2, b))),
    Claim("4a", "On GMP, affine genus 2 beats projective and weighted", "theirs / affine", "> 1",
          _gmp_against_affine),
    Claim("4b", "Affine coordinates gain least over GMP", "gain / weighted's", "< 1",
          _each_size(lambda v, b: _over(v.gain(gmp_gain, 2, b, "affine"),
                                        v.gain(gmp_gain, 2, b, "weighted")))),
    Claim("5", "Genus 2 loses ground where words are part empty", "ratio / full words'", "> 1",
          _part_words),
]
# fmt: on


def claims_table(results: Results, title: str, claims: Iterable[Claim], note: str) -> Table:
    views = View(results, "best-avanzi", "-avanzi"), View(results, "best", "")
    all_his = results.find("trial", coordinates="weighted-avanzi") or not results.select("best")
    his = "his formulae" if all_his else "his coordinates"
    table = Table(
        f"{title} on {results.name}",
        ["item", "conclusion", "test", his, "range with his", "ours", "range with ours"],
        note=f'"k of n" holds in that many of the cases measured. {note}',
    )
    for claim in claims:
        verdicts = [cell for view in views for cell in judge(claim.cases(view), claim.threshold)]
        table.rows.append(
            [claim.item, claim.statement, f"{claim.quantity} {claim.threshold}", *verdicts]
        )
    return table


def conclusions_table(results: Results) -> Table:
    note = "Gains are for the binary method, in the fastest coordinates unless named."
    return claims_table(results, "The paper's conclusions", CLAIMS, note)
