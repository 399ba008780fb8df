"""Whether enough of a message was read to act on, and what else it might have meant."""

from dataclasses import replace
from typing import Any

from rules.mechanics import geometry
from rules.model import Cost, Creature, Source
from rules.rounds.orders.plain_words.clauses import Clause, Mood, is_narrated
from rules.rounds.orders.plain_words.lexicon import Lexicon
from rules.rounds.orders.plain_words.parsing import is_hostile
from rules.rounds.orders.plain_words.plans import BLOWS, Plan, Step
from rules.rounds.orders.plain_words.tokens import HEADS, UNREAD, Role
from rules.rounds.orders.plain_words.vocabulary import ELEMENTS, POLITE, phrases

_HEDGES = ("should", "could", "might", "can")


def is_definite(plan: Plan) -> bool:
    return plan.going is not None or any(step.firm and not step.is_bare for step in plan.steps)


def is_thin(lexicon: Lexicon, plan: Plan, clauses: list[Clause], amends: bool) -> bool:
    """Whether too little was read, beside what was not. It takes more to change an order."""
    steps, me = plan.steps, lexicon.creature
    placed = any(step.is_aimed for step in steps) or bool(plan.going and plan.going.square)
    named = any(step.firm and step.actions and lexicon.action(step.actions[0]) for step in steps)
    hedged = any(c.subject == "first" and t.key in _HEDGES for c in clauses for t in c.tokens[:3])
    aside = any(c.has(Role.CHAT) and c.has(*HEADS) for c in clauses) and not is_definite(plan)
    meant = (
        named or placed or (any(step.firm for step in steps) and plan.refers_back and plan.mentions)
    )
    oath = any(s.ordinary for s in steps) and any(  # "god help us"
        c.tokens[0].role in UNREAD and c.has(Role.ACTION) and not c.subject for c in clauses
    )
    hedged |= oath and not is_narrated(clauses)
    if (plan.rest and not meant) or (hedged and amends) or (aside and not plan.using):
        return True
    if steps and all(step.is_bare for step in steps):
        friendly = any(
            c.side == me.side for s in steps for t in s.targets if t.named for c in t.pool
        )
        aimless = friendly or not placed
        return (aimless and not amends) or _has_talk(clauses) or _has_unread(clauses)
    if steps and not plan.when and not any(step.firm or step.is_aimed for step in steps):
        return not any(c.side != me.side for _, each in plan.mentions for c in each.pool)
    if (
        not amends
        or placed
        or any(c.subject in ("first", "third") and c.has(*HEADS) for c in clauses)
    ):
        return False
    others = any(c.id != me.id for _, each in plan.mentions for c in each.pool)
    loose = any(c.has(Role.WORD) for c in clauses if c.has(*HEADS) or not (steps or plan.fields))
    return not (plan.adds or others) and (loose or _has_talk(clauses))


def is_chatter(plan: Plan, clauses: list[Clause]) -> bool:
    if plan.attempted:
        return False
    idle = (c.mood is Mood.IDLE or c.has(Role.CHAT) or c.led_by(Role.FIX) for c in clauses)
    return any(idle) or not any(clause.content for clause in clauses)


def rivals(lexicon: Lexicon, plan: Plan, clauses: list[Clause]) -> list[Plan]:
    """Plans that account for what this one leaves out. While one can be done, it is not sure.

    A weapon that is only guessed from a verb gives way to any spell that was named.
    """
    narrated = is_narrated(clauses)
    used = {name for step in plan.steps for name in step.actions} | plan.denied
    hints = (hint for hint in plan.hints if hint.actions and not hint.strange)
    unused = [hint for hint in hints if used.isdisjoint(hint.actions)][:2]
    blow = next((s for s in plan.steps if not s.actions and s.verb in BLOWS), None)

    def instead(**changes: Any) -> Plan:
        return replace(plan, steps=[replace(s, **changes) if s is blow else s for s in plan.steps])

    found = [instead(actions=h.actions) for h in unused if blow and _could_be_the_blow(lexicon, h)]
    alone = blow and (blow.is_aimed or len(plan.steps) == 1)
    if blow and alone and narrated and blow.verb != "blast" and _is_out_of_character(lexicon, blow):
        found.append(instead(verb="blast"))
    more = [hint for hint in unused if hint.firm and not (narrated and hint.ordinary)]
    found += [replace(plan, steps=[*plan.steps, hint]) for hint in more]
    if narrated and not any(
        c.has(Role.NUMBER, Role.ORDINAL) or c.led_by(Role.THEN) for c in clauses
    ):
        found += _with_one_blow(lexicon, plan)
    return found + _with_strays(lexicon, plan) + _with_a_level(lexicon, plan)


def _with_a_level(lexicon: Lexicon, plan: Plan) -> list[Plan]:
    """A number beside a spell that takes none may be its level."""
    for step in plan.steps:
        action = lexicon.action(step.actions[0]) if step.actions else None
        if action and 0 < action.level < step.amount and "level" not in plan.fields:
            return [replace(plan, fields=plan.fields | {"level": step.amount})]
    return []


def _with_one_blow(lexicon: Lexicon, plan: Plan) -> list[Plan]:
    """Of two blows in a story that counts none, the first may be one that is never struck."""
    blows = [step for step in plan.steps if step.verb in BLOWS and step.targets and not step.slot]
    plain = [step for step in blows if not lexicon.is_quick(step.actions)]
    return [replace(plan, steps=[s for s in plan.steps if s is not plain[0]])] if plain[1:] else []


def _with_strays(lexicon: Lexicon, plan: Plan) -> list[Plan]:
    """An enemy to whom something unread is done may be a target, a second one or a fallback."""
    aimed = [
        *(t for step in plan.steps for t in step.targets),
        *(plan.going.whom if plan.going else ()),
    ]
    taken = {c.id for each in aimed for c in each.pool}
    strays = [each for each in plan.strays if taken.isdisjoint(c.id for c in each.pool)][:1]
    blow = next((step for step in plan.steps if is_hostile(lexicon, step)), None)
    if not strays or (blow and not blow.targets):
        return []
    if blow is None:
        return [replace(plan, steps=[*plan.steps, Step("attack", targets=strays)])]
    both = [replace(s, targets=s.targets + strays) if s is blow else s for s in plan.steps]
    return [replace(plan, fallback=[*plan.fallback, *strays]), replace(plan, steps=both)]


def _could_be_the_blow(lexicon: Lexicon, hint: Step) -> bool:
    action = lexicon.action(hint.actions[0])
    return is_hostile(lexicon, hint) and bool(action and (hint.firm or action.cost is Cost.ACTION))


def _is_out_of_character(lexicon: Lexicon, blow: Step) -> bool:
    """A caster who "lashes out" across the room is more likely casting than walking over."""
    me = lexicon.creature
    foes = [c for each in blow.targets for c in each.fitting(me, True)]
    afar = all(geometry.distance(lexicon.scene, me, c) > geometry.ENGAGED for c in foes)
    return blow.by_a_thing or (_is_a_caster(me) and afar and blow.verb != "shoot")


def _is_a_caster(me: Creature) -> bool:
    return bool(me.sheet.spellcasting) and me.sheet.attacks == 1 and me.character is not None


def guesses(lexicon: Lexicon, plan: Plan, clauses: list[Clause]) -> list[Plan]:
    """What was half read, and then: an unknown verb with an enemy for its object is an attack."""
    me = lexicon.creature
    foes = [each for _, each in plan.mentions if each.pool and each.pool[0].side != me.side]
    foes = [each for each in foes if each.named][-1:]
    steps = [Step(hint.verb, hint.actions, strange=hint.strange) for hint in plan.hints[:2]]
    steps += [Step(actions=(name,)) for name in _described(lexicon, clauses)[:2] if foes]
    verbs = ("blast", "attack") if _is_a_caster(me) else ("attack",)
    steps += [Step(verb, targets=foes) for verb in verbs if foes]
    friends = [each for _, each in plan.mentions if {c.side for c in each.pool} == {me.side}]
    friends = [each for each in friends if me not in each.pool]
    steps += [Step("heal", targets=friends[-1:])] if friends and not foes else []
    return [Plan([step], mentions=plan.mentions, using=plan.using, doubtful=True) for step in steps]


def _described(lexicon: Lexicon, clauses: list[Clause]) -> list[str]:
    """The spells whose damage the words paint: "a lance of ice"."""
    keys = {token.key for clause in clauses for token in clause.tokens}
    kinds = {kind for kind, words in ELEMENTS.items() if keys & phrases(words)}
    spells = filter(None, map(lexicon.action, lexicon.doings if kinds else ()))
    fitting = [
        spell
        for spell in spells
        if spell.source is Source.SPELL
        and any(damage.type in kinds for payload in spell.payloads for damage in payload.damage)
    ]
    return [spell.called for spell in sorted(fitting, key=lambda spell: spell.level)]


def _has_talk(clauses: list[Clause]) -> bool:
    said = (token for clause in clauses for token in clause.tokens if token.role is Role.CHAT)
    return any(t.key not in POLITE for t in said) or any(c.mood is Mood.IDLE for c in clauses)


def _has_unread(clauses: list[Clause]) -> bool:
    return any(clause.has(*UNREAD) for clause in clauses if clause.mood is Mood.MEANT)
