"""From clauses to a plan: how they bear on one another, as a sequence, a denial or a condition."""

from dataclasses import replace
from itertools import pairwise

from rules.mechanics import geometry
from rules.mechanics.catalogue import hooked
from rules.model import Aim, Cost, Source, Tag
from rules.names import quoted
from rules.rounds.orders.deeds import DELAY, WAIT
from rules.rounds.orders.plain_words.clauses import Clause, Mood, is_me
from rules.rounds.orders.plain_words.conditions import If, kind_of, trigger_of
from rules.rounds.orders.plain_words.context import NOTHING
from rules.rounds.orders.plain_words.lexicon import Lexicon
from rules.rounds.orders.plain_words.plans import BLOWS, Going, Plan, Step
from rules.rounds.orders.plain_words.referring import Reference
from rules.rounds.orders.plain_words.roles import Roles
from rules.rounds.orders.plain_words.tokens import HEADS, PLACES, UNREAD, Role, Token
from rules.rounds.orders.plain_words.vocabulary import phrases

_NEEDS_NO_ORDER = "{} is a reaction, and needs no order: see /reactions."
_ANY_ENEMY = "an enemy comes within reach"
_AS_THINGS_ARE = phrases("already, still, up, active, would, could, should")
_BEFALLS = phrases("see, hear, spot, get, hit, attacked, take, hurt")  # "if I see one" is a trigger
_KEEPING = ("keep", "hold", "sav", "conserv", "reserv")
_FETCHING = ("dig", "pull", "yank")
_OBJECTS = (Role.DET, Role.REFERENCE, Role.PREP, Role.PRONOUN)


def parse(lexicon: Lexicon, text: str, clauses: list[Clause], narrated: bool) -> Plan:
    return _Parser(lexicon, text, narrated).read(clauses)


def is_hostile(lexicon: Lexicon, step: Step) -> bool:
    action = lexicon.action(step.actions[0]) if step.actions else None
    return action.aim is Aim.ENEMY if action else not step.actions and step.verb in BLOWS


class _Parser:
    def __init__(self, lexicon: Lexicon, text: str, narrated: bool) -> None:
        self.lexicon, self.text, self.narrated = lexicon, text, narrated
        self.me, self.plan = lexicon.creature, Plan()
        self._readied = self._holds = self._priced = False
        self._last_was_move = False
        self._gestures: list[tuple[int, int]] = []  # for the GM, only if there is no deed besides

    def read(self, clauses: list[Clause]) -> Plan:
        clauses = [part for clause in clauses for part in self._without_ready(clause)]
        clauses = [_fetching(*pair) for pair in pairwise([*clauses, Clause()])]
        governed = self._governed(clauses)
        for at, clause in enumerate(clauses):
            if clause.mood is Mood.DENIED:
                self._deny(clause)
            elif arrival := self._arrival(clause):
                self.plan.steps[-1].square = arrival
            elif clause.mood is Mood.MEANT:
                self._meant(clause, governed.get(at))
            elif clause.mood is Mood.CONDITION and all(c is not clause for c in governed.values()):
                self._condition_alone(clause)
            elif clause.mood is not Mood.QUESTION:
                self._mention(clause)
                named = (t for t in clause.tokens if t.role is Role.ACTION and not t.weak)
                stated = any(t.key in _AS_THINGS_ARE for t in clause.tokens)
                if clause.mood is Mood.IDLE and not (stated or clause.has(Role.MUSING)):
                    self.plan.hints += [
                        Step(actions=t.names, ordinary=self.narrated) for t in named
                    ]
        self._tidy()
        waits = next((at for at, clause in enumerate(clauses) if clause.has(Role.READY)), 0)
        goes_first = any(clause.has(Role.WAY) for clause in clauses[:waits])
        self.plan.doubtful |= goes_first and not self.plan.steps  # the move is not what is readied
        return self.plan

    def _words(self, clause: Clause) -> str:
        return self.text[clause.tokens[0].start : clause.tokens[-1].end]

    def _mention(self, clause: Clause) -> None:
        self.plan.mentions += [(t.start, t.reference) for t in clause.tokens if t.reference]

    def _arrival(self, clause: Clause) -> str:
        """A teleport's square may be told as its outcome: "and is standing at B11"."""
        last = self.plan.steps[-1] if self.plan.steps else Step()
        action = self.lexicon.action(last.actions[0]) if last.actions else None
        squares = [token.value for token in clause.tokens if token.role is Role.SQUARE]
        own = clause.subject != "other" and not clause.has(Role.MUSING, Role.REFERENCE)
        told = clause.mood in (Mood.MEANT, Mood.IDLE) and clause.has(Role.BE)
        told &= not clause.has(Role.ACTION, Role.VERB, Role.WAY)
        awaited = action is not None and action.aim is Aim.SQUARE and not last.is_aimed
        return squares[0] if awaited and own and told and len(squares) == 1 else ""

    def _without_ready(self, clause: Clause) -> list[Clause]:
        """What a Ready is "for" is its condition."""
        at = next((n for n, t in enumerate(clause.tokens) if t.role is Role.READY), None)
        self._holds |= any(t.key in ("hold", "holds", "holding") for t in clause.tokens[:2])
        self._readied |= self._holds and any(lead.value == "until" for lead in clause.leads)
        if at is None or clause.mood is not Mood.MEANT:
            return [clause]
        ready, rest = clause.tokens[at], clause.tokens[at + 1 :]
        gesture = self.narrated and ready.key.startswith(("readi", "prepar"))
        gesture |= ready.key.endswith("for") and _is_a_mere_moment(rest, self.narrated)
        if gesture:
            return [clause]
        self._readied |= bool(rest) or ready.key != "ready"
        cut = (
            0
            if ready.key.endswith(("for", "until", "till"))
            else next((n + 1 for n, t in enumerate(rest) if t.key == "for"), None)
        )
        if cut is None or not rest[cut:]:
            return [clause]
        when = Token(Role.IF, "when", ready.end, ready.end, "when")
        waited = Clause([when], rest[cut:], clause.sentence, Mood.CONDITION)
        return [replace(clause, tokens=clause.tokens[: at + 1 + cut]), waited]

    def _governed(self, clauses: list[Clause]) -> dict[int, Clause]:
        """The condition of each clause that has one, by the clause's place."""
        found: dict[int, Clause] = {}
        doers = [
            n for n, c in enumerate(clauses) if c.mood is Mood.MEANT and c.has(*HEADS, *PLACES)
        ]
        for at, clause in enumerate(clauses):
            if clause.mood is not Mood.CONDITION:
                continue
            before = max((n for n in doers if n < at), default=None)
            after = min((n for n in doers if n > at), default=None)
            lead = next(t.value for t in reversed(clause.leads) if t.role is Role.IF)
            trails = before == at - 1 and len(clause.leads) == 1 and before not in found
            trails &= not (lead == "when" and after is not None and self._readied)
            fails = kind_of(self._words(clause), True) is If.FAILS
            if trails and before == doers[0] and fails and after is not None:
                trails = False  # "the orc until it dies, then the wolf"
            chosen = before if trails or after is None else after
            if (
                chosen is not None
                and chosen not in found
                and not (clauses[chosen].led_by(Role.ELSE) and not fails)
            ):
                found[chosen] = clause
        return found

    def _condition_alone(self, clause: Clause) -> None:
        self._mention(clause)
        if self._readied:
            self.plan.when = trigger_of(self.lexicon, clause, self.text)
        elif self.plan.steps and kind_of(self._words(clause), True) is If.HAPPENS:
            self.plan.rest.append(clause.span)

    def _deny(self, clause: Clause) -> None:
        plan = self.plan
        named = [t for t in clause.tokens if t.role in (Role.ACTION, Role.OPTION)]
        plan.denied.update(name for token in named for name in token.names)
        if any(lead.key.startswith(_KEEPING) for lead in clause.leads):  # "keeping my eye on it"
            self._mention(clause)
            return
        for token in clause.tokens:
            excepted = not is_me(token, self.me) or len(clause.tokens) == 1
            if token.reference and not named and excepted:
                plan.spared.update(c.id for c in token.reference.fitting(self.me, None))
        if clause.has(Role.WAY) and len(clause.content) == 1 and clause.content[0].key == "move":
            plan.going = Going("stay", whole=True)
        plan.attempted |= clause.has(*HEADS) and clause.content[0].role in HEADS

    def _meant(self, clause: Clause, condition: Clause | None) -> None:
        plan = self.plan
        first_choice = any(step.is_aimed for step in plan.steps) or bool(
            plan.steps and not self._readied
        )
        about_a_friend = condition and any(
            c.side == self.me.side
            for t in condition.tokens
            if t.reference
            for c in t.reference.pool
        )
        first_choice |= self.me.order is not None and not (
            about_a_friend or clause.has(Role.ACTION)
        )
        plan.doubtful |= bool(plan.when) and clause.led_by(Role.ELSE)
        kind = kind_of(self._words(condition), first_choice) if condition else None
        otherwise = clause.led_by(Role.ELSE) or (clause.led_by(Role.OR) and kind is not If.HAPPENS)
        if condition is not None:
            self._mention(condition)
            waits = self._readied or any(t.value == "when" for t in condition.leads)
            gone = kind_of(self._words(condition), True) is If.FAILS and not (
                waits or about_a_friend
            )
            plan.doubtful |= gone and kind is If.HAPPENS and condition.span > clause.span
            kind = If.HAPPENS if kind is If.HOLDS and waits and not first_choice else kind
            if any(t.value in ("unless", "until") for t in condition.leads) and not plan.steps:
                kind = If.HAPPENS if self._readied else If.HOLDS
                if not self._readied and kind_of(self._words(condition), True) is not If.FAILS:
                    plan.rest.append(condition.span)
        span = _hull(clause.span, condition.span) if condition else clause.span
        if kind is If.FAILS or (otherwise and plan.steps):
            self._fall_back(clause, span)
        elif (
            condition is not None and kind is If.HAPPENS and not self._is_readied(clause, condition)
        ):
            self._put_off(clause, span)
        else:
            before = len(plan.using)
            self._take(clause)
            if kind is If.CRITS or any(
                t.key in ("crit", "crits", "critical") for t in clause.tokens
            ):
                self._only_on_a_crit(before, span)

    def _is_readied(self, clause: Clause, condition: Clause) -> bool:
        """Only the action can wait, so not if that is taken already."""
        taken = any(self._cost(step) is Cost.ACTION and step.is_aimed for step in self.plan.steps)
        of_itself = condition.subject == "first" and not any(
            t.key in _BEFALLS for t in condition.tokens
        )
        if ((taken or of_itself) and not self._readied) or self._reaction_in(clause):
            return False
        self.plan.when = trigger_of(self.lexicon, condition, self.text)
        return True

    def _reaction_in(self, clause: Clause) -> str:
        names = (
            name for token in clause.tokens if token.role is Role.ACTION for name in token.names
        )
        return next((n for n in names if self._cost(Step(actions=(n,))) is Cost.REACTION), "")

    def _put_off(self, clause: Clause, span: tuple[int, int]) -> None:
        if reaction := self._reaction_in(clause):
            self.plan.reactions.append(_NEEDS_NO_ORDER.format(reaction))
        else:
            self.plan.rest.append(span)

    def _only_on_a_crit(self, before: int, span: tuple[int, int]) -> None:
        using = self.plan.using
        named = [option for option in using[before:] if option != "only"]
        offering = hooked(self.me, "option_named")
        found = (f.option_named(self.me, f"{n} on a crit") for n in named for f in offering)
        using[before:] = filter(None, found)
        if len(using) - before < len(named):
            self.plan.rest.append(span)

    def _fall_back(self, clause: Clause, span: tuple[int, int]) -> None:
        """A fallback is another target, a Dash, a Dodge, or another action at one target."""
        plan = self.plan
        roles = Roles(self.lexicon, Plan(), clause, self.narrated)
        roles.read()
        mains = [step for step in plan.steps if is_hostile(self.lexicon, step)] or plan.steps
        mains = mains or [Step("attack")] * (self.me.order is not None)
        for step in roles.steps or [roles.loose]:
            whom = step.targets or (roles.going.whom if roles.going else [])
            if step.actions in (("Dash",), ("Dodge",)):
                plan.fallback.append(step.actions[0].lower())
            elif not mains or roles.is_stunt or roles.lacks or step.strange:
                plan.rest.append(span)
            elif not self._is_same(mains[-1], step):
                self._instead(replace(step, targets=step.targets or mains[-1].targets, span=span))
            elif whom:
                plan.fallback += whom
            elif roles.going or clause.has(Role.WORD):
                plan.rest.append(span)

    def _instead(self, step: Step) -> None:
        taken = any(isinstance(each, Step) for each in self.plan.fallback)
        fits = is_hostile(self.lexicon, step) and self._cost(step) is Cost.ACTION
        fits &= not self.plan.steps or any(is_hostile(self.lexicon, s) for s in self.plan.steps)
        if fits and len(step.targets) == 1 and not taken:
            self.plan.fallback.append(step)
        else:
            self.plan.rest.append(step.span)

    def _is_same(self, main: Step, other: Step) -> bool:
        if other.actions:
            return other.actions == main.actions
        action = self.lexicon.action(main.actions[0]) if main.actions else None
        afar = main.verb in ("shoot", "throw", "blast") or bool(action and action.range)
        if other.verb in ("shoot", "throw", "blast", "melee"):
            return afar != (other.verb == "melee")
        return other.verb in ("", main.verb) or (
            other.verb == "attack" and is_hostile(self.lexicon, main)
        )

    def _take(self, clause: Clause) -> None:
        plan = self.plan
        before = (len(plan.using), dict(plan.fields))
        roles = Roles(self.lexicon, plan, clause, self.narrated)
        roles.read()
        plan.adds |= clause.has(Role.ALSO)
        plan.follows |= clause.led_by(Role.AND, Role.THEN) and all(
            t.key != "first" for t in clause.tokens
        )
        plan.again |= clause.has(Role.AGAIN)
        plan.attempted |= clause.subject == "third"
        plan.retaliates |= any(
            t.key in ("back", "retaliate", "payback", "returnfire") for t in clause.tokens
        )
        plan.unresolved |= clause.has(Role.WORD, Role.LACKED) and not clause.has(Role.CHAT)
        pairs = list(pairwise([*clause.tokens, NOTHING]))
        open_ended = (
            b for a, b in pairs if a.reference and not (a.reference.named or a.reference.tests)
        )
        plan.unresolved |= any(b.role in (Role.REFERENCE, Role.BE, Role.VERB) for b in open_ended)
        plan.unresolved |= any(a.key in ("the", "that") and b.role not in HEADS for a, b in pairs)
        second = any(t.key == "second" and t.role is Role.ORDINAL for t in clause.tokens[:2])
        plan.adds |= second and clause.has(Role.VERB)  # "second swing at the wolf"
        plan.unresolved |= any(step.amount for step in roles.steps)
        self._priced |= clause.has(Role.PRICE)
        if roles.lacks or (
            roles.is_stunt and not any(s.is_aimed and not s.strange for s in roles.steps)
        ):
            plan.using[before[0] :], plan.fields = [], before[1]
            (self._gestures if self._is_a_gesture(clause) else plan.rest).append(clause.span)
            plan.hints += [replace(step, strange=True) for step in roles.steps if step.actions]
            return
        if roles.is_stunt:
            plan.rest.append(clause.span)
        self._add_going(roles.going)
        if roles.steps:
            place = len(plan.steps) - bool(clause.led_by(Role.AFTER) and plan.steps)
            plan.steps[place:place] = roles.steps
            if clause.led_by(Role.AFTER) and plan.going and not roles.going:
                plan.going.after = len(plan.steps)
            self._last_was_move = bool(roles.going and roles.going.after >= len(plan.steps))
        elif roles.going is None:
            self._without_a_deed(clause, roles.loose, before[0] < len(plan.using))

    def _is_a_gesture(self, clause: Clause) -> bool:
        """In a story, to "pull off a gauntlet" is told. Not so what is tried, or done to one."""
        tried = any(
            t.key.startswith(("tr", "attempt")) and t.role is Role.FILLER for t in clause.tokens
        )
        others = any(t.reference and not is_me(t, self.me) for t in clause.tokens)
        return self.narrated and not (tried or others or clause.has(Role.CAST, Role.ACTION))

    def _add_going(self, going: Going | None) -> None:
        """An order has one move. The most exact is kept, and a second square is the GM's."""
        plan, earlier = self.plan, self.plan.going
        if going is None:
            return
        self._last_was_move = True
        if earlier and earlier.square and going.square and earlier.square != going.square:
            plan.doubtful = True
        elif (
            earlier
            and not earlier.whole
            and going.way == "to"
            and not (earlier.square or earlier.whom)
        ):
            earlier.square, earlier.whom = going.square, going.whom
            if going.whom:
                earlier.way = "back toward" if earlier.way == "back from" else "toward"
        elif earlier is None or _exactness(going) > _exactness(earlier):
            plan.going = going

    def _without_a_deed(self, clause: Clause, loose: Step, has_option: bool) -> None:
        """More targets for the last deed, colour, or something that only the GM can read."""
        plan = self.plan
        last = plan.steps[-1] if plan.steps else None
        unread = [t for t in clause.tokens if t.role in UNREAD and t.key not in ("hp", "other")]
        label = self.lexicon.parts.get(loose.square.lower())
        if label and label.role is Role.NAME and last and last.targets:  # "hit g1 and g2"
            pool = tuple(c for c in self.lexicon.living if c.name in label.names)
            loose.targets, loose.square = [Reference(pool)], ""
        going = plan.going
        if (
            loose.square
            and going
            and self._last_was_move
            and not (going.square or going.whom or going.whole)
        ):
            going.square, loose.square = loose.square, ""  # "**Move:** F7"
        plan.unresolved |= bool(loose.amount)
        if last and loose.amount:
            last.amount = loose.amount
        if unread and not has_option:
            self._unread(clause, loose)
        elif not loose.is_aimed:
            if loose.amount and not last and len(clause.content) <= 2 and not clause.has(Role.CHAT):
                plan.steps.append(loose)
        elif self._last_was_move and plan.going and plan.going.whom and clause.led_by(Role.AND):
            plan.going.whom += loose.targets
        elif (
            last
            and self._takes_targets(last)
            and not has_option
            and not (loose.square and last.is_aimed)
        ):
            last.targets += loose.targets
            last.square, last.strange = loose.square or last.square, False
        else:
            loose.verb = "attack" if has_option else ""
            plan.steps.append(loose)

    def _takes_targets(self, step: Step) -> bool:
        action = self.lexicon.action(step.actions[0]) if step.actions else None
        return (
            not action
            or action.aim is not Aim.SELF
            or bool(action.tags & {Tag.DASH, Tag.DISENGAGE})
        )

    def _unread(self, clause: Clause, loose: Step) -> None:
        words = [t for t in clause.content if t.role is not Role.SELF and not is_me(t, self.me)]
        first, second = words[0], words[1] if len(words) > 1 else None
        if loose.square and self.plan.steps and not self.plan.steps[-1].is_aimed:
            self.plan.steps[-1].square = loose.square
        elif loose.square:
            self.plan.steps.append(replace(loose, firm=False, targets=[]))
        if clause.has(Role.CHAT):
            return
        self.plan.attempted |= clause.subject in ("first", "third")
        commands = first.role is Role.WORD and not first.key.endswith(("ing", "ed", "s"))
        commands |= first.role is Role.CAST and not self.narrated
        has_object = second is not None and second.role in _OBJECTS and second.value != "my"
        absent = first.key == "the" and all(t.role in (Role.WORD, Role.NUMBER) for t in words[1:])
        foes = [t for t in loose.targets if t.named and any(c.side != self.me.side for c in t.pool)]
        acts = (
            first.role is not Role.COLOUR
            and not first.key.endswith("ing")
            and clause.has(Role.WORD)
        )
        if (absent or (commands and has_object)) and not self.narrated:
            self.plan.rest.append(clause.span)
        elif acts and (clause.subject or not self.narrated or clause.led_by(Role.AND, Role.THEN)):
            self.plan.strays += foes

    def _cost(self, step: Step) -> Cost | None:
        action = self.lexicon.action(step.actions[0]) if step.actions else None
        return (
            Cost.BONUS
            if step.slot
            else action.cost
            if action
            else Cost.ACTION
            if step.verb
            else None
        )

    def _tidy(self) -> None:
        plan = self.plan
        plan.steps = [s for s in plan.steps if not (s.actions and plan.denied >= set(s.actions))]
        plan.doubtful |= not plan.denied.isdisjoint(plan.using)  # "smite, but not the second time"
        plan.using = list(dict.fromkeys(plan.using))
        self._join_halves()
        self._set_strange_steps_aside()
        self._drop_lesser_steps()
        if not any(step.firm and not step.is_bare for step in plan.steps):
            plan.rest += self._gestures
        agreed = plan.hints[1:] and len({hint.actions for hint in plan.hints}) == 1
        if agreed and not (plan.steps or plan.rest):  # "beams of eldritch light"
            plan.steps.append(plan.hints[0])
        if self._priced and not (plan.using or self._has_a_price()):
            plan.doubtful = plan.attempted = True
        if plan.going and plan.going.way == "to" and not (plan.going.square or plan.going.whom):
            plan.going = None
        if self._readied and not plan.when:
            plan.when = _ANY_ENEMY
        if plan.when and not (plan.steps or plan.going or plan.rest):
            plan.steps.append(Step("attack"))
            plan.doubtful |= not self._readied or plan.unresolved
        plan.attempted |= bool(plan.rest)

    def _set_strange_steps_aside(self) -> None:
        plan = self.plan
        for step in [step for step in plan.steps if step.strange and self._needs_object(step)]:
            plan.steps.remove(step)
            plan.rest += [step.span] * (step.firm or not self.narrated)
            if is_hostile(self.lexicon, step) and step.verb != "throw":
                plan.hints.append(step)
                if step.firm and step.unknown and not (self.narrated or step.is_aimed):
                    plan.remarks.append(
                        f"I know of no creature called {quoted(step.unknown)} here."
                    )

    def _drop_lesser_steps(self) -> None:
        """Beside a real deed, a Wait, a mention of a weapon or "the silence" is none."""
        plan, steps = self.plan, self.plan.steps
        for step in [step for step in steps if self._cost(step) is Cost.REACTION and steps[1:]]:
            steps.remove(step)
            plan.reactions.append(_NEEDS_NO_ORDER.format(step.actions[0]))
        actions = [step for step in steps if step.actions and self._cost(step) is Cost.ACTION]
        if self.narrated and any(step.firm and not step.ordinary for step in actions):
            steps = [s for s in steps if not (s in actions and s.ordinary and self._is_a_spell(s))]
        if len(steps) > 1 or plan.when:
            steps = [step for step in steps if step.actions not in ((WAIT,), (DELAY,))]
        steps = [step for step in steps if step.firm or step.is_aimed] or steps
        if any(step.firm and self._cost(step) is Cost.ACTION for step in steps):
            steps = [step for step in steps if step.square or not step.is_bare]
        plan.steps = steps

    def _is_a_spell(self, step: Step) -> bool:
        action = self.lexicon.action(step.actions[0])
        return action is not None and action.source is Source.SPELL

    def _has_a_price(self) -> bool:
        actions = (self.lexicon.action(name) for step in self.plan.steps for name in step.actions)
        return any(action and (action.uses or action.source is Source.SPELL) for action in actions)

    def _needs_object(self, step: Step) -> bool:
        """An unknown word after "dodge" is colour, and after "search" it is what is searched."""
        action = self.lexicon.action(step.actions[0]) if step.actions else None
        if action is None or step.actions[0] in self.lexicon.items:
            return not step.actions
        if action.aim is Aim.SELF:
            return action.name == "Search" or (action.forms is not None and not self.plan.using)
        aimless = action.name == "Door" or geometry.is_burst(action)
        return not aimless and not (self.narrated and action.source is Source.SPELL)

    def _join_halves(self) -> None:
        """One deed may be told in several clauses: "draws her bow, aims at the orc and fires"."""
        kept: list[Step] = []
        for step in self.plan.steps:
            earlier = next((s for s in reversed(kept) if self._are_halves(s, step)), None)
            surged = any(s.actions and s.actions[0] in self.lexicon.surges for s in kept[-1:])
            if earlier is None or surged:
                kept.append(step)
                continue
            if earlier.targets and step.targets and not self._same_targets(earlier, step):
                if not self._shares_out(earlier):
                    step.actions = step.actions or earlier.actions * (step.verb == "attack")
                    step.verb = earlier.verb if step.verb == "attack" else step.verb or ""
                    kept.append(step)
                    continue
                earlier.targets += step.targets
            earlier.strange = not (earlier.is_aimed or step.is_aimed) and (
                earlier.strange or step.strange
            )
            earlier.actions = earlier.actions or step.actions
            earlier.targets, earlier.square = (
                earlier.targets or step.targets,
                earlier.square or step.square,
            )
            earlier.amount, earlier.firm = earlier.amount or step.amount, earlier.firm or step.firm
            earlier.verb = (
                earlier.verb if step.verb in ("", "attack", "cut") and earlier.verb else step.verb
            )
        self.plan.steps = kept

    def _shares_out(self, step: Step) -> bool:
        action = self.lexicon.action(step.actions[0]) if step.actions else None
        return bool(action and not action.is_strike and (action.targets > 1 or action.area))

    def _same_targets(self, first: Step, second: Step) -> bool:
        ids = [
            [
                c.id
                for each in step.targets
                for c in each.fitting(self.me, None)
                if c.id != self.me.id
            ]
            for step in (first, second)
        ]
        return ids[0] == ids[1]

    def _are_halves(self, first: Step, second: Step) -> bool:
        if (second.slot and second.slot != first.slot) or (
            any(s.strange and s.firm for s in (first, second)) and not self.narrated
        ):
            return False
        if first.actions and second.actions:
            return first.actions == second.actions and first.slot == second.slot
        named = first if first.actions else second
        action = self.lexicon.action(named.actions[0]) if named.actions else None
        verbs = {step.verb for step in (first, second) if not step.actions} - {""}
        walks = any(s.is_bare and s.square and not s.firm for s in (first, second))
        placed = action is not None and (action.area or action.aim is Aim.SQUARE)
        if walks and (first.targets or second.targets) and not placed:
            return False  # "shimmy to B5 and shoot the hag"
        if action is None:
            return not named.actions and len({verb in BLOWS for verb in verbs}) < 2
        if not verbs:
            return action.aim is not Aim.SELF
        if verbs.isdisjoint(BLOWS):
            heals = any(p.healing for p in action.payloads) or action.source is not Source.SPELL
            return action.aim is not Aim.ENEMY and heals and action.source is not Source.BASIC
        unnamed = second if first.actions else first
        plain = action.cost is Cost.ACTION and Tag.STRIKE not in action.tags and not first.slot
        return action.aim is Aim.ENEMY and (plain or not (unnamed.firm or unnamed.is_aimed))


def _fetching(clause: Clause, following: Clause) -> Clause:
    """To dig out a potion is no stunt, if it is then drunk or given."""
    used = any(t.role is Role.VERB and t.value in ("handle", "feed") for t in following.tokens)
    if not (used and clause.has(Role.ACTION)) or clause.mood is not Mood.MEANT:
        return clause
    tokens = [
        replace(t, role=Role.CAST) if t.role is Role.STUNT and t.key.startswith(_FETCHING) else t
        for t in clause.tokens
    ]
    return replace(clause, tokens=tokens)


def _is_a_mere_moment(waited_for: list[Token], narrated: bool) -> bool:
    """To wait for "an opening" or, in a story, for "the wind to drop", is to wait for no one."""
    if narrated:
        return not any(token.reference for token in waited_for)
    return len(waited_for) <= 3 and all(
        t.role in (Role.DET, Role.FILLER, *UNREAD) for t in waited_for
    )


def _hull(first: tuple[int, int], second: tuple[int, int]) -> tuple[int, int]:
    return min(first[0], second[0]), max(first[1], second[1])


def _exactness(going: Going) -> int:
    if going.square:
        return 4
    if going.whole:
        return 0 if going.way == "stand" else 3
    return 1 + bool(going.whom or going.way != "to")
