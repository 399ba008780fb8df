"""Remember this: the GM's answer to a ruling, as a pack that gives the same answer from then on."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from rules.content.amounts import Basis
from rules.engine.remembering_forms import (
    AREA,
    ITS_TARGETS,
    Table,
    read_landing,
    read_reach,
    read_uses,
)
from rules.mechanics import geometry, precedents, repertoire
from rules.mechanics.scene import Scene
from rules.model import (
    Action,
    Blank,
    Cost,
    Creature,
    Effect,
    Fight,
    Names,
    Payload,
    Recharge,
    RuledStep,
    Ruling,
    evolve,
)
from rules.model.commands import Answer, ChangeCounter, Command, Resolve
from rules.names import MAX_NAME, clean, fold, pick, quoted, titled
from rules.packs import BadPack, Pack, Ruleset, pack_from
from rules.packs.values import MAX_TEXT, dice_of, terms_of
from rules.refusals import Refusal
from rules.rounds.orders import recalling
from rules.rounds.resolution import ruling_forms, rulings

NAME, USES, TAKES, REACH, LANDS_ON = (
    "Name",
    "Uses, such as 1/short rest",
    "Takes",
    "Reach",
    "Lands on",
)
_USUAL_RANGE = 30  # feet
_WORDS_IN_A_NAME = 4
_CANTRIP_TIERS = (5, 11, 17)


class Lesson(NamedTuple):
    pack: Pack  # the ruling, and a condition for each label that it gives
    assumed: tuple[str, ...]
    then: tuple[Command, ...]  # for the fight, once it has been taught

    @property
    def goes_on(self) -> bool:
        """Whether the round was waiting for it."""
        return any(isinstance(command, Answer | Resolve) for command in self.then)


def blanks_for(fight: Fight, ruleset: Ruleset, prompt: int) -> tuple[Blank, ...]:
    """What the GM must be asked first, which is mostly nothing."""
    return _Teacher.of(fight, ruleset, prompt).blanks()


def lesson(fight: Fight, ruleset: Ruleset, prompt: int, typed: Sequence[str]) -> Lesson:
    """`ruleset` is the campaign's latest, and `typed` what is in each blank."""
    teacher = _Teacher.of(fight, ruleset, prompt)
    given = {blank.label: text for blank, text in zip(teacher.blanks(), typed, strict=False)}
    try:
        pack = pack_from(teacher.tables(given))
        ruleset.layered(pack)
    except BadPack as bad:
        fault = bad.faults[0]
        what = [word for word in fault.field.split(".") if word.isalpha()][-1:] or ["entry"]
        raise Refusal(
            f"That ruling cannot be kept as homebrew, so nothing was changed. "
            f"Its {what[0]}: {fault.why.rstrip('.')}."
        ) from None
    then = (*teacher.spent, *_going_on(fight, teacher.ruling, prompt))
    return Lesson(pack, tuple(dict.fromkeys(teacher.assumed)), then)


def _ruling(scene: Scene, prompt: int) -> Ruling | None:
    agenda = scene.fight.agenda
    found = scene.fight.answered.get(prompt)
    if agenda and agenda.prompt and agenda.prompt.id == prompt and not agenda.prompt.key:
        found = next(iter(agenda.rulings), None)
    if found is None or found.creature not in scene.creatures or scene.fight.ended:
        return None
    return found if prompt in scene.fight.answered else rulings.aimed(scene, found)


def _going_on(fight: Fight, ruling: Ruling, prompt: int) -> Iterator[Command]:
    """The ruling may still be open, or the round may have stopped for another like it."""
    agenda = fight.agenda
    if agenda and agenda.prompt and not agenda.prompt.key and agenda.rulings:
        if agenda.prompt.id == prompt:
            yield Answer(prompt, ruling_forms.DONE)
        elif (agenda.rulings[0].title, agenda.rulings[0].text) == (ruling.title, ruling.text):
            yield Resolve()


@dataclass
class _Teacher:
    scene: Scene
    ruleset: Ruleset
    ruling: Ruling
    assumed: list[str] = field(default_factory=list)
    spent: list[Command] = field(default_factory=list)

    @classmethod
    def of(cls, fight: Fight, ruleset: Ruleset, prompt: int) -> "_Teacher":
        scene = Scene(fight)
        if (ruling := _ruling(scene, prompt)) is None:
            raise Refusal("That ruling has been taken back, or is too long ago to remember.")
        teacher = cls(scene, ruleset, ruling)
        if known := teacher.known_as():
            raise Refusal(
                f"That is remembered already, as {known}. "
                "To rule on it afresh, first use /homebrew remove."
            )
        return teacher

    @property
    def creature(self) -> Creature:
        return self.scene[self.ruling.creature]

    @property
    def basis(self) -> Basis:
        return precedents.basis_for(self.creature, self.ruling)

    @property
    def words(self) -> str:
        return recalling.without_names(self.scene, self.creature, self.ruling.text)[0]

    def known_as(self) -> str:
        sheet = self.creature.sheet
        if self.ruling.improvised:
            found = recalling.remembered(self.ruleset, sheet, self.words)
        else:
            found = precedents.answering(self.ruleset, sheet, self.ruling)
        return found.name if found else ""

    def others(self, step: RuledStep) -> set[int]:
        return set(step.targets) - {self.ruling.creature}

    def is_on_user(self, step: RuledStep) -> bool:
        """A spell that it cast on itself may be cast on a friend next time."""
        aimed_so = self.ruling.creature in self.ruling.targets and not self.ruling.improvised
        return bool(step.targets) and not self.others(step) and not aimed_so

    def strays(self, step: RuledStep) -> bool:
        """Whether the GM chose creatures that the question was not about."""
        return not self.ruling.improvised and not self.others(step) <= set(self.ruling.targets)

    def blanks(self) -> tuple[Blank, ...]:
        ruling = self.ruling
        if not ruling.improvised:
            strays = any(map(self.strays, ruling.steps))
            return (Blank(LANDS_ON, self.usual_landing()),) * strays
        name = titled(" ".join(recalling.gist(self.words)[:_WORDS_IN_A_NAME]))[:MAX_NAME]
        takes = Blank(TAKES, ruling.improvised, names=Names.COST)
        reach = [Blank(REACH, self.usual_reach())] if any(map(self.others, ruling.steps)) else []
        return Blank(NAME, name), Blank(USES, required=False), takes, *reach

    def usual_landing(self) -> str:
        ruling = self.ruling
        feet = re.search(r"within (\d{1,4}) f|(\d{1,4})-f[o.t]+[- ]radius", ruling.text)
        could_aim = (
            ruling.level is not None and self.scene.ruleset.spell(ruling.title).range != "self"
        )
        aimed = bool(set(ruling.targets) - {ruling.creature})
        if not aimed and (could_aim or not feet):
            return ITS_TARGETS
        whom = "everyone" if aimed else "enemies" if self.is_hostile() else "allies"
        reach = feet[1] or feet[2] if feet else geometry.ENGAGED
        return f"{whom} within {reach} feet{' of its target' * aimed}"

    def usual_reach(self) -> str:
        if area := AREA.search(self.ruling.text.lower()):
            return area[0]
        steps = [step for step in self.ruling.steps if self.others(step)]
        most = max(len(step.targets) for step in steps)
        reached = (each for each in self.scene if any(each.id in step.targets for step in steps))
        apart = [geometry.distance(self.scene, self.creature, each) for each in reached]
        farthest = max(apart, default=0) if self.creature.space else 0
        feet = _USUAL_RANGE * max(1, math.ceil(farthest / _USUAL_RANGE))
        feet = geometry.ENGAGED if all(step.action.reach for step in steps) else feet
        return f"{most} target{'s' * (most > 1)} within {feet} feet"

    def is_hostile(self) -> bool:
        reached = {key for step in self.ruling.steps for key in step.targets}
        return any(each.side != self.creature.side for each in self.scene if each.id in reached)

    def tables(self, given: Mapping[str, str]) -> Table:
        ruling, creature = self.ruling, self.creature
        entry: Table = {"about": ruling.title, "asked": ruling.text[:MAX_TEXT]}
        if ruling.improvised:
            entry = self.new_action(given)
        elif ruling.level and re.search(r"higher", ruling.text, re.IGNORECASE):
            entry["level"] = ruling.level
            self.assumed.append("Its text grows with its level, so you are asked at any other.")
        sheet = creature.sheet
        its_own = ruling.title in {a.name for a in sheet.actions} | {t.name for t in sheet.traits}
        if ruling.improvised or (its_own and creature.character is None):
            entry["who"] = sheet.kind
        if creature.owner is None:
            entry["secret"] = True
        if steps := self.steps(given.get(LANDS_ON, "")):
            entry["steps"] = steps
        title = self.free_title(entry)
        given_names = {effect["id"] for step in steps for effect in step.get("effects", ())}
        label = {"secret": True} if creature.owner is None else {}
        labels = dict.fromkeys(sorted(given_names - self.ruleset.passives.keys()), label)
        return {"ruling": {title: {"title": title, **entry}}, "condition": labels}

    def free_title(self, entry: Table) -> str:
        """Never that of a removed entry: a new one counts at once, and an edit would wait."""
        about = entry["about"]
        title = f"{entry['who']}'s {about}" if "who" in entry else f"{about} ruling"
        endings = (f" {number}" * (number > 1) for number in count(1))
        titles = (title[: MAX_NAME - len(ending)].rstrip() + ending for ending in endings)
        return next(each for each in titles if self.ruleset.find_passive(each) is None)

    def new_action(self, given: Mapping[str, str]) -> Table:
        creature, name = self.creature, clean(given[NAME].replace(",", " "))
        rules = evolve(self.scene.rules, ruleset=self.ruleset)
        held = evolve(creature, ruleset=self.ruleset)
        taken = [action.name for action in repertoire.actions(held, rules)]
        taken += [*repertoire.spell_names(held), *repertoire.resources(held, rules)]
        if fold(name) in map(fold, taken):
            raise Refusal(f"{creature.name} already has {quoted(name)}. Give this another name.")
        cost = pick(given[TAKES], {cost: cost for cost in ruling_forms.COSTS}, "kind of action")
        move: Table = {"name": name, "cost": Cost(cost).value}
        if REACH in given:
            move |= {"aim": "enemy" if self.is_hostile() else "ally", **read_reach(given[REACH])}
        entry: Table = {
            "about": name,
            "words": " ".join(recalling.gist(self.words)) or name,
            "actions": move,
        }
        if uses := read_uses(given[USES]):
            entry["uses"] = {"name": name, **uses}
            # A fight plays new homebrew at once, so the counter is there to be spent.
            if uses["recharge"] != Recharge.ROUND:
                self.spent.append(ChangeCounter(name, "-1", creature.name))
        return entry

    def steps(self, landing: str) -> list[Table]:
        deeds = [step for step in self.ruling.steps if step.action.payloads]
        if not deeds:
            told = " ".join(step.action.text for step in self.ruling.steps)
            return [{"tell": told}] if told else []
        if len(deeds) < len(self.ruling.steps):
            self.assumed.append("What you narrated was for that moment, and is not told again.")
        parts = (part for step in self.joined(deeds) for part in self.user_apart(step))
        return [self.step(part, landing) for part in parts]

    def user_apart(self, step: RuledStep) -> list[RuledStep]:
        """What landed on its targets and on the user too is two steps."""
        user, ruling = self.ruling.creature, self.ruling
        if ruling.improvised and not self.is_hostile():  # its order can name the user
            return [step]
        if user not in step.targets or user in ruling.targets or not self.others(step):
            return [step]
        others = tuple(key for key in step.targets if key != user)
        return [evolve(step, targets=others), evolve(step, targets=(user,))]

    def joined(self, steps: list[RuledStep]) -> list[RuledStep]:
        """Only the Condition form takes rounds or a label, so a GM follows a roll with it."""
        joined = steps[:1]
        for step in steps[1:]:
            last, (landed,) = joined[-1], step.action.payloads
            (before,) = last.action.payloads
            rolled = before.save or last.action.attack_bonus is not None
            only_conditions = (
                landed == Payload(effects=landed.effects) and not step.action.is_strike
            )
            if rolled and only_conditions and set(step.targets) <= set(last.targets):
                both = evolve(before, effects=before.effects + landed.effects)
                joined[-1] = evolve(last, action=evolve(last.action, payloads=(both,)))
                needs = "a failed save" if before.save else "a hit"
                self.assumed.append(f"The condition that you gave next needs {needs}.")
            else:
                joined.append(step)
        return joined

    def step(self, step: RuledStep, landing: str) -> Table:
        (payload,) = step.action.payloads
        table = self.attack(step.action) | self.outcome(payload)
        if self.is_on_user(step):
            return table | {"to": "self"}
        if self.strays(step):
            return table | read_landing(landing)
        if not self.ruling.improvised and set(step.targets) < set(self.ruling.targets):
            self.assumed.append("You chose some of its targets. From now on it lands on them all.")
        return table

    def attack(self, action: Action) -> Table:
        if action.attack_bonus is None:
            return {}
        bare = evolve(action, name="", attack_bonus=None, payloads=())
        kind = next(name for name, each in precedents.ATTACKS.items() if each == bare)
        own = self.follows_caster and "spell" in kind and action.attack_bonus == self.basis.to_hit
        return {"attack": kind.lower()} | ({} if own else {"to_hit": action.attack_bonus})

    @property
    def follows_caster(self) -> bool:
        creature = self.creature
        casts = creature.character is not None and bool(creature.sheet.spellcasting)
        return casts or self.ruling.level is not None

    def outcome(self, payload: Payload) -> Table:
        table: Table = {
            "damage": [
                self.amount(part.dice) | ({"type": part.type} if part.type else {})
                for part in payload.damage
            ],
            "healing": payload.healing,
            "effects": list(map(_given, payload.effects)),
        }
        if save := payload.save:
            own = self.follows_caster and save.dc == self.basis.dc
            table |= {"save": save.ability.name.lower(), "dc": None if own else save.dc}
            table["half"] = save.half and bool(payload.damage)
        return {name: value for name, value in table.items() if value}

    def amount(self, dice: str) -> Table:
        """A cantrip's dice grow with its caster, if its text says that they do."""
        grows = self.ruling.level == 0 and "11th level" in self.ruling.text
        tier = 1 + sum(self.basis.caster_level >= level for level in _CANTRIP_TIERS)
        terms = terms_of(dice)
        if (
            grows
            and dice_of(terms) == dice
            and not terms[0]
            and not any(n % tier for n in terms.values())
        ):
            for sides in terms:
                terms[sides] //= tier
            return {"dice": dice_of(terms), "cantrip": True}
        return {"dice": dice}


def _given(effect: Effect) -> Table:
    rounds = effect.rounds
    lasts = {"lasts": f"{rounds} round{'s' * (rounds > 1)}"} if rounds else {}
    return {"id": effect.name, **lasts, **({"amount": 1} if effect.name == "exhaustion" else {})}
