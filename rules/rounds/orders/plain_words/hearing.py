"""What one message comes to: an order, a choice of orders, an answer, or nothing."""

import re
from dataclasses import replace
from itertools import zip_longest

from rules.mechanics.scene import Scene
from rules.model import Actor, Creature, Draft, evolve
from rules.names import fold
from rules.rounds.orders.plain_words import amending, answering, vocabulary
from rules.rounds.orders.plain_words.amending import Bearing
from rules.rounds.orders.plain_words.choosing import Chooser
from rules.rounds.orders.plain_words.clauses import Clause, Mood, clauses_of, is_narrated
from rules.rounds.orders.plain_words.doubting import (
    guesses,
    is_chatter,
    is_definite,
    is_thin,
    rivals,
)
from rules.rounds.orders.plain_words.drafting import Candidate, candidates
from rules.rounds.orders.plain_words.flavour import flavour_of
from rules.rounds.orders.plain_words.heard import Gist, Heard, Part, Reading
from rules.rounds.orders.plain_words.lexicon import Lexicon
from rules.rounds.orders.plain_words.parsing import parse
from rules.rounds.orders.plain_words.plans import Plan
from rules.rounds.orders.plain_words.referring import join_references
from rules.rounds.orders.plain_words.tokenising import tokenise
from rules.rounds.orders.plain_words.tokens import HEADS, UNREAD, Role, Token
from rules.rounds.orders.plain_words.voices import set_apart
from rules.rounds.orders.plain_words.weighing import Weighed, weigh

_MOST_GUESSES = 3  # and two more buttons are for the GM
_REQUEST = re.compile(
    r"(?i)\W*(?:can|could|may) (?:you|I|we)"
    r"(?= get an? | .*\b(?:change|switch|make|add|also|instead|please|pls|just)\b)"
)
_WITHDRAWAL = re.compile(
    "(?:cancel|delete|remove|scrap|scratch|withdraw|clear|undo|erase|forget|retract|takeback|ignore"
    "|wipe|nix|rescind|disregard|nevermind|dontdo)+(?:my|the|that|this|all|last|previous|current)*"
    "(?:orders?|action|turn|that|it|everything|declaration|one|message)(?:fornow)?"
)
_ONCE = re.compile(r"(?i)\b(?:once|single|(?<!the )one(?! (?:who|that|in|with|next)))\b")
_MOST_ASIDES = 4
_ONLY_TALK = vocabulary.phrases("help, ready, nothing, hm")
_HESITATION = vocabulary.phrases(
    "wait, wait what, wait a sec, wait a second, wait a minute, wait wait",
    "no wait, wait no, oh wait, hold, stay",
)


def _whole_message(words: str) -> Gist | None:
    keys = [fold(word) for word in words.split()]
    for trimmed in (keys, [key for key in keys if key not in vocabulary.POLITE and key.isalnum()]):
        if "".join(trimmed) in vocabulary.REPEAT:
            return Gist.REPEAT
        if "".join(trimmed) in vocabulary.WITHDRAW:
            return Gist.WITHDRAW
        if _WITHDRAWAL.fullmatch("".join(trimmed)):
            return Gist.WITHDRAW
    return None


def hear(scene: Scene, actor: Actor, creatures: list[Creature], part: Part) -> Heard:
    """The words are read for the first of the creatures."""
    if gist := _whole_message(part.predicate):
        return Heard(gist)
    mixed = len({creature.sheet.name for creature in creatures}) > 1
    return _Listener(Lexicon(scene, actor, creatures[0], mixed), part, len(creatures) > 1).hear()


class _Listener:
    def __init__(self, lexicon: Lexicon, part: Part, for_group: bool) -> None:
        self.lexicon, self.part, self.for_group = lexicon, part, for_group
        self.me = lexicon.creature
        self.rivals: list[Plan] = []
        words = part.words
        if request := _REQUEST.match(words):  # "can you change that to the ogre?" is no question
            words = words[request.end() :].replace("?", ".").rjust(len(words))
        self.voices = set_apart(words, lexicon.is_name)
        order = self.me.order
        is_free_text = order is not None and order.draft == Draft(note=order.draft.note)
        self.standing = None if is_free_text else order

    def hear(self) -> Heard:
        whole, voices = fold(self.part.words), self.voices
        if whole in _ONLY_TALK or (whole in _HESITATION and self.standing):
            return Heard(Gist.CHATTER)
        text = voices.with_asides(list(filter(self._is_an_order, voices.asides[:_MOST_ASIDES])))
        clauses = self._clauses(text)
        narrated = is_narrated(clauses)
        flavour = flavour_of(voices, clauses, narrated)
        plan = self._plan(text, clauses, narrated)
        if plan.rest and not narrated:  # what the GM is to rule on is not told as done
            flavour = flavour_of(voices, [], narrated)
        if not is_definite(plan) and voices.asides:  # the order may be in them after all
            fuller = voices.with_asides(voices.asides)
            more = self._clauses(fuller)
            if is_definite(other := self._plan(fuller, more, narrated)):
                text, clauses, plan = fuller, more, other
        plan.mentions[:0] = [(-1, t.reference) for t in self._spoken() if t.reference]
        if any(clause.mood is Mood.QUESTION for clause in clauses) and not is_definite(plan):
            return self._question(text, clauses)
        if plan.reactions and not (plan.says_something or plan.rest):
            return Heard(Gist.ANSWER, text=plan.reactions[0])
        plan.doubtful |= is_thin(self.lexicon, plan, clauses, amends=self.standing is not None)
        heard = self._order(text, self._amended(plan, clauses), clauses, flavour)
        heard.remarks = list(dict.fromkeys((*plan.reactions, *plan.remarks)))
        return heard

    def _tokens(self, text: str) -> list[Token]:
        return join_references(self.lexicon, tokenise(self.lexicon, text))

    def _clauses(self, text: str) -> list[Clause]:
        start, end = self.part.subject
        tokens = self._tokens(text[:start] + " " * (end - start) + text[end:])
        if end:
            at = sum(token.end <= start for token in tokens)
            told = any(
                token.ending or token.key.endswith(("s", "ed")) for token in tokens[at : at + 1]
            )
            tokens.insert(
                at, Token(Role.SELF, "", start, end, "third" if told or self.for_group else "first")
            )
        return clauses_of(tokens, self.me)

    def _spoken(self) -> list[Token]:
        """One who is called by name may be the "him" of what follows."""
        said = (self.voices.message[start:end] for start, end in self.voices.speech)
        return [t for t in self._tokens(" . ".join(said)) if t.reference and t.reference.named]

    def _is_an_order(self, span: tuple[int, int]) -> bool:
        """An aside that is nothing but the game's words: "(level 2)", "(no smite)"."""
        words = self.voices.message[slice(*span)]
        tokens = self._tokens(self.voices.with_asides([span])[: span[1]])
        tokens = [token for token in tokens if token.start >= span[0]]
        chatty = (*UNREAD, Role.CHAT, Role.BE, Role.MUSING, Role.MODIFIER)
        return not re.search(r"\?|would|could", words) and not any(
            token.role in chatty for token in tokens
        )

    def _plan(self, text: str, clauses: list[Clause], narrated: bool) -> Plan:
        """Each correction in the message is laid over what came before it."""
        thoughts: list[list[Clause]] = [[]]
        for clause in clauses:
            if clause.led_by(Role.FIX) and thoughts[-1]:
                thoughts.append([])
            thoughts[-1].append(clause)
        plan, *changes = (parse(self.lexicon, text, each, narrated) for each in thoughts)
        for change in changes:
            hesitates = [step.actions for step in plan.steps] == [("Wait",)]
            if not plan.says_something or (hesitates and change.says_something):
                change.attempted |= plan.attempted
                plan = change
            elif change.says_something or change.denied or change.rest:
                plan = amending.amend(self.lexicon, plan, change)
        plan.only_once = bool(_ONCE.search(text))
        plan.refers_back = any(clause.has(Role.PRONOUN) for clause in clauses)
        return plan

    def _amended(self, plan: Plan, clauses: list[Clause]) -> Plan:
        """With the standing order under it, if it is a change to that."""
        if self.standing is None or not (plan.says_something or plan.denied):
            return plan
        standing = amending.plan_of(self.lexicon, self.standing)
        ways = amending.bearings(self.lexicon, standing, plan, clauses)
        first, *self.rivals = (
            amending.amend(self.lexicon, standing, replace(plan, adds=way is Bearing.ADDS))
            if way is not Bearing.REPLACES
            else plan
            for way in ways
        )
        return first

    def _question(self, text: str, clauses: list[Clause]) -> Heard:
        tokens = [t for clause in clauses if clause.mood is Mood.QUESTION for t in clause.tokens]
        said = answering.answer(self.lexicon, text[tokens[0].start : tokens[-1].end], tokens)
        asked = [
            replace(c, mood=Mood.MEANT)
            for c in clauses
            if c.mood is Mood.QUESTION and c.has(*HEADS)
        ]
        wished = tokens[0].key in ("can", "could", "may") or tokens[0].role in (*HEADS, Role.SELF)
        plan = parse(self.lexicon, text, asked * wished, narrated=False)
        plan.doubtful, plan.rest = True, []
        readings = self._weigh(plan, "", "").readings if is_definite(plan) else []
        return Heard(Gist.ANSWER if said else Gist.CHATTER, readings, said)

    def _drafts(self, plan: Plan, note: str, flavour: str) -> list[Candidate]:
        found = candidates(self.lexicon, plan, note, self.for_group)
        return [
            c._replace(draft=evolve(c.draft, flavour=flavour or c.draft.flavour)) for c in found
        ]

    def _weigh(self, plan: Plan, note: str, flavour: str) -> Weighed:
        return weigh(self.lexicon, self._drafts(plan, note, flavour))

    def _order(self, text: str, plan: Plan, clauses: list[Clause], flavour: str) -> Heard:
        self._leave_to_the_gm(plan)
        note = "; ".join(" ".join(text[slice(*span)].split()) for span in sorted(set(plan.rest)))
        weighed = self._weigh(plan, note, flavour) if plan.says_something else Weighed([])
        if weighed.refusal and not plan.doubtful:
            first = self._drafts(plan, note, flavour)[0]
            if self.for_group and not first.guessed:  # others of them may be able to
                return Heard(Gist.ORDER, [Reading(first.draft, "")])
            if halves := self._each_alone(plan, note, flavour):
                return Heard(Gist.CHOICE, halves, str(weighed.refusal))
            raise weighed.refusal
        others = self.rivals + rivals(self.lexicon, plan, clauses) if weighed.sure else []
        found = [
            each for rival in others for each in self._weigh(rival, note, flavour).readings[:1]
        ]
        if found and found != weighed.readings:
            return Heard(Gist.CHOICE, list({r.words: r for r in found + weighed.readings}.values()))
        if weighed.sure:
            return Heard(Gist.ORDER, weighed.readings)
        if weighed.readings and not plan.doubtful:
            return Heard(Gist.CHOICE, weighed.readings, weighed.harm)
        weighed = Weighed([]) if weighed.harm else weighed  # no guess is at a friend's expense
        if is_chatter(plan, clauses):
            hinted = self.me.order is None and any(clause.has(*HEADS) for clause in clauses)
            guessed = self._guesses(plan, clauses, flavour)[:_MOST_GUESSES] if hinted else []
            return Heard(
                Gist.CHATTER, weighed.readings or guessed or self._said_with_order(flavour)
            )
        return Heard(Gist.UNREAD, weighed.readings or self._guesses(plan, clauses, flavour))

    def _leave_to_the_gm(self, plan: Plan) -> None:
        """A deed that the creature has no means for, beside others that it has."""
        chooser = Chooser(self.lexicon, plan, self.for_group)
        idle = [step for step in plan.steps if not step.actions and not chooser.choices(step)]
        if len(idle) < len(plan.steps):
            plan.steps = [step for step in plan.steps if step not in idle]
            plan.rest += [step.span for step in idle if step.firm]

    def _each_alone(self, plan: Plan, note: str, flavour: str) -> list[Reading]:
        """Of deeds that cannot all be done, the orders that leave one out."""
        fewer = (
            replace(plan, steps=[step for step in plan.steps if step is not dropped])
            for dropped in reversed(plan.steps[:4] if len(plan.steps) > 1 else [])
        )
        return [
            reading for each in fewer for reading in self._weigh(each, note, flavour).readings[:1]
        ]

    def _said_with_order(self, flavour: str) -> list[Reading]:
        if self.standing is None or not self.voices.speech:
            return []
        return [Reading(evolve(self.standing.draft, flavour=flavour), "Say this as I act")]

    def _guesses(self, plan: Plan, clauses: list[Clause], flavour: str) -> list[Reading]:
        found = [
            self._weigh(guess, "", flavour).readings
            for guess in guesses(self.lexicon, plan, clauses)
        ]
        ranked = (each for place in zip_longest(*found) for each in place if each)
        return list({reading.words: reading for reading in ranked}.values())[
            : _MOST_GUESSES if self.me.order else None
        ]
