"""A character's sheet, and the replies that tell of a change to one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

import discord

from bot.importers.characters import Arrival
from bot.services import Character
from bot.ui import inventories, statistics
from bot.ui.homebrew_packs import left_to_gm
from bot.ui.imports import account
from bot.ui.messages import Message
from bot.ui.stat_blocks import senses_line, speeds_line
from bot.ui.statistics import labelled
from bot.ui.text import bold, escape, mention
from rules import characters, engine, views
from rules.characters import species
from rules.model import (
    HIT_DICE,
    SECONDS_PER_ROUND,
    SKILLS,
    Ability,
    Action,
    Actor,
    Casting,
    Cost,
    HouseRules,
    Recharge,
    Resource,
    Sheet,
    Source,
    Spellcasting,
)
from rules.model.commands import Join
from rules.names import listed
from rules.packs import Ruleset
from rules.packs.own import entries_in
from rules.views import counters_of
from rules.views.types import CreatureView

_COLOUR = discord.Colour.teal()
_MOST_LEFT_OUT = 40  # under one heading
_RECHARGES = {Recharge.ROUND: "each round", Recharge.NEVER: "no recharge"}


def whole(character: Character, rules: HouseRules) -> list[Message]:
    sections = ("\n".join(filter(None, section)) for section in _sections(character, rules))
    text = "\n\n".join(filter(None, sections))
    return statistics.card(character.name, text.split("\n"), _COLOUR)


def created(character: Character, rules: HouseRules) -> list[Message]:
    ready = (
        f"{bold(character.name)} is ready. Enter a fight with `/join`, or adjust the sheet with "
        "`/character edit`."
    )
    text = "\n".join([ready, *_unchecked(None, character, rules)])
    return _introduced(text, whole(character, rules))


def _unchecked(before: Character | None, after: Character, rules: HouseRules) -> list[str]:
    notes = characters.left_to_player(before.build if before else None, after.build, rules)
    return [f"❗ {escape(note)}" for note in notes]


def imported(
    character: Character, rules: HouseRules, arrival: Arrival, before: Character | None
) -> list[Message]:
    verb, kept = ("is updated", _since(before, character)) if before else ("is here", "")
    sheet = _introduced(
        f"{bold(character.name)} {verb}, from {arrival.source}.{kept}", whole(character, rules)
    )
    return [*sheet, *account(arrival)]


def _since(before: Character, after: Character) -> str:
    was, now = before.sheet.level, after.sheet.level
    level = f" Level {was} is now {now}." * (now > was)
    if now < was:
        level = f" ❗ The file is of level {now}, and the sheet was of level {was}."
    if after.xp != before.xp:
        return f"{level} XP rises to match, and wounds are as they were."
    return f"{level} XP and wounds are as they were."


def losses(before: Character, after: Character, rules: HouseRules) -> str:
    """What importing again took off the sheet, if anything. The old sheet goes with it."""
    if not (gone := _gone(before, after, rules.ruleset)):
        return ""
    return (
        f"{labelled('No longer on the sheet:', listed(gone, most=_MOST_LEFT_OUT))}\n"
        "Add back what you need, or import this file to have the sheet as it was."
    )


def amended(before: Character, after: Character, rules: HouseRules) -> str:
    changes = _changes(before, after, rules)
    if not changes:
        return f"{bold(after.name)}'s sheet already reads that way."
    notes = _unchecked(before, after, rules)
    return "\n".join([f"{bold(after.name)}'s sheet is updated.", *changes, *notes])


def levelled(before: Character, after: Character, rules: HouseRules) -> str:
    needed = characters.next_level_xp(after.build)
    return "\n".join(
        [
            f"⭐ {bold(after.name)} reaches level {after.sheet.level}: "
            f"{escape(characters.class_line(after.build))}, with {after.sheet.max_hp} maximum HP.",
            *map(escape, characters.level_news(before.build, after.build, rules)),
            *_unchecked(before, after, rules),
            *["There is XP for another level."] * (needed is not None and after.xp >= needed),
        ]
    )


def roster(own: Sequence[Character]) -> str:
    if not own:
        return "You have no character here yet. Make one with `/character create`."
    return "\n".join(
        f"{'▶️' if character.active else '▫️'} {bold(character.name)} · "
        f"{escape(characters.class_line(character.build))}{' · in use' * character.active}"
        for character in own
    )


def experience(party: Sequence[Character]) -> str:
    if not party:
        return "This campaign has no characters yet. Make one with `/character create`."
    return "\n".join(
        f"{bold(each.name)} ({mention(each.owner)}), level {each.sheet.level}: {_xp(each)}"
        for each in party
    )


def _introduced(text: str, sheet: Sequence[Message]) -> list[Message]:
    first, *others = sheet
    return [replace(first, text=text), *others]


def _changes(before: Character, after: Character, rules: HouseRules) -> list[str]:
    """The lines of the sheet that are new, and what is no longer on it."""
    old, new = ([line for part in _sections(c, rules) for line in part] for c in (before, after))
    gone = _gone(before, after, rules.ruleset)
    changes = [line for line in new if line and line not in old]
    changes += [labelled("Removed", ", ".join(gone))] if gone else []
    if before.name != after.name:
        changes.insert(0, labelled("Renamed", f"from {before.name}"))
    return changes or [f"~~{line}~~" for line in old if line and line not in new]


def _gone(before: Character, after: Character, ruleset: Ruleset) -> list[str]:
    kept = set(_contents(after, ruleset))
    return [name for name in _contents(before, ruleset) if name not in kept]


def _contents(character: Character, ruleset: Ruleset) -> list[str]:
    sheet = character.sheet
    return [
        *(attack.name for attack in _attacks(sheet)),
        *(counter.name for counter in sheet.resources),
        *(roll.name for roll in character.build.rolls),
        *(spell for source in sheet.spellcasting for spell in source.spells),
        *(characters.feat_title(feat, ruleset) for feat in character.build.feats),
        *(each.name for each in entries_in(character.build.own) if each.kind == "feature"),
    ]


def _sections(character: Character, rules: HouseRules) -> list[list[str]]:
    sheet, spent = character.sheet, character.vitals.spent
    rules = replace(rules, ruleset=rules.ruleset.with_own(sheet.own))
    by_name_only = characters.unautomated(character.build, rules.ruleset)
    own = (
        e for e in entries_in(sheet.own) if e.kind != "condition" and not e.stated.get("narrated")
    )
    asked = [e.name for e in own if left_to_gm(rules.ruleset.earlier(e) or e, rules.ruleset)]
    inborn = species.traits_of(character.build.species, rules.ruleset)
    lineage = (trait.key for trait in inborn if trait.chosen)
    ours = (
        name for name in sheet.features if (e := rules.ruleset.passives.get(name)) and e.internal
    )
    unlisted = {*ours, *lineage, *map(str.lower, by_name_only)}
    features = [
        characters.feat_title(name, rules.ruleset)
        for name in sheet.features
        if name not in unlisted
    ]
    counters = [
        _counter(each, spent.get(each.name, 0), rules) for each in counters_of(sheet, rules)
    ]
    return [
        _summary(character, rules),
        [*statistics.score_lines(sheet.scores), *_training(sheet)],
        [_heading("Attacks", f"{sheet.attacks} an action" if sheet.attacks > 1 else "")]
        + [_attack(action) for action in _attacks(sheet)],
        *(_spells(source, rules.ruleset) for source in _merged(sheet.spellcasting)),
        [_heading("Counters"), *counters] if counters else [],
        inventories.summary(views.inventory_of(sheet, character.vitals, rules)),
        [
            labelled("Features", ", ".join(features)),
            labelled("Left to the GM", ", ".join(by_name_only)),
            labelled("The GM has a say in", ", ".join(asked)),
            labelled("Saved rolls", ", ".join(roll.name for roll in character.build.rolls)),
            # A file's species is no slip, and brings its own traits.
            "" if character.build.own else _unknown_species(character.build.species, rules.ruleset),
        ],
    ]


def _unknown_species(name: str, ruleset: Ruleset) -> str:
    if not name or species.species_called(name, ruleset):
        return ""
    near = escape(listed(species.nearest_species(name, ruleset), "or"))
    hint = f" Did you mean {near}?" if near else ""
    return f"*That species is kept as a note, until the GM adds it as homebrew.{hint}*"


def _heading(title: str, detail: str = "") -> str:
    return f"__**{title}**__ {detail}".rstrip()


def _summary(character: Character, rules: HouseRules) -> list[str]:
    sheet, vitals = character.sheet, character.vitals
    temporary = f" +{vitals.temp_hp} temp" if vitals.temp_hp else ""
    dice, now = len(sheet.hit_dice), _as_it_stands(character, rules)
    worn = [f"{sheet.armor} armour"] * (sheet.armor != "none") + ["shield"] * sheet.shield
    kind = f"{sheet.size.label} {species.species_title(character.build.species, rules.ruleset)}"
    return [
        f"{escape(characters.class_line(character.build))} · {escape(kind.strip())}",
        f"**HP** {sheet.max_hp - vitals.wounds}/{now.max_hp}{temporary} · "
        f"**Hit Dice** {max(0, dice - vitals.spent.get(HIT_DICE, 0))}/{dice}",
        f"**AC** {now.ac}" + (f" ({', '.join(worn)})" if worn else ""),
        f"**Speed** {speeds_line(sheet, 'ft')}",
        labelled("Senses", senses_line(sheet, "ft")),
        f"**XP** {_xp(character)}",
        labelled("Now", ", ".join(views.effect_names(rules, vitals.effects))),
        labelled(
            "Spells at work", "; ".join(_at_work(s.casting, character) for s in vitals.spells)
        ),
    ]


def _as_it_stands(character: Character, rules: HouseRules) -> CreatureView:
    """With what it is under, such as Mage Armor."""
    join = Join(character.id, character.owner, character.sheet, character.vitals)
    seen = views.fight_view(engine.camp(rules, [join]), Actor(character.owner, gm=True))
    return next(each for each in seen.creatures if each.name == character.name)


def _at_work(casting: Casting, character: Character) -> str:
    own = (effect.rounds for effect in character.vitals.effects if effect.casting == casting.id)
    rounds = min(filter(None, (casting.rounds, *own)), default=0)
    held = casting.concentration and casting.character == character.id
    left = f"{engine.spoken(rounds * SECONDS_PER_ROUND)} left" if rounds else ""
    facts = ", ".join(filter(None, ("concentrating" * held, left)))
    return f"{casting.spell} ({facts})" if facts else casting.spell


def _xp(character: Character) -> str:
    needed = characters.next_level_xp(character.build)
    if needed is None:
        return _tenths(character.xp)
    ready = " ⭐ ready for `/character level`" if character.xp >= needed else ""
    return f"{_tenths(character.xp)} of {needed:,}{ready}"


def _tenths(xp: Fraction) -> str:
    return f"{float(xp):,.1f}".removesuffix(".0")


def _training(sheet: Sheet) -> list[str]:
    saves = {
        each: sheet.modifier(each) + sheet.saves[each] for each in Ability if each in sheet.saves
    }
    trained = {
        name: name + " (expert)" * (bonus > sheet.proficiency)
        for name, bonus in sorted(sheet.skills.items())
    }
    return [
        labelled("Saves", statistics.save_list(saves)),
        labelled("Skills", ", ".join(trained[name] for name in trained if name in SKILLS)),
        labelled("Tools", ", ".join(trained[name] for name in trained if name not in SKILLS)),
        labelled("Resists", ", ".join(defence.type for defence in sheet.resistances)),
        labelled("Immune to", ", ".join(defence.type for defence in sheet.immunities)),
    ]


def _attacks(sheet: Sheet) -> Iterable[Action]:
    return (a for a in sheet.actions if a.source is Source.WEAPON and a.attack_bonus is not None)


def _attack(action: Action) -> str:
    damage = (part.in_words for payload in action.payloads for part in payload.damage)
    far = f"/{action.long_range}" if action.long_range > action.range else ""
    details = (
        f"{action.attack_bonus:+}",
        " + ".join(damage),
        f"reach {action.reach} ft" if action.reach > 5 else "",
        f"{action.range}{far} ft" if action.range else "",
        "" if action.cost is Cost.ACTION else action.cost,
        action.mastery.name.title() if action.mastery else "",
    )
    return labelled(action.name, ", ".join(filter(None, details)))


def _merged(sources: Iterable[Spellcasting]) -> list[Spellcasting]:
    """Two classes that cast with the same numbers read better as one list."""
    alike: dict[Spellcasting, list[str]] = {}
    for source in sources:
        alike.setdefault(replace(source, spells=()), []).extend(source.spells)
    return [replace(source, spells=tuple(set(spells))) for source, spells in alike.items()]


def _spells(source: Spellcasting, ruleset: Ruleset) -> list[str]:
    by_level: dict[int, list[str]] = {}
    for name in sorted(source.spells):
        by_level.setdefault(ruleset.spell(name).lowest, []).append(name)
    numbers = f"{source.ability[:3]}, DC {source.dc}, {source.attack_bonus:+} to hit"
    numbers += f", cast at level {source.cast_at}" * bool(source.cast_at)
    return [
        _heading("Spells" if source.pool else "Innate spells", numbers),
        *(
            labelled(f"Level {level}" if level else "Cantrips", ", ".join(spells))
            + (" *(too high to cast yet)*" if level > source.highest_level else "")
            for level, spells in sorted(by_level.items())
        ),
    ]


def _counter(counter: Resource, spent: int, rules: HouseRules) -> str:
    title = rules.policies.counter_title(counter.name)
    recharge = _RECHARGES.get(counter.recharge, counter.recharge)
    return labelled(title, f"{max(0, counter.most - spent)}/{counter.most} ({recharge})")
