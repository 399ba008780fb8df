"""Naming the fields and effects of a Foundry actor that did not reach the sheet."""

import re

from bot.importers.characters import foundry_formulas as formulas
from bot.importers.characters.found import BONUSES, FIELDS, PASSING
from bot.importers.characters.foundry_file import ABILITIES, SKILL_KEYS
from bot.importers.characters.foundry_workings import Entry, Workings
from bot.importers.characters.matching import feature_key

# What changes no number of ours: story, gear, light, layout, and totals that old versions saved.
_HARMLESS = re.compile(
    r"(details|currency|spells|tools|favorites|bastion|source|ATL|token)(\..*)?|.*\._deprecated"
    r"|.*\.(units|label|type)|abilities\.\w+\.(max|min|mod|dc|prof|save|saveBonus|checkBonus)"
    r"|skills\.\w+\.(mod|prof|total|passive)"
    r"|attributes\.(attunement|encumbrance|hd|prof|spelldc|spellLevel|loyalty|hp\.min)(\..*)?"
    r"|attributes\.(init\.(mod|prof|total)|concentration\.limit|death\.(success|failure))"
    r"|resources\.\w+\.(value|lr|sr)"
    r"|traits\.(languages|armorProf|toolProf)\..*|traits\.d[rivm]\.bypasses"
    r"|flags\.dnd5e\.(powerfulBuild|showTokenPortrait|dependents|persistSourceMigration)"
)
_FLAGS = {
    "weaponCriticalThreshold": "improved critical",
    "initiativeAlert": "alert",
    "initiativeAdv": "feral instinct",
}
_PASSING = {
    "attributes.hp.temp": "{} temporary HP",
    "attributes.hp.tempmax": "{} to maximum HP",
    "attributes.exhaustion": "exhaustion {}",
    "attributes.inspiration": "inspiration",
}
_SUBJECTS = {
    "bonuses.abilities.check": "ability checks",
    "bonuses.abilities.skill": "skills",
    "attributes.init": "initiative",
    "attributes.concentration": "concentration",
    "attributes.death": "death saves",
    "bonuses.msak.damage": "spell damage",
    "bonuses.rsak.damage": "spell damage",
    "traits.dm.amount": "damage taken",
    "traits.weaponProf.mastery": "weapon mastery",
    **{f"skills.{key}.bonuses.passive": f"passive {name}" for key, name in SKILL_KEYS.items()},
    **{f"skills.{key}": name for key, name in SKILL_KEYS.items()},
    **{
        f"abilities.{key}.{path}{roll}": f"{ability} {roll}s"
        for key, ability in ABILITIES.items()
        for path in ("", "bonuses.")
        for roll in ("save", "check")
    },
}


def note_leftovers(workings: Workings) -> None:
    found = workings.found
    effects = []
    for key, entry in workings.unused():
        flag = key.removeprefix("flags.dnd5e.")
        if _HARMLESS.fullmatch(key) or feature_key(_FLAGS.get(flag, flag)) in workings.played:
            continue
        worth = formulas.value(str(entry.value), workings.references)
        if entry.source:
            effects.append((entry.source, _in_words(key, entry, worth)))
        elif key in _PASSING:
            found.note(PASSING, _PASSING[key].format(entry.value))
        elif words := _in_words(key, entry, worth):
            found.note(BONUSES if " to " in words else FIELDS, words)
        else:
            name = re.sub(r"\.|(?=[A-Z])", " ", flag.removeprefix("attributes.")).lower()
            found.note(FIELDS, name if entry.value is True else f"{name} {entry.value}")
    found.note_effects(effects)


def _in_words(key: str, entry: Entry, worth: float | None) -> str:
    """Such as `+2 to Stealth`, or nothing for a field that we have no words for."""
    subject = next((words for path, words in _SUBJECTS.items() if key.startswith(path)), "")
    if subject and key.endswith(".roll.mode"):
        return f"{'dis' * ((worth or 0) < 0)}advantage on {subject}"
    bonus = re.search(r"(?<!mastery\.)bonus(es\..*)?$|amount|init\.value", key)
    if subject and bonus and entry.way == "add":
        return f"{entry.value if worth is None else f'{worth:+g}'} to {subject}"
    return subject
