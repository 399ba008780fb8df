"""Gaining a level."""

import math
from dataclasses import replace
from fractions import Fraction

from rules.characters.build import MAX_LEVEL, Build
from rules.characters.checking import check_prerequisites, checked
from rules.characters.describing import feat_title
from rules.characters.editing import Options, grown, overridden
from rules.characters.experience import next_level_xp
from rules.characters.hero import scores_of
from rules.characters.progression import (
    ability_increases,
    feat_called,
    features_of,
    subclasses_open_to,
    unchosen,
)
from rules.characters.reading import read_class_name
from rules.characters.sheet import sheet_of
from rules.content.classes import feat_prerequisites
from rules.model import Ability, ClassLevel, HouseRules, Sheet
from rules.names import fold, listed
from rules.packs import Feat, Ruleset
from rules.packs.entries import OPTION
from rules.refusals import Refusal
from rules.terms import Edition


def level_up(
    build: Build, xp: Fraction | int, rules: HouseRules, options: Options | None = None
) -> Build:
    """One level more, in the class that `options` names. Its feats are added to the old ones."""
    options = options or Options()
    needed = next_level_xp(build)
    if needed is None:
        raise Refusal(f"{build.name} is already level {MAX_LEVEL}, the highest.")
    if xp < needed:
        raise Refusal(
            f"Level {build.level + 1} takes {needed:,} XP, and {build.name} has "
            f"{math.floor(xp):,}. Earn {math.ceil(needed - xp):,} more, or ask the GM to award it."
        )
    risen = overridden(_risen(build, options.classes, rules.ruleset), options, rules.ruleset)
    if len(risen.classes) > len(build.classes):
        check_prerequisites(risen, rules.ruleset)
    risen = grown(build, risen, rules)
    risen = risen if options.hp is None else replace(risen, hp=options.hp or None)
    return checked(replace(risen, feats=(*build.feats, *risen.feats)), rules.ruleset)


def level_news(before: Build, after: Build, rules: HouseRules) -> list[str]:
    """What a new level brought, and what it leaves for the player to do."""
    ruleset, was, now = rules.ruleset, sheet_of(before, rules), sheet_of(after, rules)
    had = was.features
    new = (name for name in features_of(after, ruleset) if name not in had)
    gained = [feat_title(name, ruleset) for name in new]
    if now.attacks > was.attacks > 1:
        gained.append(f"{now.attacks} attacks")
    news = [f"New: {listed(gained)}."] if gained else []
    old_spells = _spells_of(was)
    if spells := [name for name in _spells_of(now) if name not in old_spells]:
        news.append(f"New spells: {listed(spells)}.")
    scores = zip(Ability, was.scores, now.scores, strict=True)
    if raised := [f"{ability} {new}" for ability, old, new in scores if new != old]:
        news.append(f"Now {listed(raised)}.")
    unspent = now.scores == was.scores and after.feats == before.feats
    if unspent and ability_increases(after) > ability_increases(before):
        news.append("This level has an ability increase or a feat: edit the scores or the feats.")
    fixed = [attack.name for attack in after.attacks if attack in before.attacks]
    if fixed and (now.proficiency, now.scores) != (was.proficiency, was.scores):
        news.append(
            f"These keep the numbers that they were given: {listed(fixed, most=8)}. "
            "A weapon that is added with /item add keeps up by itself."
        )
    choices = [name for name in unchosen(after, ruleset) if name not in had]
    if choices and not after.usual_options:
        news.append(f"Choose your {listed(choices)}: add them to the feats.")
    for held in after.classes:
        if not held.subclass and (open_to := subclasses_open_to(held, ruleset)):
            news.append(
                f"Choose a {held.name} subclass, such as {open_to[0].title()}, with "
                "/character edit subclass:."
            )
    if now.spellcasting and not after.usual_options:
        news.append("Add any spell that it learns with /character spell.")
    return news


def left_to_player(before: Build | None, after: Build, rules: HouseRules) -> list[str]:
    """What the 2024 rules ask of a new sheet, or of its new feats, and the bot does not see to."""
    if rules.edition is not Edition.E2024:
        return []
    notes = []
    if before is None:
        notes.append(
            "No background is applied. Add its origin feat and its skills with /character edit."
        )
    ruleset, had = rules.ruleset, before.feats if before else ()
    for name in (name for name in after.feats if name not in had):
        title, entry = feat_title(name, ruleset), feat_called(name, ruleset)
        if needs := feat_prerequisites().get(fold(title)):
            notes.append(f"The bot does not check what {title} needs: {needs}.")
        elif isinstance(entry, Feat) and entry.chosen in (OPTION, "eldritch invocations"):
            notes.append(f"The bot does not check any prerequisite of {title}.")
    return notes


def _spells_of(sheet: Sheet) -> list[str]:
    sources = sheet.spellcasting
    return list(dict.fromkeys(spell for source in sources for spell in source.spells))


def _risen(build: Build, typed: str | None, ruleset: Ruleset) -> Build:
    held = [each.name for each in build.classes]
    if not typed and len(held) > 1 and not build.concurrent:
        raise Refusal(f"Say which class gains the level: {listed(held, 'or')}.")
    own = next((name for name in held if not typed or fold(name) == fold(typed)), None)
    name = own or read_class_name(typed or "")
    if name in held:
        classes = (
            replace(each, level=each.level + 1) if build.concurrent or each.name == name else each
            for each in build.classes
        )
        return replace(build, classes=tuple(classes))
    if build.concurrent:
        raise Refusal(
            f"{build.name}'s classes advance together, and never mix with ordinary multiclassing. "
            "Leave the class out."
        )
    # Default scores follow the classes, and a new class must not rearrange them.
    return replace(
        build, classes=(*build.classes, ClassLevel(name, 1)), scores=scores_of(build, ruleset)
    )
