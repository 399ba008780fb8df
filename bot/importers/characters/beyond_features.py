"""A D&D Beyond character's species, feats, traits and class features, with their actions."""

import re
from collections import defaultdict
from collections.abc import Iterator

from bot.importers.characters.beyond_file import Action, Character, Entry
from bot.importers.characters.beyond_gear import DAMAGE_IDS
from bot.importers.characters.beyond_modifiers import ABILITIES, Held, Modifiers
from bot.importers.characters.beyond_powers import power_of, words_for
from bot.importers.characters.beyond_spells import COSTS, STATS, area_of, halves
from bot.importers.characters.found import CLASS_FEATURES, Found, FoundEntry, FoundWeapon, Table
from bot.importers.characters.matching import feature_key, is_option
from bot.importers.characters.wording import fighting_sentences, plain_text
from rules.characters.species import species_called
from rules.model import Ability
from rules.packs import Ruleset

#: The totals that a modifier can have gone into, by a word of its subject.
_TOTALS = {"attacks": "attack", "saving-throws": "save"}


def species_of(file: Character, ruleset: Ruleset) -> str:
    """The closest that we have: an option may be a lineage, or the colour of a dragonborn."""
    race = file.race
    options = (
        re.sub(r" (Lineage|Legacy|Dragon|Ancestry)$|['’]s .*", "", o.name)
        for o in file.options.get("race", ())
    )
    kinds = (name for option in options for name in (f"{option} {race.base_name}", option))
    names = (*kinds, race.full_name, race.base_name)
    return next((name for name in names if species_called(name, ruleset)), race.full_name)


def read_features(file: Character, modifiers: Modifiers, found: Found) -> None:
    actions: defaultdict[int | None, list[Action]] = defaultdict(list)
    for source, listed in file.actions.items():
        for action in listed if source != "item" else ():
            if source != "race" and _is_natural_weapon(action):
                continue  # it may be of a shape, which its feature's words tell of
            actions[action.component_id].append(action)
    granted: defaultdict[str, list[Held]] = defaultdict(list)
    for held in modifiers.all:
        if not held.from_item:
            granted[held.source].append(held)
    options = [
        option
        for listed in file.options.values()
        for option in listed
        if modifiers.is_reached(option) and not option.name.startswith("Activate ")
    ]
    rules = {o.component_id: o for o in options if fighting_sentences(plain_text(o.text))}
    for entry in (*_features(file, modifiers, found), *options):
        played = found.revised and is_option(entry.name, found.base)
        if entry in options and entry.text and not (played or entry.component_id in rules):
            continue  # a choice of an ability, a skill or a spell, which arrives as that
        chosen = rules.get(entry.id) if entry.id is not None else None
        # Its text is a list of options, of which only the chosen ones count.
        text = "One is chosen." if chosen and chosen.name in entry.text else entry.text
        own = actions.get(entry.id, []) if entry.id is not None else []
        found.entries.append(_entry(entry.name, text, own, granted.pop(entry.name, []), modifiers))
    loose = tuple(_powers([held for each in granted.values() for held in each]))
    modifiers.by_hand += loose


def natural_weapons(file: Character) -> Iterator[FoundWeapon]:
    for action in file.actions.get("race", ()):
        if _is_natural_weapon(action):
            yield FoundWeapon(
                action.name,
                action.dice.dice_string,
                DAMAGE_IDS.get(action.damage_type_id, ""),
                proficient=True,
                ability=ABILITIES.get(action.ability_modifier_stat_id or 0, Ability.STR),
            )


def _is_natural_weapon(action: Action) -> bool:
    at_will = action.activation.activation_type == 1 and action.limited_use is None
    return action.attack_type_range == 1 and bool(action.dice.dice_string) and at_will


def _features(file: Character, modifiers: Modifiers, found: Found) -> Iterator[Entry]:
    yield from file.feats
    for trait in file.race.racial_traits:  # which is not the feat of that name
        yield trait.model_copy(update={"name": "Halfling Luck"}) if trait.name == "Lucky" else trait
    replaced = {each.affected_class_feature_id for each in file.optional_class_features} - {None}
    for held in file.classes:
        for feature in (each for each in held.class_features if each.level <= held.level):
            if feature.id not in replaced:
                yield feature
            elif feature_key(feature.name) in modifiers.played:
                found.doubt(f"{feature.name} plays, though the file replaces it")
    if file.optional_class_features:
        found.note(CLASS_FEATURES, "the optional ones")


def _entry(
    name: str, text: str, actions: list[Action], granted: list[Held], modifiers: Modifiers
) -> FoundEntry:
    counted = {t for h in granted if h.used for w, t in _TOTALS.items() if w in h.modifier.sub_type}
    counted |= {"damage" for held in granted if held.used and held.modifier.type == "damage"}
    powers = tuple(_powers(granted))
    settles = [words_for(power) for power in powers]
    for held in granted:
        if held.used and held.modifier.type in ("resistance", "immunity"):
            settles.append(words_for({"of": held.modifier.sub_type, "grant": held.modifier.type}))
        held.used |= bool(text)  # what is left of it is in its words
    settles += ["unarmed strike|natural (?:melee )?weapon"] * any(map(_is_natural_weapon, actions))
    limited = [
        use for action in actions for use in modifiers.counter(action.name, action.limited_use)
    ]
    action = actions[0] if len(actions) == 1 and not _is_natural_weapon(actions[0]) else None
    return FoundEntry(
        "feature",
        name,
        text or (action.text if action else ""),
        rolls=_rolls(action) if action else {},
        modifiers=powers,
        counted=frozenset(counted),
        settles=tuple(settles),
        cost=COSTS.get(action.activation.activation_type, "") if action else "",
        uses=limited[0] if len(limited) == 1 else None,
    )


def _powers(granted: list[Held]) -> Iterator[Table]:
    for held in granted:
        if not held.used and (power := power_of(held.modifier)):
            held.used = True
            yield power


def _rolls(action: Action) -> Table:
    """An action that is a save against damage."""
    cost, kind = COSTS.get(action.activation.activation_type), DAMAGE_IDS.get(action.damage_type_id)
    ability = STATS.get(action.ability_modifier_stat_id or 0)
    aim = area_of(action.range) | (
        {"range": action.range.range_value} if action.range.range_value else {}
    )
    rolled = action.save_stat_id and action.dice.dice_string and kind and aim
    if not (rolled and cost in ("action", "bonus action") and (action.fixed_save_dc or ability)):
        return {}
    move = {
        "cost": cost,
        "save": STATS.get(action.save_stat_id or 0),
        "dc": action.fixed_save_dc or ability,
        "half": halves(action.text),
        "damage": f"{action.dice.dice_string} {kind}",
    }
    return {"actions": [move | aim]}
