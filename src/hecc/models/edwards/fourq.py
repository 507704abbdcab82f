"""The constants of the curve FourQ and of its endomorphisms (Costello and Longa 2015).

The field is GF(p^2) with p = 2^127 - 1 and i^2 = -1. A pair (a, b) stands for a + b i.
"""

from collections.abc import Iterable

from hecc.fields.field import GF, FieldElement
from hecc.models.edwards.forms import EdwardsForm

FIELD_ORDER = (2**127 - 1) ** 2
_D = (0xE40000000000000142, 0x5E472F846657E0FCB3821488F1FC0C8D)
_T = (
    (0x1964DE2C3AFAD20C74DCD57CEBCE74C3, 0xC0000000000000012),
    (0x4AA740EB230586529ECAA6D9DECDF034, 0x7FFFFFFFFFFFFFF40000000000000011),
)
_C = (
    (0x5FFFFFFFFFFFFFFF7, 0x2553A0759182C3294F65536CEF66F81A),
    (0x50000000000000007, 0x62C8CAA0C50C62CF334D90E9E28296F9),
    (0xF0000000000000015, 0x78DF262B6C9B5C982C2CB7154F1DF391),
    (0x20000000000000003, 0x5084C6491D76342A92440457A7962EA4),
    (0x30000000000000003, 0x12440457A7962EA4A1098C923AEC6855),
    (0xA000000000000000F, 0x459195418A18C59E669B21D3C5052DF3),
    (0x120000000000000018, 0xB232A8314318B3CCD3643A78A0A5BE7),
    (0x180000000000000023, 0x3963BC1C99E2EA1A66C183035F48781A),
    (0xAA00000000000000F0, 0x1F529F860316CBE544E251582B5D0EF0),
    (0x8700000000000000BEF, 0xFD52E9CFE00375B014D3E48976E2505),
)
_S = (
    (0x2AF99E9A83D54A02EDF07F4767E346EF, 0xDE000000000000013A),
    (0xE40000000000000143, 0x21B8D07B99A81F034C7DEB770E03F372),
    (0x60000000000000009, 0x4CB26F161D7D69063A6E6ABE75E73A61),
    (0x7FFFFFFFFFFFFFF9FFFFFFFFFFFFFFF6, 0x334D90E9E28296F9C59195418A18C59E),
)

ORDER = 0x29CBC14E5E0A72F05397829CBC14E5DFBD004DFE0F79992FB2540EC7768CE7
"""The prime order of the subgroup on which the endomorphisms are multiplications."""
TORSION_EXPONENT = 56
"""So many times any point lies in that subgroup. So many times a relation holds for all points."""
BASIS = (
    (650487742939046294, -1397215820276968864, 523086274270593807, -598824378691085905),
    (2110318963211420372, -1, 1, 2727991412926801872),
    (1705647224544756482, 199320682881407569, -3336360048424633503, 765171327772315031),
    (1400113754146392127, 3540637644719456050, -471270406870313397, -1789345740969872106),
)
"""Each row holds the multiples of 1, phi, psi and psi phi whose sum is zero on that subgroup."""


def _elements(field: GF, pairs: Iterable[tuple[int, int]]) -> list[FieldElement]:
    return [a + b * field.gen() for a, b in pairs]


def map_constants(form: EdwardsForm) -> list[FieldElement] | None:
    """The coefficients of the shape FOURQ. None if the form is not that curve."""
    field = form.d.parent()
    if field.order() != FIELD_ORDER or field.modulus() != [1, 0, 1]:
        return None
    if (form.a, form.d) != (-1, *_elements(field, [_D])):
        return None
    t, c, s = (_elements(field, pairs) for pairs in (_T, _C, _S))
    return [t[0].frobenius(), t[1], *(value.frobenius() for value in c), *s]
