"""Checks and saves that a member asks for."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from rules.content.tools import tools
from rules.dice import bounds, check_expression, comment_on
from rules.mechanics import rolls
from rules.mechanics.reactions import LASTING
from rules.mechanics.records import INITIATIVE, D20Test
from rules.mechanics.scene import Scene
from rules.mechanics.tape import Pause
from rules.model import SKILLS, Ability, Actor, Audience, Creature, Kind, Prompt, Taped, evolve
from rules.model.commands import Roll
from rules.names import fold, pick, quoted
from rules.refusals import Refusal, Unknown, Unreadable
from rules.rounds import naming

_MOST_DC = 1000
_MOST_BONUS = 1000
_LONGEST_BONUS = 40
_ABILITIES = {name: ability for ability in Ability for name in (ability.value, ability.name)}
_OTHER_ABILITY = re.compile(r"(.+)\((\w+)\)\s*")
_STATED_DC = re.compile(r",? against DC -?\d+")


class RollWaits(Exception):
    """The roller has a question to answer. Add the answer to the tape, and roll again with that."""

    def __init__(self, prompt: Prompt, tape: Mapping[str, Taped]) -> None:
        self.prompt, self.tape = prompt, tape


def roll(scene: Scene, actor: Actor, command: Roll) -> None:
    creatures = naming.controlled(scene, actor, command.who)
    if command.tape is not None and not command.passive:
        scene.tape.entries = dict(command.tape)
        scene.tape.absent = frozenset({None, *(c.owner for c in scene)}) - {actor.member}
        scene.tape.begin_step()
    try:
        for creature in creatures:
            _roll_for(scene, scene[creature.id], command)
    except Pause as pause:
        raise RollWaits(_as_put(pause.prompt, command), scene.tape.entries) from None
    if command.private:
        few = Audience(gm=True, members=frozenset({actor.member}))
        heard = (e for e in scene.events if not e.veiled)
        scene.events[:] = (evolve(e, audience=few) if e.audience.everyone else e for e in heard)


def roll_title(command: Roll, trained: Iterable[str]) -> str:
    """What is rolled, such as "Stealth check". Refused if the command could never be rolled."""
    _check_numbers(command)
    ability, skill = _subject(command, trained)
    return f"{_label(ability, skill) if skill else ability} {command.kind}"


def _roll_for(scene: Scene, creature: Creature, command: Roll) -> None:
    _check_numbers(command)
    test = _test(scene, creature, command)
    if command.advantage:
        (test.advantages if command.advantage > 0 else test.disadvantages).append("as asked")
    if bonus := _bonus(command):
        rolled = rolls.roll(scene, creature, bonus, "the bonus").value
        test.parts.append((rolled, f"bonus ({bonus})" if _varies(bonus) else "bonus"))
    if command.passive:
        score = rolls.passive_score(scene, test)
        text = f"{creature.name}, passive {test.label.removesuffix(' check')}: {score}"
        if command.dc is not None:
            text += f" against DC {command.dc}, {'success' if score >= command.dc else 'failure'}"
        scene.tell(Kind.ROLL, text, creature.id)
    elif command.secret_dc and command.dc is not None:
        rolls.attempt(scene, test)
        text = rolls.verdict(scene, replace(test, dc=None))
        scene.tell(Kind.ROLL, f"{text}, {'success' if test.success else 'failure'}", creature.id)
    else:
        rolls.succeeds(scene, test)


def _test(scene: Scene, creature: Creature, command: Roll) -> D20Test:
    ability, skill = _subject(command, creature.sheet.skills)
    if command.kind == "save":
        return rolls.save(scene, creature, ability, command.dc)
    test = rolls.check(scene, creature, ability, command.dc)
    if skill == INITIATIVE:
        test.label = INITIATIVE
        test.parts += [(creature.sheet.initiative, "stat block")] * bool(creature.sheet.initiative)
    elif skill:
        test.skill, test.label = skill, _label(ability, skill)
        test.parts[0] = (test.parts[0][0] + creature.sheet.skills.get(skill, 0), "")
    return test


def _label(ability: Ability, skill: str) -> str:
    return skill if SKILLS.get(skill) is ability else f"{skill} ({ability})"


def _subject(command: Roll, trained: Iterable[str]) -> tuple[Ability, str]:
    """The ability, and any skill or tool. "Intimidation (str)" names them both."""
    if command.kind == "save":
        return pick(command.what, _ABILITIES, "ability"), ""
    usual = {name: (ability, "") for name, ability in _ABILITIES.items()}
    usual |= {skill: (ability, skill) for skill, ability in SKILLS.items()}
    usual["Initiative"] = (Ability.DEX, INITIATIVE)
    every = {name: (Ability.DEX, name) for name in trained}
    every |= {tool: (ability, tool) for tool, ability in tools().items()} | usual
    with suppress(Unknown):  # first, so that no tool makes a short name ambiguous
        return pick(command.what, usual, "skill or ability")
    both = _OTHER_ABILITY.fullmatch(command.what)
    if both and all(fold(name) != fold(command.what) for name in every):
        return pick(both[2], _ABILITIES, "ability"), pick(both[1], every, "skill or tool")[1]
    return pick(command.what, usual | every, "skill, ability or tool")


def _check_numbers(command: Roll) -> None:
    if command.dc is not None and not -_MOST_DC <= command.dc <= _MOST_DC:
        raise Refusal(f"The DC must be from {-_MOST_DC:,} to {_MOST_DC:,}.")
    if (bonus := _bonus(command)) and command.passive and _varies(bonus):
        raise Refusal("A passive score rolls no dice, so its bonus must be a number.")


def _bonus(command: Roll) -> str:
    if not (typed := command.bonus.strip()):
        return ""
    with suppress(Unreadable):
        if len(typed) <= _LONGEST_BONUS and not comment_on(typed):
            dice = check_expression(typed).removeprefix("+")
            if max(map(abs, bounds(dice))) <= _MOST_BONUS:
                return dice
    raise Unreadable(
        f"{quoted(typed)} is not a bonus. Give a number or dice, up to {_MOST_BONUS:,}, "
        "such as 2, -1 or 1d4."
    )


def _varies(dice: str) -> bool:
    return "d" in dice.lower()


def _as_put(prompt: Prompt, command: Roll) -> Prompt:
    """With no answer that speaks of rounds, and no DC that is the GM's secret."""
    options = tuple(option for option in prompt.options if option.label not in LASTING)
    text, *facts = (
        _STATED_DC.sub("", line) if command.secret_dc else line
        for line in (prompt.text, *prompt.facts)
    )
    return evolve(prompt, text=text, facts=tuple(facts), options=options)
