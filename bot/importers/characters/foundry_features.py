"""A Foundry actor's species, features, spells, items and counters."""

import re
from dataclasses import replace

from bot.importers.characters.found import ITEM_SPELLS, Found, FoundEntry
from bot.importers.characters.foundry_amounts import Scope
from bot.importers.characters.foundry_changes import IN_THE_TOTALS, benefit_of, modifier_of
from bot.importers.characters.foundry_details import Details, details_of
from bot.importers.characters.foundry_entries import (
    Owner,
    entry_of,
    item_name,
    lasting_changes,
    unexplained,
)
from bot.importers.characters.foundry_file import ABILITIES, Actor, Item, Limited
from bot.importers.characters.foundry_text import words_of
from bot.importers.characters.foundry_workings import Workings
from bot.importers.characters.matching import feature_key, is_option, spell_title, unbracketed
from bot.importers.characters.shapes import as_number
from rules.characters import SpellGrant
from rules.characters.species import species_called
from rules.characters.weapons import UNARMED_STRIKE
from rules.content.describing import describe
from rules.content.tools import tool_name
from rules.model import Coins, Possession, Recharge, Resource
from rules.names import fold
from rules.packs import Ruleset
from rules.refusals import Refusal
from rules.terms import Edition

# As in "Fighting Style: Defense".
_CHOICE = re.compile(
    r"(?:fighting style|(?:eldritch )?invocations?|metamagic|maneuvers?|hunter.s prey)\s*:", re.I
)
_HALFLING_LUCK = "Halfling Luck"
# What anyone can do, which modules put on every sheet as features.
_EVERYONES = re.compile(
    "Attack|Check Cover|Dash|Disengage|Dodge|Fall|Grapple|Help|Hide|Influence|Jump|Knock Out|Magic"
    "|Mount|Ready( Action| Spell)?|Search|Shove|Squeeze|Stabilize|Study|Suffocation|Underwater"
    "|Utilize"
)
# Other tools' keys are how their names begin.
_TOOLS = {"thief": "thieves", "navg": "navigator", "card": "playing", "chess": "dragonchess"}
_KINDS_OF_TOOL = ("art", "game", "music", "vehicle")
_CASTER = re.compile(r"Item\.([^.]+)\.Activity\.([^.]+)")


def read_choices(actor: Actor, found: Found, ruleset: Ruleset) -> None:
    """Its species and options, which decide what else in the file must not be counted."""
    found.species = _species(actor, ruleset)
    for item in actor.items_of("feat"):
        if item.system.category == "race" or _is_halflings_luck(item, actor, found):
            continue
        if option := next((name for name in _names(item) if is_option(name, found.base)), ""):
            found.feats.append(option)


def _species(actor: Actor, ruleset: Ruleset) -> str:
    """The closest that we have. A dragonborn's colour is in the name of one of its traits."""
    race = next(iter(actor.items_of("race")), None)
    name = race.name if race else actor.system.race if isinstance(actor.system.race, str) else ""
    traits = [item.name for item in actor.items_of("feat") if item.system.category == "race"]
    kinds = [f"{word} {name}" for trait in traits for word in re.findall(r"\w+", trait)[1:]]
    if race and race.system.edition == "2024":  # as "Tiefling, Abyssal", and a "Cloud's Jaunt"
        whole, _, lineage = name.partition(", ")
        words = (lineage, *(trait.partition("'s ")[0] for trait in traits))
        kinds = [f"{word} {whole}" for word in words if word] + kinds
    broader = (race.identifier, race.system.subtype) if race else ()
    if (
        race
        and race.system.edition == "2024"
        and fold(name) == "dragonborn"
        and ruleset.edition is Edition.E2014
    ):
        return ""  # its breath is not that of the species which we have
    names = (*kinds, name, unbracketed(name), *broader)
    return next((each for each in names if species_called(each, ruleset)), name)


def _is_halflings_luck(item: Item, actor: Actor, found: Found) -> bool:
    """The feat has the trait's name, and old files do not say which is meant."""
    if item.identifier not in ("lucky", "luck") or item.system.most_uses:
        return False
    halfling = actor.flags.get("halflingLucky") or "halfling" in found.species.lower()
    return bool(halfling) and item.system.category in ("race", "")


def read_features(actor: Actor, owner: Owner, workings: Workings, found: Found) -> None:
    if workings.word("flags.dnd5e.halflingLucky"):
        found.entries.append(FoundEntry("feature", _HALFLING_LUCK))
    for item in actor.items_of("feat"):
        if _is_only_a_heading(item, actor):
            continue
        entry = _entry(item, owner, workings)
        if _is_halflings_luck(item, actor, found):
            entry = replace(entry, name=_HALFLING_LUCK)
        elif option := next((name for name in _names(item) if name in found.feats), ""):
            entry = replace(entry, name=option)
        elif feature_key(item.name) not in workings.played:
            entry = replace(entry, name=_usual_name(item, workings))
        found.entries.append(entry)


def _usual_name(item: Item, workings: Workings) -> str:
    """A feature that the rules play may be translated, or called "Breath Weapon - White"."""
    names = [item.name, item.identifier.replace("-", " "), re.split(" [-|] ", item.name)[0]]
    names += ["Extra Attack"] * item.name.endswith(" Extra Attacks")
    return next((name for name in names if feature_key(name) in workings.played), item.name)


def _is_only_a_heading(item: Item, actor: Actor) -> bool:
    """What anyone can do, a choice whose outcome is another item, or the name of a spell."""
    if not item.system.category and _EVERYONES.fullmatch(item.name):
        return True
    if item.system.activities or item.system.most_uses or item.effects:
        return False
    chosen = item.name.partition(": ")[2]
    return any(spell.name == chosen for spell in actor.items_of("spell")) or any(
        feat.name.startswith(f"{item.name}: ") for feat in actor.items_of("feat")
    )


def read_items(actor: Actor, owner: Owner, workings: Workings, found: Found) -> None:
    found.coins = Coins(*(workings.total(f"currency.{coin}") for coin in Coins._fields))
    for item in actor.items:
        if item.is_gear and item.system.category != "natural" and item.name != UNARMED_STRIKE:
            count = as_number(item.system.quantity)
            name = item_name(item)
            found.items.append(Possession(name, 1 if count is None else count, item.is_in_use))
            if item.is_magic and count != 0:
                found.entries.append(replace(_entry(item, owner, workings), name=name))


def read_tools(workings: Workings, found: Found) -> None:
    for key in workings.keys_under("tools"):
        training = workings.applied(workings.entries(f"tools.{key}.value"))
        if training >= 1 and key not in _KINDS_OF_TOOL:
            try:
                found.tools.append(tool_name(_TOOLS.get(key, key)))
                found.expertise += found.tools[-1:] * (training >= 2)
            except Refusal:
                found.note("Tools", key)


def _entry(item: Item, owner: Owner, workings: Workings) -> FoundEntry:
    """What an entry plays of an item's effects is no longer a leftover."""
    scope = Scope(owner.known)
    for change in lasting_changes(item, owner):
        plays = modifier_of(change, scope) or (item.is_gear and benefit_of(change, scope))
        if plays and not IN_THE_TOTALS.fullmatch(change.path):
            workings.strike(change.path, item.name)
    if details_of(item) is None:
        workings.found.doubt(f"only the words of {item.name} are read, as its fields are unsound")
    entry = entry_of(item, owner)
    workings.found.note("Rolls that no words explain", *unexplained(item, entry))
    return entry


def _names(item: Item) -> tuple[str, str]:
    return unbracketed(_CHOICE.sub("", item.name).strip()), item.identifier


def read_spells(actor: Actor, holder: Owner, workings: Workings, found: Found) -> None:
    items = {item.id: item for item in actor.items}
    teachers = {item.identifier: item.system.casts_with for item in actor.items_of("class")}
    for saved in actor.items_of("spell"):
        spell = _under_its_usual_name(saved, found)
        if spell.name == "Divine Smite" and "divinesmite" in workings.played:
            continue  # the 2024 spell is the feature that its paladin has here
        data = spell.system
        teacher = teachers.get(data.source_class.removeprefix("class:"), "")
        ability = ABILITIES.get(data.ability or teacher)
        limit: Limited = data
        slotless = data.method in ("atwill", "innate")
        if spell.cast_by:
            cast_by = _CASTER.search(spell.cast_by)
            owner = items.get(cast_by[1]) if cast_by else None
            if cast_by is None or owner is None or owner.is_gear:
                if not (owner and owner.is_magic and spell_title(spell.name, found.base)):
                    found.note(ITEM_SPELLS, spell.name)
                continue
            use = next((each for each in owner.system.activities if each.id == cast_by[2]), None)
            limit, slotless = use if use and use.most_uses else owner.system, True
            if use and use.costs and not limit.most_uses:
                found.note("Spells paid for from another feature", spell.name)
                continue
        if data.method == "ritual":
            found.note("Spells cast only as rituals", spell.name)
            continue
        counter = _counter(spell.name, limit, workings)
        if counter and not slotless and not _counts_castings(spell, counter[0]):
            found.doubt(f"the uses on {spell.name} are not taken to be free castings")
            counter = []
        found.counters += counter
        at_will = slotless and not limit.most_uses
        ways = [True] if counter or (at_will and data.level) else []
        ways += [False] if not slotless or (at_will and not data.level) else []
        found.spells += [SpellGrant(spell.name, ability, free) for free in ways]
        if not ways:
            found.note("Spells with no uses", spell.name)
        elif spell_title(spell.name, found.base):
            text = words_of(data.description, [], holder.known)
            found.entries.append(FoundEntry("spell", spell.name, text, {"level": data.level}))
        else:
            found.entries.append(_entry(spell, holder, workings))


def _under_its_usual_name(spell: Item, found: Found) -> Item:
    """One that was translated or renamed keeps its identifier. It may have been changed too."""
    title = spell_title(spell.identifier.replace("-", " "), found.base)
    if not title or spell_title(spell.name, found.base):
        return spell
    ours = found.base.spell(title)
    uses = (details_of(spell) or Details()).activities
    dice = {d for use in uses for roll in use.rolls for d in re.findall(r"d\d+", roll.written)}
    said = "".join(describe(ours, found.base))
    if ours.level != spell.system.level or not all(die in said for die in dice):
        return spell
    found.doubt(f"{spell.name} is played as {title}")
    return spell.model_copy(update={"name": title})


def _counts_castings(spell: Item, counter: Resource) -> bool:
    """The uses of a spell that takes a slot may count what it makes, such as berries."""
    activities = spell.system.activities
    forwarded = any(each.type == "forward" for each in activities)  # Foundry's own free casting
    spent_on_casting = not activities or sum(bool(each.costs) for each in activities) == 1
    return counter.recharge is not Recharge.NEVER and (forwarded or spent_on_casting)


def read_counters(actor: Actor, workings: Workings, found: Found) -> None:
    for item in actor.items_of("feat"):
        found.counters += _counter(_usual_name(item, workings), item.system, workings)
    for key in ("resources.primary", "resources.secondary", "resources.tertiary"):
        name, most = workings.word(f"{key}.label"), workings.total(f"{key}.max")
        recharge = Recharge.SHORT_REST if workings.word(f"{key}.sr") else Recharge.LONG_REST
        found.counters += [Resource(name, most, recharge)] if name and most > 0 else []


def _counter(name: str, limit: Limited, workings: Workings) -> list[Resource]:
    most = workings.number(limit.most_uses, name)
    return [Resource(name, most, limit.recharge)] if most > 0 else []
