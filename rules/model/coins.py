"""Sums of money: reading them, paying them with change, and sharing them out."""

import re
from decimal import Decimal
from typing import NamedTuple

from rules.names import quoted, signed
from rules.refusals import Refusal, Unreadable

MAX_COINS = 999_999_999  # of one metal, in one purse


class Coins(NamedTuple):
    pp: int = 0
    gp: int = 0
    ep: int = 0
    sp: int = 0
    cp: int = 0

    @property
    def copper(self) -> int:
        """What they are worth."""
        return sum(held * worth for held, worth in zip(self, WORTH, strict=True))

    @property
    def gold(self) -> float:
        return self.copper / WORTH.gp

    def __neg__(self) -> "Coins":
        return Coins(*(-held for held in self))

    def __str__(self) -> str:
        held = (f"{count:,} {metal}" for metal, count in self._asdict().items() if count)
        return " ".join(held) or "no coins"


NO_COINS = Coins()
WORTH = Coins(1000, 100, 50, 10, 1)
_METALS = ("platinum", "gold", "electrum", "silver", "copper")
_TERM = re.compile(
    r"([-+]?) ?((?:[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?:\.[0-9]{1,3})?) ?"
    rf"({'|'.join((*_METALS, *Coins._fields))}|[pgesc])(?: pieces?| coins?)?(?![a-z]),? ?(?:and )?"
)


def read_coins(typed: str) -> Coins:
    """A sign holds until the next one: `-2 gp 5 sp` takes both away."""
    text, sign, at = " ".join(signed(typed).lower().split()), 1, 0
    total = NO_COINS
    while term := _TERM.match(text, at):
        sign = {"+": 1, "-": -1}.get(term[1], sign)
        metal = next(name for name in Coins._fields if name[0] == term[3][0])
        if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", term[2]):
            raise Refusal(
                f"{quoted(term[2])} could be thousands or a fraction. "
                f"Write {term[2].replace('.', '')}, or give at most two places."
            )
        whole, part = divmod(Decimal(term[2].replace(",", "")), 1)
        odd = part * getattr(WORTH, metal)
        if odd % 1:
            raise Refusal(f"{quoted(term[0])} comes to part of a copper piece. Round it.")
        coins = _sum(Coins(**{metal: int(whole)}), _change(int(odd)))
        total, at = _sum(total, coins if sign > 0 else -coins), term.end()
    if not at or at < len(text):
        raise Unreadable(
            f"{quoted(typed)} is not a sum of coins. Write such as +25 gp 3 sp, or -5 gp. "
            "The coins are pp, gp, ep, sp and cp."
        )
    return total


def changed(purse: Coins, by: Coins) -> Coins:
    """What it lacks of one metal is paid in others, smallest first, and change is taken."""
    after = _sum(purse, by)
    if after.copper < 0:
        raise ValueError("too few coins")
    held = [max(0, count) for count in after]
    owed = Coins(*held).copper - after.copper
    for place in reversed(range(len(held))):
        paid = min(held[place], max(0, -(-owed // WORTH[place])))
        held[place] -= paid
        owed -= paid * WORTH[place]
    return _sum(Coins(*held), _change(-owed))


def shared(coins: Coins, among: int) -> list[Coins]:
    """Coins that do not divide are broken into smaller ones. The first get any odd coppers."""
    if any(count < 0 for count in coins):
        gains = shared(Coins(*(max(0, count) for count in coins)), among)
        costs = shared(Coins(*(max(0, -count) for count in coins)), among)
        return [_sum(gain, -cost) for gain, cost in zip(gains, costs, strict=True)]
    each, left = [], 0  # in copper
    for metal, count, worth in zip(Coins._fields, coins, WORTH, strict=True):
        broken = 0 if metal == "ep" else left // worth  # no one wants change in electrum
        share, odd = divmod(count + broken, among)
        each.append(share)
        left += (odd - broken) * worth
    return [_sum(Coins(*each), Coins(cp=int(place < left))) for place in range(among)]


def _sum(first: Coins, second: Coins) -> Coins:
    return Coins(*(a + b for a, b in zip(first, second, strict=True)))


def _change(copper: int) -> Coins:
    return Coins(gp=copper // WORTH.gp, sp=copper % WORTH.gp // WORTH.sp, cp=copper % WORTH.sp)
