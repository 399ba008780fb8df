"""Plain words as an order: "charge the goblins, Dash if I must, and hit whichever I reach".

The words are cut into names and keywords. If any is left over that is neither, nor mere filler, the
whole is unreadable: half of an order is worse than a ruling by the GM.
"""

from itertools import pairwise
from typing import Any

from rules.content.prose.modifiers import mentions_modifier
from rules.grid import Space, square
from rules.mechanics import belongings, repertoire
from rules.mechanics.scene import Scene
from rules.mechanics.states import is_dead
from rules.model import Action, Actor, Aim, Cost, Creature, Draft, Source, Tag
from rules.names import fold
from rules.rounds import naming
from rules.rounds.orders.deeds import WAIT
from rules.rounds.orders.plain_words import rewording
from rules.rounds.orders.plain_words.parsing import ATTACKS, Clause, NotUnderstood, Sentence
from rules.rounds.orders.plain_words.tokenising import Lexicon
from rules.rounds.orders.plain_words.vocabulary import HEALING, QUICK_HEALING

_SURGE = "Action Surge"


def read_words(scene: Scene, actor: Actor, creature: Creature, words: str) -> Draft | None:
    """The order that the words give, or None if they cannot all be read."""
    words, when = rewording.split_trigger(words)
    words = rewording.plainly(scene, creature, words)
    tokens = Lexicon(scene, actor, creature).cut(words)
    if tokens is None or mentions_modifier(words):  # "goblin +2 to hit" is not Goblin 2
        return None
    living = [other for other in naming.known(scene, actor) if not is_dead(other)]
    try:
        sentence = Sentence(tokens, [other.name for other in living])
        return _Drafter(scene, creature, living, sentence).draft(when)
    except NotUnderstood:
        return None


class _Drafter:
    """Fills in what a sentence leaves unsaid, from what the creature can do and see."""

    def __init__(
        self, scene: Scene, creature: Creature, living: list[Creature], sentence: Sentence
    ) -> None:
        self.scene, self.creature, self.living, self.sentence = scene, creature, living, sentence
        self.clauses = sentence.clauses
        self.friends = {other.name for other in living if other.side == creature.side}

    def draft(self, when: str) -> Draft:
        sentence = self.sentence
        self._read_terse_forms(readied=bool(when))
        self._join_clauses()
        for clause in list(self.clauses):
            self._name_action(clause)
            clause.targets = [self._creature_meant(clause, name) for name in clause.targets]
        self._dash_if_need_be()
        self._count_charges()
        self._complete_basics()
        main = self._main_clause()
        target = self._target(main, readied=bool(when)) if main else ""
        fields = sentence.fields | self._move(target if main and self._is_hostile(main) else "")
        if not (self.clauses or fields.get("parry") or fields.get("move")):
            raise NotUnderstood
        if not self.clauses and fields.get("parry"):
            fields["parry"] = 0  # as the action, it keeps every attack
            return Draft(action="parry", **fields)
        action, bonus, extra = self._actions(main)
        return Draft(
            action=action,
            bonus=bonus,
            target=target,
            extra=extra,
            fallback=", ".join(dict.fromkeys(sentence.fallback)),
            using=", ".join(sentence.using),
            when=when,
            **fields,
        )

    def _read_terse_forms(self, readied: bool) -> None:
        """A Wait beside a deed means nothing. A bare square is a move, and a trigger a blow."""
        sentence, clauses = self.sentence, self.clauses
        if len(clauses) > 1:
            clauses[:] = [clause for clause in clauses if clause.action != WAIT]
        elif clauses and not (clauses[0].verb or clauses[0].action or sentence.way):
            if len(clauses[0].targets) == 1 and square(clauses[0].targets[0]):
                sentence.way, sentence.places = "to", clauses.pop().targets
        elif readied and not (clauses or sentence.way):
            clauses.append(Clause("attack"))

    def _join_clauses(self) -> None:
        """One attack may be told in two halves: "charge the orc and hit it with my axe"."""
        for first, second in list(pairwise(self.clauses)):
            halves = self._hurts(first) and self._hurts(second) and not second.off_hand
            halves = halves and not (first.action and (second.action or first.targets))
            agree = not (first.targets and second.targets) or first.targets == second.targets
            if halves and agree:
                second.action = second.action or first.action
                second.targets = second.targets or first.targets
                second.verb = first.verb if second.verb in ("", "attack") else second.verb
                self.clauses.remove(first)

    def _name_action(self, clause: Clause) -> None:
        if clause.verb in ATTACKS and clause.action and not self._is_hostile(clause):
            # "Attack the orc with Rage" is two things, and the targets belong to the attack.
            self.clauses.insert(self.clauses.index(clause), Clause(action=clause.action))
            clause.action = ""
        if clause.off_hand and not clause.action:  # "and again with my off hand"
            clause.action = next((c.action for c in self.clauses if self._hurts(c)), "")
        if clause.action:
            return
        spells = repertoire.spell_names(self.creature)
        if clause.verb == "heal":
            ways = QUICK_HEALING if len(self.clauses) > 1 else HEALING
            choices = [name for name in ways if self._can_heal(name, clause.targets)][:1]
        elif clause.verb == "shoot":  # with a bow if it has one, and not with what it could throw
            actions = self.creature.sheet.actions
            bows = (
                a.name for a in actions if a.source is Source.WEAPON and a.range and not a.reach
            )
            choices = ["ranged" if any(a.routines for a in actions) else next(bows, "ranged")]
        elif clause.verb == "summon":
            choices = [name for name in spells if name.startswith("Conjure ")]
        else:  # a bare name is an order to attack, unless it is a friend's or a square's
            harmless = any(name in self.friends or square(name) for name in clause.targets)
            choices = [clause.verb or "attack"] if clause.verb or not harmless else []
        if len(choices) != 1:
            raise NotUnderstood
        clause.action = choices[0]

    def _can_heal(self, name: str, targets: list[str]) -> bool:
        action = self._find(name)
        return bool(
            action and (action.aim is not Aim.SELF or targets in ([], [self.creature.name]))
        )

    def _creature_meant(self, clause: Clause, name: str) -> str:
        """An attack on "G2" is for whoever stands there, or has that on its token: Goblin 2."""
        action, point = self._find(clause.action), square(name)
        takes_squares = action.area or action.aim in (Aim.SQUARE, Aim.SELF) if action else False
        if point is None or takes_squares or any(other.name == name for other in self.living):
            return name
        meant = [
            other.name
            for other in self.living
            if other.space == Space(*point)
            or fold(other.name[0] + other.name.removeprefix(naming.stem(other.name))) == name
        ]
        return meant[0] if len(meant) == 1 else name

    def _dash_if_need_be(self) -> None:
        """With the action wanted for an attack, a Dash is only for when that cannot reach."""
        dash = repertoire.find(self.creature, "Dash", Cost.BONUS, self.scene.rules)
        for clause in [clause for clause in self.clauses if clause.action == "Dash"]:
            if clause.targets and not self.sentence.places:
                self.sentence.way, self.sentence.places = self.sentence.way or "to", clause.targets
                clause.targets = []
            if any(c.verb in ATTACKS for c in self.clauses) and not (
                dash and dash.cost is Cost.BONUS
            ):
                self.clauses.remove(clause)
                self.sentence.fallback.append("dash")

    def _count_charges(self) -> None:
        """So many of a wand's charges are a level of its spell."""
        if (charges := self.sentence.fields.pop("charges", None)) is None:
            return
        held = belongings.sources(self.creature)
        source = next((held[c.action] for c in self.clauses if c.action in held), None)
        if source is None:
            raise NotUnderstood
        self.sentence.fields["level"] = source.level_for(charges)

    def _complete_basics(self) -> None:
        """Help goes to the friend, whomever it is against. One who disengages means to leave."""
        sentence = self.sentence
        for place, clause in enumerate(self.clauses):
            if clause.action == "Help":
                clause.targets = [t for t in clause.targets if t in self.friends] or clause.targets
            elif clause.action == "Disengage" and not sentence.way:
                sentence.way, sentence.places, clause.targets = "back from", clause.targets, []
                if place:
                    sentence.fields["first"] = "act"

    def _main_clause(self) -> Clause | None:
        """The one whose targets are the order's: the others can each name only one."""
        lists = [clause for clause in self.clauses if len(clause.targets) > 1]
        hostile = [clause for clause in self.clauses if self._is_hostile(clause)]
        aimed = [clause for clause in self.clauses if clause.targets]
        main = next(
            iter([*lists, *(c for c in hostile if c.targets), *hostile, *aimed, *self.clauses]),
            None,
        )
        if any(clause.targets != lists[0].targets for clause in lists):
            raise NotUnderstood
        if main not in hostile and not all(clause.targets for clause in hostile):
            raise NotUnderstood  # it would fall on the friends in the list
        return main

    def _target(self, main: Clause, readied: bool) -> str:
        sentence, last = self.sentence, self.creature.last_draft
        action = self._find(main.action)
        if main.targets or readied:
            shared_out = action and Tag.REPEATS in action.tags  # a name twice takes two darts
            return ", ".join(main.targets if shared_out else dict.fromkeys(main.targets))
        chased = [place for place in sentence.places if not square(place)]
        helps = bool(action and action.aim is Aim.ALLY)
        suited = self.friends.isdisjoint(chased) != helps  # "go to Ana and heal her"
        if chased and suited and (helps or self._is_hostile(main)):
            return ", ".join(chased)
        if sentence.again and last and any(other.name == last.target for other in self.living):
            return last.target
        enemies = [other for other in self.living if other.name not in self.friends]
        is_blow = action.is_strike if action else main.action in ATTACKS
        anyone = "any" in sentence.fallback or (is_blow and len(enemies) > 1)
        return "any" if anyone and self._is_hostile(main) else ""

    def _move(self, target: str) -> dict[str, Any]:
        way, places = self.sentence.way, ", ".join(self.sentence.places)
        if not way:
            return {}
        if way == "flee" and not places:
            return {"move": way}
        way = "away from" if way == "flee" else way
        if way.startswith(("away", "back from")):  # a retreat acts first unless it was put first
            leads = target and "first" not in self.sentence.fields
            return {"move": f"{way} {places}".strip(), "first": "move" if leads else None}
        if places:
            return {"move": f"{way} {places}"}
        if target and target != "any":
            return {"move": f"toward {target}"}
        sides = sorted({other.side for other in self.living} - {self.creature.side})
        if sides and (target or way == "toward" or "any" in self.sentence.fallback):
            return {"move": f"toward {', '.join(sides)}"}
        raise NotUnderstood

    def _actions(self, main: Clause | None) -> tuple[str, str, str]:
        """The order's `action`, `bonus` and `extra`, which follows an Action Surge."""

        def worded(clause: Clause) -> str:
            apart = clause.targets and main and clause.targets != main.targets
            return f"{clause.action} on {clause.targets[0]}" if apart else clause.action

        items = [worded(clause) for clause in self.clauses if not clause.off_hand]
        bonus = ", ".join(worded(clause) for clause in self.clauses if clause.off_hand)
        cut = items.index(_SURGE) + 1 if _SURGE in items[1:] else len(items)
        return ", ".join(dict.fromkeys(items[:cut])), bonus, ", ".join(items[cut:])

    def _find(self, name: str) -> Action | None:
        return repertoire.find(self.creature, name, Cost.ACTION, self.scene.rules)

    def _is_hostile(self, clause: Clause) -> bool:
        action = self._find(clause.action)
        if action is None:
            return (clause.action or clause.verb) in ATTACKS
        return action.aim is Aim.ENEMY

    def _hurts(self, clause: Clause) -> bool:
        """Whether it could be what "attack" refers to, as a shove or a bonus spell is not."""
        action = self._find(clause.action)
        plain = action is None or (action.cost is Cost.ACTION and Tag.STRIKE not in action.tags)
        return plain and self._is_hostile(clause)
