"""A character beside a Dummy, with dice that make the sums easy."""

from rules.mechanics.repertoire import spell_names
from rules.model import commands as c
from tests.support.fight import Skirmish, open_ground


def yard(classes, level, *, mapped=True, attack="Slam +0 5", **options):
    """Ana, with 100 HP and +3 in everything, is at C3 and the Dummy at D3.

    The d20 shows 8, so that she hits and it fails its saves. Every other die shows 2.
    """
    s = Skirmish(open_ground(20, 8) if mapped else None, off=("S7",), reload=True)
    s.d20(8)
    for sides in (4, 6, 8, 10, 12):
        s.faces(sides, 2)
    usual = {"scores": "16 16 16 16 16 16", "hp": 100}
    s.hero("Ana", classes, level, at="C3" * mapped, **usual | options)
    s.dummy(at="D3" * mapped, attack=attack)
    if not mapped:
        s.do(c.SetCreature("Dummy", engaged="Ana"))
    for name in {"Shield", "Hellish Rebuke"}.intersection(spell_names(s["Ana"])):
        s.react("Ana", name, "never")
    return s
