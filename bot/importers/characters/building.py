"""Matching what was found in a file against our content, and noting whatever has no place."""

from dataclasses import replace

from bot.importers.characters.attacks import armed
from bot.importers.characters.found import CLASS_FEATURES, OTHER_SPELLS, TRAITS, Found, FoundEntry
from bot.importers.characters.matching import feature_key, is_bookkeeping, is_option, spell_title
from bot.importers.characters.outfitting import outfit
from bot.importers.characters.settling import Settled, settle, tidy_name
from rules import content
from rules.characters import Build, SpellGrant, checked, sheet_of
from rules.characters.checking import MAX_COUNT, MAX_ENTRIES
from rules.characters.progression import feat_called, unchosen
from rules.characters.sheet import BASE_SPEED
from rules.characters.spell_points import HIGHEST_SPELL
from rules.content.scores import checked_scores
from rules.model import Ability, Armor, HouseRules, Inventory, Resource, Sheet, Speeds
from rules.names import MAX_NAME, fold, listed
from rules.packs import Ruleset
from rules.packs.own import entries_in
from rules.packs.values import MAX_NUMBER
from rules.views import counters_of

_TYPICAL_ARMOUR = {Armor.LIGHT: "Leather", Armor.MEDIUM: "Breastplate", Armor.HEAVY: "Chain Mail"}


def build_of(found: Found, ruleset: Ruleset) -> tuple[Build, Inventory, list[Settled]]:
    rules = HouseRules(ruleset=ruleset)
    build = Build(
        name=found.name[:MAX_NAME],
        classes=tuple(found.classes),
        scores=checked_scores([found.scores[ability] for ability in Ability]),
        hp=found.hp,
        ac=found.ac,
        speed=found.speed,
        size=found.size,
        species=found.species[:MAX_NAME],
        armor=_armour(found),
        shield=found.shield,
        weapons=(),
        feats=_feats(found, ruleset),
        usual_options=False,
        saves=tuple(found.saves),
        skills=tuple(found.skills),
        expertise=tuple(found.expertise),
        tools=tuple(dict.fromkeys(found.tools))[:MAX_ENTRIES],
        usual_spells=False,
        resistances=tuple(found.resistances),
        immunities=tuple(found.immunities),
        save_bonus=found.save_bonus,
        spell_attack_bonus=found.spell_attack_bonus,
        spell_dc_bonus=found.spell_dc_bonus,
    )
    build = checked(build, ruleset)
    settlement = settle([*found.entries, *_darkvision(found, build, rules)], build, ruleset)
    settled = {fold(each.name): each.title for each in settlement.each if each.kind == "spell"}
    titles = {g.spell: settled.get(fold(tidy_name(g.spell)), "") for g in found.spells}
    grants = _grants(found, titles, ruleset)
    feats = tuple(dict.fromkeys((*build.feats, *settlement.feats)))
    found.note("Feats", *feats[MAX_ENTRIES:])
    spells = tuple(grant.spell for grant in grants)
    build = replace(build, own=settlement.layer, feats=feats[:MAX_ENTRIES], spells=spells)
    build = armed(checked(build, ruleset), found, rules)
    _compare_totals(found, sheet_of(replace(build, ac=None, speed=None), rules))
    build, inventory = outfit(build, found, settlement, rules)
    # What the rules would work out anyway is no override, and so follows later changes.
    usual = sheet_of(replace(build, ac=None, speed=None), rules)
    build = replace(
        build,
        ac=None if build.ac == usual.ac else build.ac,
        speed=None if build.speed == usual.walk else build.speed,
        speeds=_other_speeds(found, usual),
        counters=_counters(found, titles, usual, rules),
        grants=_unusual(grants, usual),
    )
    build = checked(build, ruleset)
    _note_doubts(found, build, ruleset)
    _strike_what_arrived(found, sheet_of(build, rules), rules)
    return build, inventory, settlement.each


def _darkvision(found: Found, build: Build, rules: HouseRules) -> list[FoundEntry]:
    """A feature that gives the file's, if its species and classes here give less."""
    feet = min(found.darkvision, MAX_NUMBER)
    if feet <= 0 or feet <= sheet_of(build, rules).senses.darkvision:
        return []
    return [FoundEntry("feature", f"Darkvision {feet} ft", known={"sheet": {"darkvision": feet}})]


def _other_speeds(found: Found, usual: Sheet) -> Speeds:
    """Those that its features do not give it. Wings that armour grounds are theirs to judge."""
    more = {way: feet for way, feet in found.speeds.items() if feet > getattr(usual.speeds, way)}
    if "flight" in usual.features:
        more.pop("fly", None)
    return Speeds(**more, hover=False)


def _armour(found: Found) -> str:
    if found.armour is None:
        return ""
    fitting = (
        name
        for name, suit in content.armours().items()
        if suit.kind is found.armour.kind and fold(name) in fold(found.armour.name)
    )
    return max(fitting, key=len, default=_TYPICAL_ARMOUR[found.armour.kind])


def _feats(found: Found, ruleset: Ruleset) -> tuple[str, ...]:
    chosen = (name for name in found.feats if name.strip() and not is_bookkeeping(name))
    described = {each.name for each in found.entries if each.kind == "feature"}
    names = list(dict.fromkeys(name[:MAX_NAME] for name in chosen if name not in described))
    secret = [name for name in names if (feat := feat_called(name, ruleset)) and feat.secret]
    names = [name for name in names if name not in secret]
    found.note("Feats", *secret, *names[MAX_ENTRIES:])
    return tuple(names[:MAX_ENTRIES])


def _grants(found: Found, titles: dict[str, str], ruleset: Ruleset) -> list[SpellGrant]:
    grants = []
    for grant in found.spells:
        if name := titles.get(grant.spell) or spell_title(grant.spell, ruleset):
            grants.append(replace(grant, spell=name, level=max(0, min(grant.level, HIGHEST_SPELL))))
        else:
            found.note(OTHER_SPELLS, grant.spell)
    return list(dict.fromkeys(grants))


def _unusual(grants: list[SpellGrant], usual: Sheet) -> tuple[SpellGrant, ...]:
    """The grants of the spells that are not simply paid for, with the usual ability."""
    ability = {name: source.ability for source in usual.spellcasting for name in source.spells}
    odd = {g.spell for g in grants if g.free or g.ability not in (None, ability[g.spell])}
    return tuple(grant for grant in grants if grant.spell in odd)


def _counters(
    found: Found, titles: dict[str, str], sheet: Sheet, rules: HouseRules
) -> tuple[Resource, ...]:
    """Those that the rules do not keep already. A spell's counter takes the spell's title."""
    kept = {feature_key(each.name): each for each in counters_of(sheet, rules)}
    played = {feature_key(name) for name in (*sheet.features, *(a.name for a in sheet.actions))}
    played -= {feature_key(name) for name in found.feats if not is_option(name, found.base)}
    played -= {feature_key(entry.key) for entry in entries_in(sheet.own)}
    spells = {grant.spell for grant in found.spells}
    counters: dict[str, Resource] = {}
    # Spells come first, because one that lost its counter to the limit would be free for ever.
    for counter in sorted(found.counters, key=lambda counter: counter.name not in spells):
        name, most = counter.name[:MAX_NAME].strip(), counter.most
        keys = [feature_key(part) for part in (name, *name.split(":"))]
        if counter.name in spells:
            name = titles.get(counter.name) or spell_title(counter.name, rules.ruleset)
            most += counters[fold(name)].most if fold(name) in counters else 0
        elif ours := next((kept[key] for key in keys if key in kept), None):
            if ours.most != most and ":" not in name:
                found.doubt(f"{name} is {most} in the file, and {ours.most} here")
            continue
        elif keys[0] in played:
            continue
        if name and (len(counters) < MAX_ENTRIES or fold(name) in counters):
            counters[fold(name)] = replace(counter, name=name, most=min(most, MAX_COUNT))
        elif name:
            found.note("Counters", name)
    return tuple(counters.values())


def _note_doubts(found: Found, build: Build, ruleset: Ruleset) -> None:
    for feat in (feat_called(name, ruleset) for name in build.feats):
        if feat and feat.modifiers and not ruleset.base.earlier(feat):
            found.doubt(f"{feat.name} is homebrew here, so see that no number counts it twice")
    found.doubt(
        *(f"no option that the bot plays is chosen for {n}" for n in unchosen(build, ruleset))
    )
    if found.armour and build.armor:
        noisy = content.armour(build.armor).noisy
        if found.armour.noisy not in (None, noisy):
            gives = "gives" if noisy else "gives no"
            found.doubt(f"the armour {gives} disadvantage on Stealth here, unlike in the file")
    counted = {counter.name for counter in build.counters}
    if free := {g.spell for g in build.grants if g.free and g.spell not in counted}:
        found.doubt(f"cast at will, as the file gives no limit: {listed(sorted(free))}")


def _compare_totals(found: Found, usual: Sheet) -> None:
    """A file may list a feature, such as Defense, and lack the effect that makes it count."""
    if found.ac < usual.ac:
        found.doubt(f"AC is the file's {found.ac}, though armour and features give {usual.ac}")
    if found.speed <= BASE_SPEED < usual.walk:
        found.doubt(f"speed is the file's {found.speed} ft, though its features can add to that")


def _strike_what_arrived(found: Found, sheet: Sheet, rules: HouseRules) -> None:
    # A counter that came from the file only counts: what its feature does is still left out.
    kept = (each.name for each in counters_of(sheet, rules) if each not in sheet.resources)
    arrived = [*sheet.features, *kept, *(action.name for action in sheet.actions)]
    for held in sheet.classes:
        if held.name in content.class_names():
            levels = content.class_record(held.name, rules.edition).levels[: held.level]
            arrived += [feature.name for level in levels for feature in level.features]
    keys, left_out = set(map(feature_key, arrived)), found.left_out
    left_out[CLASS_FEATURES] = [n for n in left_out[CLASS_FEATURES] if feature_key(n) not in keys]
    for heading in (CLASS_FEATURES, TRAITS):
        left_out[heading] = [n for n in left_out[heading] if not is_bookkeeping(n)]
