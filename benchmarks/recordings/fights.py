"""The fights: short ones for each spell, class, feat and monster, scripted ones, and mixed ones."""

import re
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from benchmarks.recordings import corners, folders, orders
from benchmarks.recordings.bout import Bout
from benchmarks.recordings.luck import Luck
from benchmarks.recordings.names import FEATS, NAMES, SUBCLASSES
from rules.characters import Build, checked, sheet_of
from rules.content import monster, monster_names
from rules.model import Choice, ClassLevel, Creature, Draft, HouseRules
from rules.model import commands as c
from rules.packs import Spell, built_in

MIXED_FIGHTS = 240
_OPEN_GROUND = "\n".join(["." * orders.WIDTH] * orders.HEIGHT)
_LEVELS = (3, 9, 20)
# Who attacks whom once a spell is cast. Anyone else attacks its caster, Ana.
_BRAWL, _DUEL = {"Ana": "Gor", "Bo": "Gor", "Gor": "Bo"}, {"Ana": "Gor"}

_Offers = set[tuple[str, str]]  # the name and summary of each action on a panel


@dataclass(frozen=True)
class Script:
    name: str
    play: Callable[[Bout], None]
    builds: tuple[Build, ...] = ()
    monsters: tuple[str, ...] = ()

    def is_about(self, word: str) -> bool:
        return _words(word) in _words(self.name) or _words(word) in self._topics

    @cached_property
    def _topics(self) -> set[str]:
        topics = list(self.monsters)
        topics += (name for kind in self.monsters for name in monster(kind).features)
        for build in self.builds:
            topics += (name for held in build.classes for name in (held.name, held.subclass))
            topics += (*build.spells, *sheet_of(checked(build, built_in()), HouseRules()).features)
        return set(map(_words, topics))

    def record(self) -> list[str]:
        bout = Bout(self.name)
        try:
            self.play(bout)
        except Exception as error:  # one broken rule should not hide what the others do
            place = traceback.extract_tb(error.__traceback__)[-1]
            bout.write(folders.CRASH, f"{error!r} in {Path(place.filename).name}:{place.lineno}")
        return bout.lines


def every_fight() -> Iterator[Script]:
    yield from _spell_fights()
    yield from _hero_fights()
    for kind in monster_names():
        yield Script(f"monster {kind}", partial(_monster, kind), monsters=(kind,))
    for corner in corners.every_corner():
        yield Script(f"corner {corner.topic}", corner.play, (corner.ana,), (corner.foe,))
    yield from _mixed_fights()


def _spell_fights() -> Iterator[Script]:
    for spell in built_in().offered(Spell):
        yield Script(f"spell {spell}", partial(_spell, spell, False))
        yield Script(f"spell {spell} higher", partial(_spell, spell, True))
    for spell in NAMES["spells"]:
        yield Script(f"spell {spell} under fire", partial(_spell_under_fire, spell))
    for spell in NAMES["spells_with_choices"]:
        yield Script(f"spell {spell} choices", partial(_spell_choices, spell))


def _hero_fights() -> Iterator[Script]:
    for name, subclasses in SUBCLASSES.items():
        for subclass in subclasses:
            for level in _LEVELS:
                build = Build("Ana", (ClassLevel(name, level, subclass),))
                yield from _both_ways(f"class {name} {subclass} {level}", build, level == 9)
    for holder, feats in FEATS.items():
        name, _, subclass = holder.partition("/")
        for feat in feats:
            for level in (5, 15):
                build = _armed(Build("Ana", (ClassLevel(name, level, subclass),), feats=(feat,)))
                yield from _both_ways(f"feat {feat} {level}", build, level == 15)


def _mixed_fights() -> Iterator[Script]:
    for number in range(MIXED_FIGHTS):
        luck = Luck(f"mixed {number}")
        builds = tuple(_anyone(luck.of(name), name) for name in ("Ana", "Bo", "Cy")[number % 2 :])
        kinds = tuple(luck.shuffled("monsters", NAMES["monsters"])[:2])
        yield Script(luck.key, partial(_mixed, builds, kinds), builds, kinds)


def _both_ways(name: str, build: Build, also_by_the_book: bool) -> Iterator[Script]:
    yield Script(name, partial(_hero, build, False), (build,))
    if also_by_the_book:
        yield Script(f"{name} by the book", partial(_hero, build, True), (build,))


def _words(text: str) -> str:
    return f" {' '.join(re.findall(r'[a-z0-9]+', text.lower()))} "


# Who takes part.


def _armed(build: Build) -> Build:
    """With the weapons that its feats need."""
    for weapon, feats in (
        ("Glaive", {"polearm master", "great weapon master", "great weapon fighting"}),
        ("Hand Crossbow", {"crossbow expert"}),
        ("Longbow", {"sharpshooter", "archery"}),
        ("Scimitar", {"dual wielder", "two-weapon fighting"}),
    ):
        if feats & set(build.feats):
            return replace(build, weapons=(weapon, "Shortsword"), shield=False)
    return build


def _anyone(luck: Luck, name: str) -> Build:
    first, second = luck.shuffled("class", SUBCLASSES)[:2]
    level = 1 + luck.number("level") % 20
    both = luck.chance("concurrent", 0.12)
    classes = tuple(
        ClassLevel(each, level, luck.pick("subclass", SUBCLASSES[each]))
        for each in (first, second)[: 1 + both]
    )
    feats = luck.shuffled("feats", FEATS["fighter"])[: luck.number("how many") % 3]
    casts = first in ("bard", "cleric", "druid", "sorcerer", "warlock", "wizard")
    spells = luck.shuffled("spells", NAMES["spells"])[: 8 * casts]
    return _armed(Build(name, classes, both, feats=tuple(feats), spells=tuple(spells)))


def _fighter(name: str, hp: int = 150) -> Build:
    return Build(name, (ClassLevel("fighter", 4),), hp=hp, ac=12)


def _start(bout: Bout, on_map: bool, by_the_book: bool = False) -> None:
    rules = HouseRules(
        frozenset(NAMES["switches"] * by_the_book), quick_pace=bout.luck.chance("quick", 0.3)
    )
    bout.start(_OPEN_GROUND if on_map else None, rules)


def _close(bout: Bout) -> None:
    """Lets whatever lasts run out."""
    bout.do(c.PassTime(60))
    bout.note_state()
    bout.do(c.Rest("short"))
    bout.note_state()
    if bout.fight.castings or any(each.effects for each in bout.standing()):
        bout.do(c.PassTime(86_400))
        bout.do(c.Rest("long", 1))
        bout.note_state()
    bout.do(c.End())


# Spells.


def _spell_scene(bout: Bout, spell: str, on_map: bool) -> None:
    _start(bout, on_map)
    classes = (ClassLevel("wizard", 17),)
    bout.hero(Build("Ana", classes, hp=150, spells=(spell,), usual_spells=False), "C5")
    bout.hero(_fighter("Bo"), "B5")
    foes = ("Wolf",) if spell in NAMES["Wolf"] else ("Thug", "Scout", "Hobgoblin")
    bout.monster(bout.luck.pick("foe", foes), "Gor", "E5", hp=140)
    other = next((kind for kind in ("Mage", "Wight") if spell in NAMES[kind]), None)
    other = other or bout.luck.pick("other", ("Wolf", "Ghoul", "Acolyte", "Dretch"))
    bout.monster(other, "Hub", "F5", hp=45)
    bout.do(c.ChangeHp("Bo", "-60"))
    if spell in NAMES["for_the_fallen"]:
        bout.hero(_fighter("Cy", 30), "C6")
        bout.do(c.ChangeHp("Cy", "-31" if spell == "Spare the Dying" else "-200"))
    if spell in NAMES["cures"]:
        for condition in ("poisoned", "blinded", "charmed", "exhaustion", "deafened"):
            bout.do(c.ChangeCondition("Bo", condition))
    if spell in NAMES["for_the_weak"] and on_map:
        bout.do(c.ChangeHp("Gor", "=20"))
    bout.note_panel("Ana")


def _spell(spell: str, higher: bool, bout: Bout) -> None:
    """At its own level on a map, or two higher with none."""
    _spell_scene(bout, spell, on_map=not higher)
    _cast(bout, spell, 2 * higher, "", rounds=3)
    _close(bout)


def _spell_under_fire(spell: str, bout: Bout) -> None:
    """A feeble caster with no friends, against magic, the undead and a dispeller."""
    _start(bout, bout.luck.chance("map", 0.6))
    level = max(1, 2 * built_in().spell(spell).lowest - 1)
    build = Build("Ana", (ClassLevel("wizard", level),), scores=(10, 6, 20, 6, 10, 10), hp=250)
    bout.hero(replace(build, spells=(spell,), usual_spells=False, feats=("war caster",)), "C5")
    kinds = ("Wight", "Ghast", "Mummy", "Bearded Devil", "Giant Spider")
    kind = "Wight" if spell in NAMES["Wight"] else bout.luck.pick("foe", kinds)
    bout.monster(kind, "Gor", "E5", hp=160)
    bout.monster("Mage", "Hub", "H7", hp=60)
    bout.monster("Priest", "Ik", "H3")
    bout.react("Ana", Choice.ALWAYS)
    bout.do(c.SetReaction("Counterspell", Choice.NEVER, "Hub"))
    had = _order_spell(bout, spell, 0, "")
    bout.finish_round()
    for magic in ("Magic Missile", "Fire Bolt", "Fireball", ""):
        for each in bout.standing():
            if each.name not in ("Hub", "Ik"):
                _after_a_spell(bout, each, "", had.get(each.name), quarry=_DUEL)
        if magic:
            bout.declare("Hub", Draft(magic, "Ana"))
        elif touched := [each.name for each in bout.standing() if each.effects]:
            bout.declare("Ik", Draft("Dispel Magic", bout.luck.pick("dispel", touched)))
        if magic == "Fireball":
            bout.do(c.Fall("Ana", 20))
        bout.finish_round()
    bout.do(c.ChangeHp("Ana", "=3"))
    bout.do(c.ChangeHp("Ana", "-9", "poison"))
    bout.note_state()


def _spell_choices(spell: str, bout: Bout) -> None:
    _spell_scene(bout, spell, on_map=True)
    opening = bout.fight
    action = next(a for a in bout.panel("Ana").actions if a.name == spell)
    for choice in orders.options(action):
        bout.fight = opening
        bout.reseed(choice)
        _cast(bout, spell, 0, choice, rounds=2)


def _order_spell(bout: Bout, spell: str, raised: int, choice: str) -> dict[str, _Offers]:
    """Returns what everyone could do beforehand."""
    had = {each.name: _offered(bout, each) for each in bout.standing()}
    ana = bout.find("Ana")
    action = next((a for a in bout.panel("Ana").actions if a.name == spell), None)
    if ana and action:
        level = action.levels[: raised + 1][-1] if action.levels else 0
        orders.use(bout, ana, action, choice, level)
    return had


def _cast(bout: Bout, spell: str, raised: int, choice: str, rounds: int) -> None:
    had = _order_spell(bout, spell, raised, choice)
    is_reaction = all(name != spell for name, _ in had["Ana"])
    for number in range(rounds + 1):
        for each in bout.standing():
            if each.order is None and (number or (each.name == "Hub" and spell in NAMES["Mage"])):
                _after_a_spell(bout, each, spell, had.get(each.name))
        bout.finish_round()
        touched = [each.name for each in bout.standing() if each.effects]
        summoned = any(each.name not in had for each in bout.standing())
        if not (is_reaction or touched or summoned or bout.fight.castings):
            return
        for name in touched[:3]:
            if number or name != "Ana" or not bout.fight.castings:  # let concentration last a round
                orders.prod(bout, name)


def _offered(bout: Bout, creature: Creature) -> _Offers:
    return {(a.name, a.summary) for a in bout.panel(creature.name).actions}


def _after_a_spell(
    bout: Bout, me: Creature, spell: str, had: _Offers | None, quarry: Mapping[str, str] = _BRAWL
) -> None:
    if had is None:
        bout.do(c.FillIn(me.name))
        return
    luck = bout.luck.of(me.name, bout.fight.round)
    if me.name == "Ana" or me.effects:
        gained = {
            a.name: a
            for a in bout.panel(me.name).actions
            if (a.name, a.summary) not in had and a.name != "End Concentration"
        }
        name = luck.maybe("follow up", 0.9 if me.name == "Ana" else 0.5, gained)
        if name and orders.use(bout, me, gained[name]):
            return
    if me.name == "Hub" and spell in NAMES["Mage"]:
        spells = ("Greater Invisibility", "Magic Missile", "Fireball", "Fire Bolt")
        name = spells[(bout.fight.round - 1) % len(spells)]
        if bout.declare("Hub", Draft(name, "Hub" if name == spells[0] else "Ana")):
            return
    orders.attack(bout, me, quarry.get(me.name, "Ana"))


# Heroes and monsters.


def _drill(bout: Bout, name: str, least: int, most: int, spells: int) -> None:
    """It tries each of its actions and options in turn, while everyone fights on."""
    tried: set[tuple[str, str]] = set()
    for number in range(most):
        me = bout.find(name)
        if me is None:
            return
        busy = me.hp > 0 and _try_something_new(bout, me, tried, spells > number)
        if not busy and number >= least:
            return
        for each in bout.standing():
            if each.order is None:
                _fight_on(bout, each, me)
        bout.finish_round()
        if number % 2:
            orders.prod(bout, name)


def _try_something_new(bout: Bout, me: Creature, tried: set[tuple[str, str]], cast: bool) -> bool:
    ways = {}
    for action in orders.own_actions(bout.panel(me.name)):
        if action.source != "spell" or cast:
            ways[action.name, str(action.cost)] = (action, "")
        choices = bout.luck.shuffled("options", orders.options(action))
        for option in choices[:2] if action.source == "spell" else choices:
            if action.source != "spell" or option in FEATS["sorcerer"]:
                ways[option, action.name] = (action, option)
    for key in bout.luck.shuffled("ways", ways):
        action, option = ways[key]
        done = (option, "") if option else key
        if done not in tried:
            tried.add(done)
            if orders.use(bout, me, action, option):
                return True
    return False


def _fight_on(bout: Bout, me: Creature, subject: Creature) -> None:
    luck = bout.luck.of(me.name, bout.fight.round)
    if me.effects and me.id != subject.id and luck.chance("way out", 0.4):
        for action in orders.own_actions(bout.panel(me.name)):
            if action.name in NAMES["ways_out"] and orders.use(bout, me, action):
                return
    if me.sheet.spellcasting and me.id != subject.id and luck.chance("casts", 0.7):
        spell = luck.pick("spell", ("Fireball", "Fire Bolt", "Hold Person", "Magic Missile"))
        known = any(spell in magic.spells for magic in me.sheet.spellcasting)
        if known and bout.declare(me.name, Draft(spell, subject.name)):
            return
    foes = [each.name for each in bout.standing() if each.side != me.side]
    if foes:
        at_it = subject.name in foes and luck.chance("at it", 0.8)
        orders.attack(bout, me, subject.name if at_it else luck.pick("foe", foes))


def _hero(build: Build, by_the_book: bool, bout: Bout) -> None:
    _start(bout, bout.luck.chance("map", 0.6), by_the_book)
    bout.hero(replace(build, hp=160), "D5")
    bout.hero(_fighter("Bo"), "D6")
    bout.monster(bout.luck.pick("foe", ("Veteran", "Bandit Captain", "Wight")), "Gor", "F5", 300)
    bout.monster(bout.luck.pick("other", ("Mage", "Scout", "Skeleton")), "Hub", "H6", 60)
    bout.do(c.ChangeHp("Bo", "-90"))
    bout.note_panel("Ana")
    bout.react("Ana", Choice.ALWAYS, Choice.ASK)
    _drill(bout, "Ana", least=3, most=14, spells=3)
    bout.do(c.Fall("Ana", 30))
    bout.do(c.ChangeHp("Ana", "=2"))
    _drill(bout, "Ana", least=1, most=1, spells=0)
    _close(bout)


def _monster(kind: str, bout: Bout) -> None:
    _start(bout, bout.luck.chance("map", 0.6))
    bout.hero(_fighter("Ana", 400), "B4")
    spells = ("Fireball", "Fire Bolt", "Hold Person", "Magic Missile")
    wizard = (ClassLevel("wizard", 5),)
    bout.hero(Build("Bo", wizard, hp=400, spells=spells, usual_spells=False), "B6")
    bout.monster(kind, "It", "G4", hp=70)
    bout.note_panel("It")
    _drill(bout, "It", least=2, most=12, spells=2)
    bout.do(c.ChangeHp("It", "=1"))
    _drill(bout, "It", least=1, most=1, spells=0)
    if any(each.name == "It" for each in bout.standing()):
        bout.do(c.ChangeHp("It", "-12", "force"))
    _close(bout)


def _mixed(builds: tuple[Build, ...], kinds: tuple[str, ...], bout: Bout) -> None:
    luck = bout.luck
    tiles = "." * 40 + "####~~~+"
    rows = (
        "".join(tiles[luck.number((x, y)) % len(tiles)] for x in range(orders.WIDTH))
        for y in range(orders.HEIGHT)
    )
    share_off = luck.pick("rules off", (0, 0.15, 0.5, 1))
    settings: dict[str, Any] = {name: luck.chance(name, 0.15) for name in NAMES["settings"]}
    rules = HouseRules(
        off=frozenset(rule for rule in NAMES["switches"] if luck.chance(rule, share_off)),
        quick_pace=luck.chance("quick", 0.5),
        **settings,
    )
    bout.start("\n".join(rows) if luck.chance("map", 0.65) else None, rules)
    bout.willing = 0.4
    for build in builds:
        bout.hero(build if rules.off.isdisjoint({"C2"}) else _one_class(build))
    for kind, name in zip(kinds, ("Gor", "Hub"), strict=True):
        bout.monster(kind, name, hp=40)
    for each in bout.fight.creatures:
        if bout.fight.grid:
            bout.do(c.Place(each.name, orders.square(luck.of(each.name))))
        if luck.of(each.name).chance("reactions", 0.4):
            bout.react(each.name, *Choice)
    for _ in range(4):
        if luck.of(bout.fight.round).chance("meddle", 0.6):
            orders.meddle(bout)
        for each in bout.standing():
            if luck.of(each.name, bout.fight.round).chance("automatic", 0.3):
                bout.do(c.FillIn(each.name))
            else:
                orders.at_random(bout, each)
        bout.finish_round()
    _close(bout)


def _one_class(build: Build) -> Build:
    return replace(build, classes=build.classes[:1], concurrent=False)
