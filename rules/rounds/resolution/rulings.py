"""What the bot cannot settle is put to the GM, with the means to deal with it."""

import re

from rules.content import ability_named
from rules.dice import check_expression
from rules.mechanics import payloads, repertoire
from rules.mechanics.catalogue import CATALOGUE
from rules.mechanics.records import Use
from rules.mechanics.scene import Scene
from rules.mechanics.status import SRD_CONDITIONS
from rules.model import (
    DAMAGE_TYPES,
    Action,
    Actor,
    Blank,
    Damage,
    Effect,
    Kind,
    Option,
    Payload,
    Prompt,
    Ruling,
    Save,
    Source,
)
from rules.names import clean, fold, listed, pick, quoted
from rules.refusals import Refusal, Unknown, Unreadable
from rules.rounds import naming
from rules.rounds.orders.reading import IMPROVISE

DONE = "Done"
MOST_ROUNDS = 100_000


def prompt(scene: Scene, ruling: Ruling) -> Prompt:
    targets = [scene[key].name for key in dict.fromkeys(ruling.targets) if key in scene.creatures]
    who = Blank("Who", ", ".join(targets))
    dc = Blank("DC", str(ruling.dc or ""))
    harm = Blank("Damage, such as 2d6 fire")
    options = (
        Option(DONE, ()),
        Option("Damage", (who, harm)),
        Option(
            "Save",
            (
                who,
                Blank("Ability"),
                dc,
                Blank("Damage, halved on a success", required=False),
                Blank("Condition on a failure", required=False),
            ),
        ),
        Option("Condition", (who, Blank("Condition"), Blank("Rounds", required=False))),
        Option("Heal", (who, Blank("Hit points, such as 2d4+2"))),
        Option("Narrate", (Blank("What happens"),)),
    )
    at = f" → {listed(targets, most=8)}" if targets else ""
    what = "order" if ruling.title == IMPROVISE else ruling.title
    text = f"Your ruling on {scene[ruling.creature].name}'s {what}{at}: {ruling.text}"
    return Prompt(scene.new_id(), text, options)


def rule(scene: Scene, actor: Actor, ruling: Ruling, option: str, typed: tuple[str, ...]) -> None:
    """Do what one of the buttons says. The ruling stays open for more, until Done."""
    creature = scene[ruling.creature]
    title = "improvised action" if ruling.title == IMPROVISE else ruling.title
    whose = f"{creature.name}'s {title}" if scene.knowledge.is_public(creature) else ""
    lead = f"The GM rules on {whose}" if whose else "The GM rules"
    if option == "Narrate":
        scene.tell(Kind.RULING, f"{lead}: {' '.join(typed[0].split())}")
        return
    targets = [creature.id for creature in naming.find_each(scene, actor, typed[0])]
    if option == "Damage":
        payload = Payload(damage=(read_damage(typed[1]),))
    elif option == "Heal":
        payload = Payload(healing=check_expression(typed[1]))
    elif option == "Condition":
        rounds = _number(typed[2], "The rounds", MOST_ROUNDS) if typed[2].strip() else None
        payload = Payload(effects=(Effect(read_condition(typed[1]), lasts=rounds),))
    else:
        payload = Payload(
            damage=(read_damage(typed[3]),) if typed[3].strip() else (),
            effects=(Effect(read_condition(typed[4])),) if typed[4].strip() else (),
            save=Save(ability_named(typed[1]), _number(typed[2], "The DC", 100), half=True),
        )
    casting = scene.castings.get(ruling.casting or 0)
    spell = ruling.title in repertoire.spell_names(scene[ruling.creature])
    action = Action(title, Source.SPELL if spell else Source.FEATURE)
    use = Use(ruling.creature, action, tuple(targets), casting=casting.id if casting else None)
    use.label = whose or "the GM's ruling"
    scene.tell(Kind.RULING, f"{lead}.")
    scene.performer = creature.id
    payloads.land(scene, use, [payload], targets)
    scene.performer = None


def read_damage(typed: str) -> Damage:
    """Dice, and a type after them if there is one."""
    dice, _, last = typed.strip().rpartition(" ")
    if fold(last) in DAMAGE_TYPES and dice:
        return Damage(check_expression(dice), fold(last))
    return Damage(check_expression(typed))


def read_condition(typed: str) -> str:
    """An SRD condition, or after the word "label" one of the GM's own, which is only shown."""
    word, _, label = typed.strip().partition(" ")
    if fold(word) == "label":
        name = clean(label, "label").lower()
        return f"{name} (label)" if name in CATALOGUE or name in (*SRD_CONDITIONS, "dead") else name
    known = {name: name for name in (*SRD_CONDITIONS, "hidden", "surrendered")} | {
        "paralysed": "paralyzed"
    }
    try:
        return pick(typed, known, "condition")
    except Unknown as unknown:
        raise Unknown(f'{unknown} For one of your own, put "label" before it.') from None


def _number(typed: str, what: str, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,7}", typed.strip()):
        raise Unreadable(f"{what} must be a whole number, and {quoted(typed)} is not.")
    if not 1 <= int(typed) <= most:
        raise Refusal(f"{what} must be from 1 to {most:,}.")
    return int(typed)
