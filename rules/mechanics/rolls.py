"""Rolling in play: d20s with their named parts, checks and saves (S1, C1), and other dice."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, lru_cache

from rules import dice as language
from rules.dice import Dice
from rules.dice.rolls import D20
from rules.mechanics.catalogue import has, hooked
from rules.mechanics.records import DEATH_SAVE, D20Test, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import HELPLESS_DEXTERITY
from rules.mechanics.tape import Throw
from rules.mechanics.witnessing import witnesses
from rules.model import SKILLS, Ability, Creature, Kind, Payload, Rule, Taped, evolve


def roll(scene: Scene, creature: Creature, expression: str, what: str) -> Taped:
    """Any dice but a d20 test. Play never rolls another way, or a paused step would roll afresh."""

    def throw(dice: Dice) -> Taped:
        result = language.roll(expression, dice)
        text = language.faces_of(result) if scene.heard else ""
        labels = result.by_label() if "[" in expression else {}
        return Taped(result.total, text=text, by_label=labels)

    physical = scene.rules.physical_dice and "d" in expression.lower()
    return scene.tape.roll(creature, f"{expression} for {what}", throw, physical)


def roll_openly(scene: Scene, creature: Creature, expression: str, what: str, *about: int) -> int:
    """For dice that no other line shows. `about` is whoever else the roll gives away."""
    rolled = roll(scene, creature, expression, what)
    text = f"{creature.name} rolls for {what}: {rolled.text} = {rolled.value}"
    if all(scene.knowledge.is_public(scene[key]) for key in about):
        scene.tell(Kind.DICE, text, creature.id)
    else:
        scene.whisper(Kind.DICE, text)
    return rolled.value


def check(scene: Scene, creature: Creature, what: Ability | str, dc: int | None = None) -> D20Test:
    """An ability check or a skill, ready to `attempt`."""
    ability, skill = (what, "") if isinstance(what, Ability) else (SKILLS[what], what)
    test = D20Test(
        creature=creature.id,
        kind="check",
        label=skill or f"{ability} check",
        ability=ability,
        skill=skill,
        dc=dc,
    )
    bonus, helpless = _modifier(scene, creature, ability)
    test.parts.append((bonus + creature.sheet.skills.get(skill, 0), ""))
    if creature.sheet.score(ability) % 2 and scene.rules.on(Rule.ODD_SCORES) and not helpless:
        test.parts.append((1, "odd score"))
    return test


def save(
    scene: Scene,
    creature: Creature,
    ability: Ability,
    dc: int | None,
    against: Use | None = None,
    averts: Iterable[str] = (),
) -> D20Test:
    """A saving throw, ready to `attempt`."""
    bonus = _modifier(scene, creature, ability)[0] + creature.sheet.saves.get(ability, 0)
    return D20Test(
        creature=creature.id,
        kind="save",
        label=f"{ability} save",
        ability=ability,
        dc=dc,
        against=against,
        averts=tuple(averts),
        parts=[(bonus, "")],
    )


def save_against(
    scene: Scene, creature: Creature, payload: Payload, use: Use | None = None
) -> D20Test:
    """The payload's save, with the better ability if it allows two."""
    assert payload.save is not None
    averts = [*(effect.name for effect in payload.effects), *(d.type for d in payload.damage)]
    dc, abilities = payload.save.dc, payload.save.abilities
    tests = [save(scene, creature, ability, dc, use, averts) for ability in abilities]
    return max(tests, key=lambda test: test.total)


def share_taken(payload: Payload, test: D20Test | None) -> float:
    """Of its damage, after any save: all, half or none."""
    if test is None:
        return 1
    if not (payload.save and payload.save.half):
        return 0 if test.success else 1
    return 1 - (test.success + test.evasive) / 2


def prepare(scene: Scene, test: D20Test) -> None:
    """Let every feature have its say before the die."""
    for feature in hooked(scene[test.creature], "before_roll"):
        feature.before_roll(scene, scene[test.creature], test)
    for witness, feature in witnesses(scene, "witness_roll"):
        feature.witness_roll(scene, witness, test)
    if test.against is not None and test.against.actor in scene.creatures:
        for feature in hooked(scene[test.against.actor], "forces_save"):
            feature.forces_save(scene, scene[test.against.actor], test)
    if test.no_advantage:
        test.advantages.clear()


def could_turn(test: D20Test, by: int) -> bool:
    """Whether so much more (or less) on the total would change the outcome."""
    if test.forced is not None or test.dc is None:
        return False
    return replace(test, parts=[*test.parts, (by, "")]).success != test.success


def throw_d20(scene: Scene, test: D20Test, advantage: int | None = None) -> None:
    """Roll the test's die, or roll it again."""
    if scene.override and scene.override[0] == test.creature and scene.override[1].d20:
        test.die = test.natural = scene.override[1].d20
        test.notes.append("die set by the GM")
        scene.override = (test.creature, evolve(scene.override[1], d20=None))
        return
    mode = test.advantage if advantage is None else advantage
    open_ended = (
        test.kind != "attack" and test.label != DEATH_SAVE and scene.rules.on(Rule.OPEN_ENDED_D20)
    )
    throw = _d20_throw(mode, open_ended, test.reliable)
    physical = scene.rules.physical_dice
    what = f"{'two d20s' if mode else 'a d20'} for {test.label}"
    if physical and open_ended:
        what += " (after a 20 or a 1, roll again and add that face to the list)"
    taped = scene.tape.roll(scene[test.creature], what, throw, physical)
    test.die, test.natural, test.faces = taped.value, taped.natural, taped.faces


@cache
def _d20_throw(advantage: int, open_ended: bool, reliable: bool) -> Throw:
    return lambda dice: _taped(
        language.d20(dice, advantage=advantage, open_ended=open_ended, reliable=reliable)
    )


@lru_cache(maxsize=1024)  # a d20 has few outcomes
def _taped(die: D20) -> Taped:
    return Taped(die.value, die.natural, faces=die.faces)


def review(scene: Scene, test: D20Test) -> None:
    """Let every feature have its say after the die."""
    _answer_die(scene, test)
    die = test.die
    for witness, feature in witnesses(scene, "witness_result"):
        feature.witness_result(scene, witness, test)
    if test.die != die:  # another has had it rolled again, which Legendary Resistance can answer
        _answer_die(scene, test)


def _answer_die(scene: Scene, test: D20Test) -> None:
    for feature in hooked(scene[test.creature], "after_roll"):
        feature.after_roll(scene, scene[test.creature], test)


def attempt(scene: Scene, test: D20Test) -> D20Test:
    """Roll it, without telling anyone."""
    prepare(scene, test)
    if test.forced is None and not test.natural:  # a die can be foretold
        throw_d20(scene, test)
    if not test.moot:
        review(scene, test)
    return test


def succeeds(scene: Scene, test: D20Test, purpose: str = "") -> bool:
    """Roll it and tell the table, as "Ana, Wisdom save against Fear: 9 + 1 = 10, failure"."""
    attempt(scene, test)
    tell(scene, test, purpose)
    return test.success


def tell(scene: Scene, test: D20Test, purpose: str = "", **facts: object) -> None:
    if scene.heard:
        text, brief = verdict(scene, test, purpose), verdict(scene, test, purpose, faces=False)
        scene.tell(Kind.ROLL, text, test.creature, brief=brief, **facts)


def verdict(scene: Scene, test: D20Test, purpose: str = "", *, faces: bool = True) -> str:
    title = " ".join(filter(None, [test.label, purpose]))
    line = f"{scene[test.creature].name}, {title}: {breakdown(test, faces=faces)}"
    if test.dc is None:
        return line
    against = f" against DC {test.dc}" if test.faces or test.die else ""
    return f"{line}{against}, {'success' if test.success else 'failure'}"


def breakdown(test: D20Test, *, faces: bool = True) -> str:
    """`14 + 5 + 2 flanking = 21`, with anything else that bore on it in brackets.

    Without `faces`, a die that did not count is left out.
    """
    if not test.natural:
        return "; ".join(test.notes)
    terms = "".join(
        f" {'−' if bonus < 0 else '+'} {abs(bonus)}{' ' if name else ''}{name}"
        for bonus, name in test.parts
    )
    remarks = _remarks(test, faces)
    brackets = f" ({'; '.join(remarks)})" if remarks else ""
    return f"{test.die}{terms} = {test.total}{brackets}" if terms else f"{test.die}{brackets}"


def summary(test: D20Test) -> str:
    """`21, half cover`: the total, and only the names of what bore on it."""
    if not test.natural:
        return ", ".join(test.notes)
    edge = {1: ["advantage"], -1: ["disadvantage"]}.get(test.advantage, [])
    bonuses = [name for _, name in test.parts if name]
    return ", ".join([str(test.total), *bonuses, *edge, *test.notes])


def _remarks(test: D20Test, faces: bool) -> list[str]:
    remarks = []
    if test.advantages:
        remarks.append(f"advantage: {', '.join(test.advantages)}")
    if test.disadvantages:
        remarks.append(f"disadvantage: {', '.join(test.disadvantages)}")
    chained = len(test.faces) > 1 + abs(test.advantage)
    if chained or (faces and (len(test.faces) > 1 or test.die != test.natural)):
        remarks.append(
            f"{'open-ended:' if chained else 'rolled'} {', '.join(map(str, test.faces))}"
        )
    return remarks + test.notes


def passive(scene: Scene, creature: Creature, skill: str) -> int:
    return passive_score(scene, check(scene, creature, skill))


def passive_score(scene: Scene, test: D20Test) -> int:
    """Advantage is worth 5, and disadvantage costs as much."""
    test.passive = True
    if hooked(scene[test.creature], "before_roll") or any(witnesses(scene, "witness_roll")):
        prepare(scene.rehearsal(), test)
    return 10 + test.total + 5 * test.advantage


def _modifier(scene: Scene, creature: Creature, ability: Ability) -> tuple[int, bool]:
    if (
        has(creature, "incapacitated")
        and ability is Ability.DEX
        and scene.rules.on(Rule.HELPLESS_DEXTERITY)
    ):
        return HELPLESS_DEXTERITY, True
    return creature.sheet.modifier(ability), False
