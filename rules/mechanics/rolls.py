"""Rolling in play: d20s with their named parts, checks and saves (S1, C1), and other dice."""

from collections.abc import Iterable
from functools import lru_cache

from rules import dice as language
from rules.dice import Dice
from rules.mechanics.catalogue import has, hooked
from rules.mechanics.records import DEATH_SAVE, Trial, Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import HELPLESS_DEXTERITY
from rules.model import SKILLS, Ability, Creature, Kind, Rule, Taped, evolve

_taped = lru_cache(maxsize=1024)(Taped)  # a d20 has few outcomes


def roll(scene: Scene, creature: Creature, expression: str, what: str) -> Taped:
    """Any dice but a d20 test. Play never rolls another way, or a paused step would roll afresh."""

    def throw(dice: Dice) -> Taped:
        result = language.roll(expression, dice)
        labels = result.by_label() if "[" in expression else {}
        return Taped(result.total, text=language.faces_of(result), by_label=labels)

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


def check(scene: Scene, creature: Creature, what: Ability | str, dc: int | None = None) -> Trial:
    """An ability check or a skill, ready to `attempt`."""
    ability = what if isinstance(what, Ability) else SKILLS[what]
    skill = "" if isinstance(what, Ability) else what
    trial = Trial(
        creature=creature.id,
        kind="check",
        label=skill or f"{ability} check",
        ability=ability,
        skill=skill,
        dc=dc,
    )
    bonus, helpless = _modifier(scene, creature, ability)
    trial.parts.append((bonus + creature.sheet.skills.get(skill, 0), ""))
    if creature.sheet.score(ability) % 2 and scene.rules.on(Rule.ODD_SCORES) and not helpless:
        trial.parts.append((1, "odd score"))
    return trial


def save(
    scene: Scene,
    creature: Creature,
    ability: Ability,
    dc: int | None,
    against: Use | None = None,
    averts: Iterable[str] = (),
) -> Trial:
    """A saving throw, ready to `attempt`."""
    bonus = _modifier(scene, creature, ability)[0] + creature.sheet.saves.get(ability, 0)
    return Trial(
        creature=creature.id,
        kind="save",
        label=f"{ability} save",
        ability=ability,
        dc=dc,
        against=against,
        averts=tuple(averts),
        parts=[(bonus, "")],
    )


def prepare(scene: Scene, trial: Trial) -> None:
    """Let every feature have its say before the die."""
    for feature in hooked(scene[trial.creature], "before_roll"):
        feature.before_roll(scene, scene[trial.creature], trial)
    for witness, feature in scene.witnesses("witness_roll"):
        feature.witness_roll(scene, witness, trial)


def throw_d20(scene: Scene, trial: Trial, advantage: int | None = None) -> None:
    """Roll the trial's die, or roll it again."""
    if scene.override and scene.override[0] == trial.creature and scene.override[1].d20:
        trial.die = trial.natural = scene.override[1].d20
        trial.notes.append("die set by the GM")
        scene.override = (trial.creature, evolve(scene.override[1], d20=None))
        return
    mode = trial.advantage if advantage is None else advantage
    open_ended = (
        trial.kind != "attack" and trial.label != DEATH_SAVE and scene.rules.on(Rule.OPEN_ENDED_D20)
    )

    def throw(dice: Dice) -> Taped:
        die = language.d20(dice, advantage=mode, open_ended=open_ended, reliable=trial.reliable)
        return _taped(die.value, die.natural, faces=die.faces)

    physical = scene.rules.physical_dice
    what = f"{'two d20s' if mode else 'a d20'} for {trial.label}"
    if physical and open_ended:
        what += " (after a 20 or a 1, roll again and add that face to the list)"
    taped = scene.tape.roll(scene[trial.creature], what, throw, physical)
    trial.die, trial.natural, trial.faces = taped.value, taped.natural, taped.faces


def review(scene: Scene, trial: Trial) -> None:
    """Let every feature have its say after the die."""
    for feature in hooked(scene[trial.creature], "after_roll"):
        feature.after_roll(scene, scene[trial.creature], trial)
    for witness, feature in scene.witnesses("witness_result"):
        feature.witness_result(scene, witness, trial)


def attempt(scene: Scene, trial: Trial) -> Trial:
    """Roll it, without telling anyone."""
    prepare(scene, trial)
    if trial.forced is None:
        throw_d20(scene, trial)
    if not trial.moot:
        review(scene, trial)
    return trial


def succeeds(scene: Scene, trial: Trial, purpose: str = "") -> bool:
    """Roll it and tell the table, as "Ana, Wisdom save against Fear: 9 + 1 = 10, failure"."""
    attempt(scene, trial)
    tell(scene, trial, purpose)
    return trial.success


def tell(scene: Scene, trial: Trial, purpose: str = "", **facts: object) -> None:
    if scene.heard:
        text, brief = verdict(scene, trial, purpose), verdict(scene, trial, purpose, faces=False)
        scene.tell(Kind.ROLL, text, trial.creature, brief=brief, **facts)


def verdict(scene: Scene, trial: Trial, purpose: str = "", *, faces: bool = True) -> str:
    title = " ".join(filter(None, [trial.label, purpose]))
    line = f"{scene[trial.creature].name}, {title}: {breakdown(trial, faces=faces)}"
    if trial.dc is None:
        return line
    against = f" against DC {trial.dc}" if trial.faces or trial.die else ""
    return f"{line}{against}, {'success' if trial.success else 'failure'}"


def breakdown(trial: Trial, *, faces: bool = True) -> str:
    """`14 + 5 + 2 flanking = 21`, with anything else that bore on it in brackets.

    Without `faces`, a die that did not count is left out.
    """
    if not trial.natural:
        return "; ".join(trial.notes)
    terms = "".join(
        f" {'−' if bonus < 0 else '+'} {abs(bonus)}{' ' if name else ''}{name}"
        for bonus, name in trial.parts
    )
    remarks = _remarks(trial, faces)
    brackets = f" ({'; '.join(remarks)})" if remarks else ""
    return f"{trial.die}{terms} = {trial.total}{brackets}" if terms else f"{trial.die}{brackets}"


def summary(trial: Trial) -> str:
    """`21, half cover`: the total, and only the names of what bore on it."""
    if not trial.natural:
        return ", ".join(trial.notes)
    edge = {1: ["advantage"], -1: ["disadvantage"]}.get(trial.advantage, [])
    bonuses = [name for _, name in trial.parts if name]
    return ", ".join([str(trial.total), *bonuses, *edge, *trial.notes])


def _remarks(trial: Trial, faces: bool) -> list[str]:
    remarks = []
    if trial.advantages:
        remarks.append(f"advantage: {', '.join(trial.advantages)}")
    if trial.disadvantages:
        remarks.append(f"disadvantage: {', '.join(trial.disadvantages)}")
    chained = len(trial.faces) > 1 + abs(trial.advantage)
    if chained or (faces and (len(trial.faces) > 1 or trial.die != trial.natural)):
        remarks.append(
            f"{'open-ended:' if chained else 'rolled'} {', '.join(map(str, trial.faces))}"
        )
    return remarks + trial.notes


def passive(scene: Scene, creature: Creature, skill: str) -> int:
    """Advantage is worth 5, and disadvantage costs as much."""
    trial = check(scene, creature, skill)
    score = 10 + trial.total
    if hooked(creature, "before_roll"):
        prepare(scene.rehearsal(), trial)
    return score + 5 * trial.advantage


def _modifier(scene: Scene, creature: Creature, ability: Ability) -> tuple[int, bool]:
    if (
        ability is Ability.DEX
        and has(creature, "incapacitated")
        and scene.rules.on(Rule.HELPLESS_DEXTERITY)
    ):
        return HELPLESS_DEXTERITY, True
    return creature.sheet.modifier(ability), False
