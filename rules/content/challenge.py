"""Challenge ratings, and what follows from them."""

import unicodedata
from fractions import Fraction

from rules.names import quoted
from rules.refusals import Unreadable

MAX_CR = 30

RATINGS = (0, 1 / 8, 1 / 4, 1 / 2, *range(1, MAX_CR + 1))
_XP = (
    *(10, 25, 50, 100),
    *(200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900),
    *(7_200, 8_400, 10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000),
    *(33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000),
)
_XP_BY_RATING = dict(zip(RATINGS, _XP, strict=True))


def xp_for(cr: float) -> int:
    return _XP_BY_RATING[cr]


def proficiency_for(cr: float) -> int:
    return 2 + max(0, int(cr) - 1) // 4


def cr_label(cr: float) -> str:
    return str(Fraction(cr))


def read_cr(text: str) -> float:
    """A rating written as `5`, `1/4`, `¼` or `0.25`."""
    plain = "".join(unicodedata.normalize("NFKC", text).split()).replace("⁄", "/")
    plain = plain.lower().removeprefix("cr").replace(",", ".")
    for cr in RATINGS:
        if plain in (cr_label(cr), str(float(cr)), str(cr).removeprefix("0") or "0"):
            return float(cr)
    raise Unreadable(
        f"{quoted(text)} is not a challenge rating. "
        f"Use 0, 1/8, 1/4, 1/2 or a whole number up to {MAX_CR}."
    )
