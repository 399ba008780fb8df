"""Scripted scenes for rules that the other fights seldom stumble on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from benchmarks.recordings.bout import Bout
from benchmarks.recordings.names import NAMES
from rules.characters import Build
from rules.model import ClassLevel, Draft, HouseRules
from rules.model import commands as c

_TAKES = 4  # each with other dice
_ROOM = "\n".join(["." * 24] * 3 + [".+" + "." * 22] + ["." * 24] * 4)

Round = tuple[c.Command, ...]


@dataclass(frozen=True)
class Corner:
    """Ana and Bo, a fighter, stand beside the monster Gor."""

    topic: str
    ana: Build
    foe: str
    rounds: tuple[Round, ...]
    by_the_book: bool = False

    def play(self, bout: Bout) -> None:
        for take in range(_TAKES):
            bout.reseed(str(take))
            bout.start(_ROOM, HouseRules(frozenset(NAMES["switches"] * self.by_the_book)))
            bout.hero(self.ana, "C5")
            bout.hero(replace(_hero("fighter", 8, feats=("alert", "tough")), name="Bo"), "C6")
            bout.monster(self.foe, "Gor", "D5", hp=120)
            for commands in self.rounds:
                for command in commands:
                    bout.do(command)
                bout.finish_round()
            bout.do(c.End())


def _hero(kind: str, level: int, *spells: str, feats: tuple[str, ...] = ()) -> Build:
    name, _, subclass = kind.partition("/")
    classes = (ClassLevel(name, level, subclass),)
    return Build("Ana", classes, hp=200, ac=10, feats=feats, spells=spells, usual_spells=False)


def _order(who: str, action: str = "", target: str = "", **more: Any) -> c.Declare:
    return c.Declare(Draft(action, target, **more), who)


_STRIKES = _order("Gor", "melee", "Ana")
_BRAWL = (_STRIKES, _order("Ana", "melee", "Gor"), _order("Bo", "melee", "Gor"))
_STANDS_OFF = c.Place("Gor", "H5")
_FIGHTER = _hero("fighter", 5)


def every_corner() -> Iterator[Corner]:
    yield from _spells()
    yield from _heroes()
    yield from _monsters()


def _spell(
    spell: str, foe: str, cast: c.Declare, *rounds: Round, first: Round = (), aside: str = ""
) -> Corner:
    opening = (_STANDS_OFF, *first, cast)
    return Corner(f"{spell} {aside or foe}", _hero("wizard", 17, spell), foe, (opening, *rounds))


def _spells() -> Iterator[Corner]:
    for spell, foe in (
        ("Blight", "Shambling Mound"),
        ("Moonbeam", "Doppelganger"),
        ("Sunbeam", "Zombie"),
        ("Shatter", "Animated Armor"),
        ("Polymorph", "Doppelganger"),
        ("Divine Word", "Imp"),
        ("Confusion", "Ogre"),
        ("Forbiddance", "Wight"),
        ("Hold Monster", "Vrock"),
        ("Banishment", "Adult Red Dragon"),
    ):
        yield _spell(spell, foe, _order("Ana", spell, "Gor"), _BRAWL, _BRAWL, _BRAWL)
    for hp in (15, 25, 35, 45):
        word, weak = _order("Ana", "Divine Word", "Gor"), (c.ChangeHp("Gor", f"={hp}"),)
        yield _spell("Divine Word", "Thug", word, _BRAWL, first=weak, aside=f"at {hp} HP")
    at_bo = tuple((_order("Gor", name, "Bo"),) for name in ("Magic Missile", "Fire Bolt"))
    yield _spell("Sanctuary", "Mage", _order("Ana", "Sanctuary", "Bo"), *at_bo, _BRAWL)
    at_ana = (_order("Gor", "Dreadful Glare", "Ana"), c.Place("Gor", "E5"))
    ward = "Protection from Evil and Good"
    yield _spell(ward, "Mummy", _order("Ana", ward, "Ana"), at_ana, _BRAWL)
    yield _spell(
        ward,
        "Mummy",
        _order("Gor", "Dreadful Glare", "Ana"),
        (_order("Ana", ward, "Ana"),),
        _BRAWL,
        aside="too late",
    )
    ward = "Protection from Poison"
    yield _spell(ward, "Ettercap", _order("Ana", ward, "Ana"), _BRAWL, _BRAWL)
    float_down = _order("Ana", "Feather Fall", "Ana, Bo")
    yield _spell("Feather Fall", "Thug", float_down, (c.Fall("Bo", 40), c.Fall("Bo", 40)))
    thunder = (c.ChangeHp("Gor", "-9", "thunder"), _order("Gor", "Fire Bolt", "Ana"))
    yield _spell("Silence", "Mage", _order("Ana", "Silence", "Gor"), thunder)
    for spell in ("Spiritual Weapon", "Flaming Sphere"):
        chase = (c.Place("Gor", "W5"), _order("Ana", spell, "Gor"))
        yield _spell(spell, "Scout", _order("Ana", spell, "Gor"), chase, chase)
    for spell in ("Dimension Door", "Misty Step"):
        yield _spell(spell, "Thug", _order("Ana", spell, "H5"), aside="into a taken square")
    hexed = (_order("Ana", "melee", "Gor"), c.ChangeHp("Gor", "=1"))
    yield _spell("Hex", "Thug", _order("Ana", "Hex", "Gor"), hexed, hexed)
    copies = (("Bo", "fighter 3, tough"), ("Ana", ""), ("Gor", ""))
    for by_the_book in (False, True):
        for original, using in copies:
            cast = _order("Ana", "Simulacrum", original, using=using * (not by_the_book))
            rounds = ((cast,), _BRAWL, (c.Remove("Ana"),))
            topic = f"Simulacrum of {original}{' by the book' * by_the_book}"
            yield Corner(topic, _hero("wizard", 17, "Simulacrum"), "Priest", rounds, by_the_book)


def _heroes() -> Iterator[Corner]:
    rounds: tuple[Round, ...]
    door = (_order("Ana", "Door"),)
    odd = (_order("Ana", note="I swing from the lamp"), _order("Gor", "Surrender"))
    yield Corner("Door, Improvise and Surrender", _FIGHTER, "Thug", (door, door, odd, _BRAWL))
    hides = (c.SetCreature("Gor", hidden=True), _order("Ana", "Search"), _order("Bo", "Search"))
    yield Corner("Search", _FIGHTER, "Goblin", (hides, _BRAWL))
    calm = (_order("Ana", "Stillness of Mind"),)
    shaken = (c.ChangeCondition("Ana", "charmed"), c.ChangeCondition("Ana", "frightened"))
    yield Corner("Stillness of Mind", _hero("monk", 7), "Thug", ((*shaken, *calm), calm))
    for arrow in ("enfeebling arrow", "shadow arrow", "banishing arrow", "grasping arrow"):
        shot = (_STANDS_OFF, _order("Ana", "Longbow", "Gor", using=arrow))
        reply = (_order("Gor", "ranged", "Ana"), _order("Ana", "Longbow", "Gor"))
        rounds = ((*shot, reply[0], _order("Bo", "Longbow", "Gor")), reply, _BRAWL)
        yield Corner(arrow, _hero("fighter/arcane archer", 18), "Scout", rounds)
    rally = (_order("Ana", "melee", "Gor", bonus="Rally on Bo"), _order("Gor", "melee", "Bo"))
    regain = (c.ChangeCounter("Superiority", "=0", "Ana"), _order("Ana", "Regain Die"))
    rounds = (regain, rally, rally, (c.PassTime(120),))
    yield Corner("Rally", _hero("fighter/battle master", 5), "Goblin", rounds)
    casts = tuple(
        (_order("Gor", spell, target), _order("Ana", "melee", "Gor"))
        for spell, target in (("Greater Invisibility", "Gor"), ("Cone of Cold", "Ana"))
    )
    slayer = _hero("fighter", 11, feats=("mage slayer",))
    for by_the_book in (False, True):
        topic = f"Mage Slayer{' by the book' * by_the_book}"
        yield Corner(topic, slayer, "Mage", casts[::-1], by_the_book)


def _monsters() -> Iterator[Corner]:
    rounds: tuple[Round, ...]
    for foe in ("Bugbear", "Doppelganger", "Assassin"):
        yield Corner(f"{foe} surprises", _FIGHTER, foe, ((c.Surprise("Ana", "unwary"), _STRIKES),))
    for foe in (
        "Giant Spider",
        "Phase Spider",
        "Giant Wasp",
        "Giant Centipede",
        "Wraith",
        "Shadow",
    ):
        frail = replace(_FIGHTER, hp=12, scores=(3, 10, 10, 10, 10, 10))
        yield Corner(f"{foe} fells", frail, foe, ((_STRIKES,),) * 3)
    for foe, kind in (
        ("Troll", "fire"),
        ("Water Elemental", "cold"),
        ("Flesh Golem", "fire"),
        ("Hydra", "fire"),
    ):
        scorch, finish = c.ChangeHp("Gor", "-30", kind), c.ChangeHp("Gor", "-60", kind)
        rounds = ((scorch, *_BRAWL), (c.ChangeHp("Gor", "=5"), finish), ())
        yield Corner(f"{foe} takes {kind}", _FIGHTER, foe, rounds)
    grapple = (_order("Ana", "Grapple", "Gor"), _order("Bo", "Grapple", "Gor"))
    yield Corner("Barbed Devil grappled", _FIGHTER, "Barbed Devil", (grapple, _BRAWL))
    for foe in ("Purple Worm", "Behir", "Giant Toad", "Remorhaz"):
        gulp = (_STRIKES, _order("Gor", "Bite", "Ana"), _order("Gor", "Swallow", "Ana"))
        away = (_order("Gor", move="M4"), _order("Ana", "melee", "Gor", using="+30 damage"))
        rounds = ((_STRIKES,), gulp, gulp, away, (c.ChangeHp("Gor", "-999"),))
        yield Corner(f"{foe} swallows", replace(_hero("fighter", 11), hp=400), foe, rounds)
    for foe in ("Mummy", "Otyugh", "Death Dog", "Bearded Devil", "Fire Elemental", "Stirge"):
        helps = (_order("Bo", "Help", "Ana"),)
        rounds = ((_STRIKES,), (_STRIKES,), helps, (c.PassTime(5 * 86_400),))
        yield Corner(
            f"{foe} lingers", replace(_FIGHTER, scores=(10, 10, 3, 10, 10, 10)), foe, rounds
        )
