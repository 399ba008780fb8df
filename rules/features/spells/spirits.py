"""The spirits whose stat blocks go by their spell's level: a steed, an insect and a dragon."""

from dataclasses import replace

from rules.content.amounts import Basis
from rules.grid import Shape
from rules.mechanics.castings import cast_by, chosen
from rules.mechanics.catalogue import script
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.model import (
    Ability,
    Action,
    Aim,
    Area,
    Cost,
    Damage,
    Defence,
    Effect,
    Payload,
    Resource,
    Save,
    Senses,
    Sheet,
    Size,
    Source,
    Speeds,
    Tag,
    Until,
)
from rules.primitives.summoning import Summoning
from rules.primitives.teleporting import TELEPORT

_STEED_DEALS = {"celestial": "radiant", "fey": "psychic", "fiend": "necrotic"}
_STEED_FLIES_FROM = 4


class Spirit(Summoning):
    def called(self, scene: Scene, use: Use) -> tuple[Sheet, int]:
        magic = cast_by(scene[use.actor], use.action.name, use.action.level)
        sheet = self.sheet(magic, chosen(use))
        return replace(sheet, size=Size.LARGE, proficiency=magic.proficiency), 1

    def sheet(self, magic: Basis, kind: str) -> Sheet:
        raise NotImplementedError


@script("otherworldly steed")
class Steed(Spirit):
    def sheet(self, magic: Basis, kind: str) -> Sheet:
        level, gift = magic.spell_level, _gift(magic, kind)
        slam = _blow("Otherworldly Slam", magic, 5, Damage(f"1d8+{level}", _STEED_DEALS[kind]))
        return Sheet(
            name="Steed",
            scores=(18, 12, 14, 6, 12, 8),
            max_hp=5 + 10 * level,
            ac=10 + level,
            speed=60,
            flies=level >= _STEED_FLIES_FROM,
            type=kind,
            actions=(slam, replace(gift, cost=Cost.BONUS, uses=gift.name)),
            resources=(Resource(gift.name, 1),),
        )


@script("insect spirit")
class Insect(Spirit):
    def sheet(self, magic: Basis, kind: str) -> Sheet:
        level = magic.spell_level
        sting = (Damage(f"1d6+{3 + level}", "piercing"), Damage("1d4", "poison"))
        actions = [_blow("Poison Jab", magic, 10, *sting)]
        if kind == "spider":
            bolt = Damage(f"1d10+{3 + level}", "bludgeoning")
            web = Payload((bolt,), effects=(Effect("rooted", lasts=Until.YOUR_TURN_STARTS),))
            actions += [replace(actions[0], name="Web Bolt", reach=0, range=60, payloads=(web,))]
        elif kind == "centipede":
            venom = Effect("poisoned", lasts=Until.YOUR_TURN_STARTS)
            spew = _gaze("Venomous Spew", 10, Save(Ability.CON, magic.dc), venom)
            actions += [replace(spew, cost=Cost.BONUS)]
        return Sheet(
            name=f"Giant {kind.title()}",
            scores=(17, 13, 15, 4, 14, 3),
            max_hp=30 + 10 * (level - magic.lowest),
            ac=11 + level,
            speed=40,
            flies=kind == "wasp",
            speeds=Speeds(40, fly=40 * (kind == "wasp"), climb=40),
            type="beast",
            senses=Senses(darkvision=60),
            attacks=level // 2,
            actions=tuple(actions),
        )


@script("summon dragon")
class Dragon(Spirit):
    def sheet(self, magic: Basis, kind: str) -> Sheet:
        level = magic.spell_level
        rend = _blow("Rend", magic, 10, Damage(f"1d6+{4 + level}", "piercing"))
        blast = Payload((Damage("2d6", kind),), save=Save(Ability.DEX, magic.dc, half=True))
        cone = Area(Shape.CONE, 30)
        breath = Action("Breath Weapon", Source.FEATURE, area=cone, payloads=(blast,))
        routine = (*[rend.name] * (level // 2), breath.name)
        return Sheet(
            name="Draconic Spirit",
            scores=(19, 14, 17, 10, 14, 14),
            max_hp=50 + 10 * (level - magic.lowest),
            ac=14 + level,
            speed=60,
            flies=True,
            speeds=Speeds(30, fly=60, swim=30),
            type="dragon",
            resistances=tuple(map(Defence, self.spell.choices)),
            condition_immunities=("charmed", "frightened", "poisoned"),
            blindsight=30,
            senses=Senses(darkvision=60),
            actions=(Action("Multiattack", Source.FEATURE, routines=(routine,)), rend, breath),
        )


def _blow(name: str, magic: Basis, reach: int, *damage: Damage) -> Action:
    blow, tags = Payload(damage), frozenset({Tag.STRIKE})
    return Action(name, attack_bonus=magic.to_hit, reach=reach, payloads=(blow,), tags=tags)


def _gaze(name: str, feet: int, save: Save, effect: Effect) -> Action:
    payload, tags = Payload(effects=(effect,), save=save), frozenset({Tag.NEEDS_SIGHT})
    return Action(name, Source.FEATURE, range=feet, payloads=(payload,), tags=tags)


def _gift(magic: Basis, kind: str) -> Action:
    """What a steed can do once between long rests."""
    if kind == "fey":
        return Action("Fey Step", Source.FEATURE, aim=Aim.SQUARE, range=60, script=TELEPORT)
    if kind == "fiend":
        dread = Effect("frightened", lasts=Until.YOUR_TURN_ENDS)
        return _gaze("Fell Glare", 60, Save(Ability.WIS, magic.dc), dread)
    touch = Payload(healing=f"2d8+{magic.spell_level}")
    return Action("Healing Touch", Source.FEATURE, aim=Aim.ALLY, reach=5, payloads=(touch,))
