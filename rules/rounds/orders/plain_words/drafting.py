"""The orders that a plan could be, each as the options of /declare."""

from itertools import islice, product
from typing import Any, NamedTuple

from rules.grid import square
from rules.mechanics import belongings, geometry
from rules.model import Aim, Cost, Creature, Draft, Tag, evolve
from rules.rounds.orders.options import BONUS_FIRST, BONUS_LAST
from rules.rounds.orders.plain_words.choosing import Choice, Chooser
from rules.rounds.orders.plain_words.lexicon import Lexicon
from rules.rounds.orders.plain_words.parsing import is_hostile
from rules.rounds.orders.plain_words.plans import BLOWS, Going, Plan, Step
from rules.rounds.orders.weapons import ANY_ATTACK

_MOST_DRAFTS = 64
_MOST_STEPS = 8


class Candidate(NamedTuple):
    draft: Draft
    cost: float = 0
    guessed: bool = False


def candidates(lexicon: Lexicon, plan: Plan, note: str, for_group: bool) -> list[Candidate]:
    """The likeliest first. `note` is the part that is left to the GM."""
    drafter = _Drafter(lexicon, plan, for_group)
    if len(drafter.steps) > _MOST_STEPS:
        return []
    each = [sorted(drafter.chooser.choices(step), key=lambda c: c.cost) for step in drafter.steps]
    found = []
    for chosen in islice(product(*each), _MOST_DRAFTS):
        if draft := drafter.draft(_agreeing(chosen, drafter.steps), note):
            guessed = plan.doubtful or any(choice.guessed for choice in chosen)
            found.append(Candidate(draft, sum(choice.cost for choice in chosen), guessed))
    return sorted(found, key=lambda candidate: candidate.cost)


def _agreeing(chosen: tuple[Choice, ...], steps: list[Step]) -> list[Choice]:
    """In "hex the goblin and hit it", whichever goblin is hexed is hit."""
    agreed = list(chosen)
    for at in range(1, len(agreed)):
        if not steps[at].is_aimed and agreed[at].targets and agreed[at].cost:
            rivals = [c for c in agreed[:at] if len(c.targets) == 1 and c.cost]
            agreed[at] = agreed[at]._replace(targets=rivals[-1].targets) if rivals else agreed[at]
    return agreed


class _Drafter:
    def __init__(self, lexicon: Lexicon, plan: Plan, for_group: bool) -> None:
        self.lexicon, self.plan, self.me = lexicon, plan, lexicon.creature
        self.chooser = Chooser(lexicon, plan, for_group)
        self.steps, self.going, self.fallback = list(plan.steps), plan.going, list(plan.fallback)
        for step in plan.steps:
            self._as_a_move(step)
        if not self.steps and not plan.base.note and self._has_a_rider():
            self.steps.append(Step("attack"))

        if self._lacks_its_attack():
            self.steps.insert(
                0, Step("melee", targets=self.steps[0].targets, span=self.steps[0].span)
            )

    def _lacks_its_attack(self) -> bool:
        """A Flurry of Blows by itself takes the Attack action for granted."""
        named = self.steps[0].actions if len(self.steps) == 1 else ()
        action = self.lexicon.action(named[0]) if named else None
        return bool(action and Tag.AFTER_ATTACK in action.tags and not self.me.turn.action)

    def _has_a_rider(self) -> bool:
        return any(option in self.lexicon.riders for option in self.plan.using)

    def _as_a_move(self, step: Step) -> None:
        """A bare square, a rush to a friend's side, and the place that a Dash is to."""
        lexicon, me = self.lexicon, self.me
        action = lexicon.action(step.actions[0]) if step.actions else None
        after = self.plan.steps.index(step)
        tags = action.tags if action else frozenset()
        friends = step.targets and all(c.side == me.side for t in step.targets for c in t.pool)
        others = len(self.steps) > 1
        if (
            step.is_aimed and step.actions and step.actions[0] in lexicon.surges
        ):  # "surge on the orc"
            at = self.steps.index(step)
            blows = Step("attack", targets=step.targets, square=step.square)
            self.steps[at : at + 1] = [Step(actions=step.actions), blows]
        elif (
            action and action.aim is Aim.SELF and (step.square or tags & {Tag.DASH, Tag.DISENGAGE})
        ):
            leaves = action.name == "Disengage" or (Tag.DISENGAGE in tags and step.targets)
            way = "back from" if leaves and not step.square else "to"
            if self.going is None and (step.is_aimed or way != "to"):
                self.going = Going(way, step.targets, step.square, after)
            elif self.going and step.square:
                self.going = Going("to", square=step.square, after=after)
            self.steps[self.steps.index(step)] = step = Step(actions=step.actions, slot=step.slot)
        elif not step.actions and (
            (step.square and step.verb in ("", "melee") and not self._stands_for_someone(step))
            or (friends and step.verb == "melee" and others)
        ):
            self.going = self.going or Going("to", step.targets, step.square, after)
            self.steps.remove(step)
        elif (
            step.verb == "melee"
            and not (step.actions or step.is_aimed)
            and others
            and self._casts()
        ):
            self.steps.remove(step)  # "rushes over and casts…"
        quick = any(a.name == "Dash" and a.cost is Cost.BONUS for a in lexicon.held)
        spare = quick or any(s.actions and s.actions[0] in lexicon.surges for s in self.steps)
        if step.actions == ("Dash",) and not spare and any(s.verb in BLOWS for s in self.steps):
            self.steps.remove(step)  # the blow has the action, unless it cannot reach
            self.fallback.append("dash")

    def _casts(self) -> bool:
        actions = (self.lexicon.action(s.actions[0]) for s in self.steps if s.actions)
        heals = any(step.verb == "heal" for step in self.steps)
        return heals or any(a and a.aim is Aim.ALLY and a.cost is Cost.ACTION for a in actions)

    def _stands_for_someone(self, step: Step) -> bool:
        return bool(step.verb) and self.chooser.choices(step)[0].targets != (step.square,)

    def draft(self, chosen: list[Choice], note: str) -> Draft | None:
        plan = self.plan
        main = self._main(chosen)
        if any(len(c.targets) > 1 and c.targets != main.targets for c in chosen):
            return None  # only one deed can have a list
        hostile = self._is_hostile(main)
        fields: dict[str, Any] = plan.fields | self._move(chosen, main.targets * hostile)
        if plan.charges is not None:
            held = belongings.sources(self.me)
            if not (source := next((held[c.action] for c in chosen if c.action in held), None)):
                return None
            fields["level"] = source.level_for(plan.charges)
        fields |= self._actions(chosen, main)
        if not chosen and fields.get("parry"):  # as the action, it keeps every attack
            fields |= {"action": "parry", "parry": 0}
        if not (any(map(fields.get, ("action", "bonus", "legendary", "move"))) or plan.base.move):
            return None
        amounts = [choice.option for choice in chosen if choice.option]
        using = [*(u for u in plan.using if not (amounts and u.lower().endswith(" hp"))), *amounts]
        using += self._bonus_timing(chosen)
        return evolve(
            plan.base,
            target=", ".join(main.targets),
            using=", ".join(using),
            fallback=self._fallback(main) or plan.base.fallback,
            when=plan.when or plan.base.when,
            note="; ".join(filter(None, (plan.base.note, note))),
            **fields,
        )

    def _bonus_timing(self, chosen: list[Choice]) -> list[str]:
        """Where the order of the telling matters: hide and then shoot, or shoot and vanish."""
        if len(chosen) < 2 or self._is_hostile(chosen[-1]) != (chosen[0].action == "Hide"):
            return []
        last = self.lexicon.action(chosen[-1].action)
        vanishes = last and last.cost is Cost.BONUS and last.aim is Aim.SQUARE
        return [BONUS_FIRST] if chosen[0].action == "Hide" else [BONUS_LAST] if vanishes else []

    def _is_hostile(self, choice: Choice) -> bool:
        named = Step(actions=(choice.action,))
        return choice.action in ANY_ATTACK or is_hostile(self.lexicon, named)

    def _main(self, chosen: list[Choice]) -> Choice:
        """The one whose targets are the order's: the others can each name only one."""
        lists = [choice for choice in chosen if len(choice.targets) > 1]
        anyone = [choice for choice in chosen if choice.targets == ("any",)]
        hostile = [choice for choice in chosen if self._is_hostile(choice)]
        aimed = [choice for choice in chosen if choice.targets]
        ranked = [*lists, *anyone, *(c for c in hostile if c.targets), *hostile, *aimed, *chosen]
        return ranked[0] if ranked else Choice("")

    def _actions(self, chosen: list[Choice], main: Choice) -> dict[str, str]:
        """The order's `action` and `bonus`, and its `extra`, which follows an Action Surge."""
        slots: dict[str, list[str]] = {"action": [], "bonus": [], "extra": []}
        surged = False
        for step, choice in zip(self.steps, chosen, strict=True):
            targets = choice.targets
            action = self.lexicon.action(choice.action)
            if not targets and main.targets and action and action.aim is Aim.ALLY:
                targets = (self.me.name,)
            apart = targets and targets != main.targets and targets != ("any",)
            words = f"{choice.action} on {targets[0]}" if apart else choice.action
            is_surge = choice.action in self.lexicon.surges
            quick = step.slot in ("bonus", "offhand") or (
                action and action.cost is Cost.BONUS and surged
            )
            extra = (surged or step.slot == "extra") and not is_surge
            slot = "bonus" if quick else "extra" if extra else "action"
            slots.setdefault("legendary" if step.is_legendary else slot, []).append(words)
            surged |= is_surge and len(slots["action"]) > 1
        said = {slot: ", ".join(dict.fromkeys(items)) for slot, items in slots.items()}
        return said | {"action": self._in_full(said["action"])}

    def _in_full(self, action: str) -> str:
        """A monster that "claws" does so as often as its Multiattack has it."""
        routines = (each for a in self.lexicon.held if not a.uses for each in a.routines)
        if self.plan.only_once or self.lexicon.mixed:
            return action
        alike = [each for each in routines if set(each) == {action}]
        return ", ".join([action] * max(map(len, alike), default=1))

    def _fallback(self, main: Choice) -> str:
        words: list[str] = []
        for each in self.fallback:
            if isinstance(each, Step):
                best = sorted(self.chooser.choices(each), key=lambda choice: choice.cost)[:1]
                words += (f"{other.action} on {(*other.targets, 'any')[0]}" for other in best)
            elif isinstance(each, str):
                words.append(each)
            else:
                names = self.chooser.names(each, self._is_hostile(main))
                words += (name for name in names if name not in main.targets or name == "any")
        return ", ".join(dict.fromkeys(words))

    def _move(self, chosen: list[Choice], foes: tuple[str, ...]) -> dict[str, Any]:
        going = self.going
        if going is None:
            return {}
        if going.whole:
            return {"move": going.way}
        retreats = going.way in ("flee", "away from", "back from")
        names = [n for each in going.whom for n in self.chooser.names(each, retreats or None)]
        if going.way == "back from" and not names:
            names = [c.name for c in self._beside()]
        whom = ", ".join(name for name in names if name not in ("any", self.me.name))
        order = self._sequence(chosen, going.after)
        if going.square:
            return {"move": f"{'back ' * going.way.startswith('back')}to {going.square}", **order}
        if retreats:  # a retreat acts first, unless it was put first
            way = (
                "flee"
                if going.way == "flee" and not whom
                else going.way.replace("flee", "away from")
            )
            return {
                "move": f"{way} {whom}".strip(),
                **(order or ({"first": "move"} if foes else {})),
            }
        several = any(len(each.fitting(self.me, True)) > 1 for each in going.whom)
        if several and tuple(names) == foes and any(step.verb == "melee" for step in self.steps):
            return {}  # the blow closes with whichever it chooses, and a move might pick another
        if whom:
            return {
                "move": f"{going.way if going.way == 'back toward' else 'toward'} {whom}",
                **order,
            }
        enemies = sorted({other.side for other in self.lexicon.living} - {self.me.side})
        aimed = [name for name in foes if name != "any" and not square(name)]
        if going.way == "toward" or names:
            return {"move": f"toward {', '.join(aimed or enemies)}"} if aimed or enemies else {}
        return {}

    def _beside(self) -> list[Creature]:
        near = geometry.near(self.lexicon.scene, self.me, geometry.ENGAGED, enemies_only=True)
        return [c for c in near if c in self.lexicon.living and not self.chooser.for_group]

    def _sequence(self, chosen: list[Choice], after: int) -> dict[str, Any]:
        """It acts first if it was told to, and has no blow left for afterwards."""

        def counts(choice: Choice) -> bool:
            action = self.lexicon.action(choice.action)
            return not (action and action.tags & {Tag.DASH, Tag.DISENGAGE, Tag.STANCE})

        earlier, later = chosen[:after], chosen[after:]
        acts = any(map(counts, earlier)) and not any(map(self._is_hostile, later))
        return {"first": "act"} if acts else {}
