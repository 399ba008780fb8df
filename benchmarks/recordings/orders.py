"""What the creatures of a recorded fight are told to do, and how the GM meddles."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.recordings.bout import Bout
from benchmarks.recordings.luck import Luck
from benchmarks.recordings.names import NAMES
from rules.model import Creature, Draft
from rules.model import commands as c
from rules.views.types import ActionView, PanelView

WIDTH, HEIGHT = 12, 10
_ANYONES_OPTIONS = {"at once", "only", "nonlethal", "advantage", "disadvantage"}
_MOVES = (
    "toward {who}",
    "away from {who}",
    "back from {who}",
    "{square}",
    "stand",
    "stay",
    "scatter",
    "take cover",
)
_TRIGGERS = ("comes within reach", "anyone attacks", "anyone casts", "a friend is hurt")


def square(luck: Luck) -> str:
    return f"{chr(ord('A') + luck.number('x') % WIDTH)}{1 + luck.number('y') % HEIGHT}"


def options(action: ActionView) -> list[str]:
    return sorted({word.lower() for word in action.using} - _ANYONES_OPTIONS)


def own_actions(panel: PanelView) -> list[ActionView]:
    """Without those that anyone always has."""
    own = (a for a in panel.actions if a.source != "basic" or a.name in NAMES["ways_out"])
    return sorted(own, key=lambda action: (action.name, action.cost))


def drafts(bout: Bout, me: Creature, action: ActionView, base: Draft) -> Iterator[Draft]:
    """Ways to order the action, from the likeliest targets to the least likely."""
    for target in _targets(bout, me, action):
        if action.cost == "action":
            yield replace(base, action=action.name, target=target)
            continue
        aimed = f"{action.name} on {target}" if target and "," not in target else action.name
        if foes := _sides(bout, me)[1]:  # many of these must follow an attack
            attack = replace(base, action="attack", target=foes[0])
            if action.cost == "bonus action" and action.source == "weapon":
                yield replace(attack, action=action.name, bonus=action.name)
            yield _adding(attack, action, aimed)
        yield _adding(replace(base, target=target), action, action.name)


def _adding(draft: Draft, action: ActionView, words: str) -> Draft:
    if action.cost == "bonus action":
        return replace(draft, bonus=words)
    if action.cost == "legendary action":
        return replace(draft, legendary=words)
    return replace(draft, action=", ".join(filter(None, (words, draft.action))))


def _sides(bout: Bout, me: Creature) -> tuple[list[str], list[str]]:
    others = [each for each in bout.standing() if each.id != me.id]
    friends = [each.name for each in others if each.side == me.side]
    return friends, [each.name for each in others if each.side != me.side]


def _targets(bout: Bout, me: Creature, action: ActionView) -> list[str]:
    friends, foes = _sides(bout, me)
    fallen = [each.name for each in bout.present() if each.hp <= 0]
    luck = bout.luck.of(me.name, bout.fight.round, action.name)
    squares = [square(luck.of(n)) for n in range(2)] if bout.fight.grid else []
    if action.name in NAMES["for_friends_nearby"]:
        return [*friends, ""]
    if action.aim == "self":
        return [""]
    if action.aim == "square":
        return ["D6", *squares, ""] if squares else ["", *foes[:1]]
    likely = [*friends, me.name] if action.aim == "ally" else foes
    several = [", ".join(likely[: action.most_targets])] if action.most_targets > 1 else []
    if action.name in NAMES["for_the_fallen"]:
        return [*fallen, *likely]
    return [*several, *likely[:3], *fallen[:1], "", *squares[:1]]


def use(bout: Bout, me: Creature, action: ActionView, using: str = "", level: int = 0) -> bool:
    base = Draft(using=using, level=level or None)
    return bout.declare(me.name, *drafts(bout, me, action, base))


def attack(bout: Bout, me: Creature, target: str) -> None:
    """In melee or at range, and now and then on the move."""
    luck = bout.luck.of(me.name, bout.fight.round)
    moves = _MOVES[1 : 4 if bout.fight.grid else 3]
    move = luck.maybe("move", 0.3, moves).format(who=target, square=square(luck))
    if me.effect("prone") and luck.chance("stand", 0.7):
        move = "stand"
    shoots = any(action.range and action.source == "weapon" for action in me.sheet.actions)
    how = "ranged" if shoots and luck.chance("shoots", 0.3) else "melee"
    wanted = Draft(how, target, move=move)
    if not bout.declare(me.name, wanted, Draft("attack", "any"), Draft("dodge")):
        bout.declare(me.name, Draft(move="stand"))


def at_random(bout: Bout, me: Creature) -> None:
    luck, panel = bout.luck.of(me.name, bout.fight.round), bout.panel(me.name)
    friends, foes = _sides(bout, me)
    if not foes:
        return
    own = {(action.name, str(action.cost)): action for action in own_actions(panel)}
    main = {name: action for (name, cost), action in own.items() if cost == "action"}
    weapons = [name for name, action in main.items() if action.source == "weapon"]
    name = luck.maybe("basic", 0.15, NAMES["basic_actions"])
    name = name or luck.maybe("weapon", 0.35, weapons) or luck.maybe("action", 1, main)
    action, foe = main.get(name), luck.pick("foe", foes)
    helps = name in ("Help", "Stabilize", "Healer's Kit") or (action and action.aim == "ally")
    everyone = [each.name for each in bout.present() if each.side == me.side]
    target = luck.pick("friend", everyone) if helps else foe
    if action and action.aim == "square":
        target = square(luck.of("aim"))
    plain = Draft(name, target, using=luck.maybe("using", 0.6, options(action) if action else ()))
    full = replace(
        plain,
        bonus=luck.maybe("bonus", 0.5, (n for n, cost in own if cost == "bonus action")),
        legendary=luck.maybe("legend", 0.8, (n for n, cost in own if cost == "legendary action")),
        move=luck.maybe("move", 0.35, _MOVES if bout.fight.grid else _MOVES[:3]).format(
            who=luck.pick("from", friends + foes), square=square(luck)
        ),
        fallback=luck.maybe("fallback", 0.4, ("any", "dash", "any, dodge")),
        when=luck.maybe("when", 0.05, _TRIGGERS),
        level=luck.pick("level", action.levels) if action and action.levels else None,
        parry=int(name in weapons and luck.chance("parry", 0.1)),
        vital=name in weapons and luck.chance("vital", 0.1),
    )
    if not bout.declare(me.name, full, plain):
        bout.do(c.FillIn(me.name))


def prod(bout: Bout, name: str) -> None:
    """A save, a check and some damage, for whatever bears on those."""
    luck = bout.luck.of("prod", name, bout.fight.round)
    bout.do(c.Roll("save", luck.pick("save", NAMES["abilities"]), 14, who=name))
    bout.do(c.Roll("check", luck.pick("check", NAMES["checks"]), 14, who=name))
    bout.do(c.ChangeHp(name, "-2d6", luck.pick("type", NAMES["damage_types"])))


def meddle(bout: Bout) -> None:
    luck = bout.luck.of("meddle", bout.fight.round)
    who = luck.pick("who", [each.name for each in bout.present()])
    condition = luck.pick("condition", NAMES["conditions"])
    commands = {
        "wound": c.ChangeHp(who, "=1"),
        "heal": c.ChangeHp(who, "+3d8"),
        "afflict": c.ChangeCondition(who, condition, rounds=2),
        "afflict for good": c.ChangeCondition(who, condition),
        "drop": c.Fall(who, 30),
        "surprise": c.Surprise(who, "unwary"),
    }
    bout.do(commands[luck.pick("how", commands)])
    prod(bout, who)
