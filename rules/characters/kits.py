"""What each class starts with when its player chooses nothing."""

from dataclasses import dataclass

from rules.content import ability_named
from rules.model import Ability


@dataclass(frozen=True)
class Kit:
    abilities: tuple[Ability, ...]  # the most useful first
    armour: tuple[str, ...]  # the first that it is strong enough to wear
    shield: bool
    weapons: tuple[str, ...]
    skills: tuple[str, ...]


def _kit(abilities: str, armour: str, weapons: str, skills: str, *, shield: bool = False) -> Kit:
    ranked = tuple(ability_named(word) for word in abilities.split())
    return Kit(ranked, _list(armour), shield, _list(weapons), _list(skills))


def _list(text: str) -> tuple[str, ...]:
    return tuple(text.split(", ")) if text else ()


_KITS = {
    "artificer": _kit(
        "int con dex wis str cha",
        "Scale Mail",
        "Dagger, Light Crossbow",
        "Arcana, Investigation",
        shield=True,
    ),
    "barbarian": _kit(
        "str con dex wis cha int",
        "",
        "Greataxe, Handaxe, Javelin",
        "Athletics, Perception",
    ),
    "bard": _kit(
        "cha dex con wis int str",
        "Leather Armor",
        "Rapier, Dagger, Light Crossbow",
        "Persuasion, Performance, Perception, Deception",
    ),
    "cleric": _kit(
        "wis con str dex cha int",
        "Scale Mail",
        "Mace, Light Crossbow",
        "Medicine, Insight",
        shield=True,
    ),
    "druid": _kit(
        "wis con dex int cha str",
        "Leather Armor",
        "Scimitar, Sling",
        "Perception, Nature",
        shield=True,
    ),
    "fighter": _kit(
        "str con dex wis int cha",
        "Chain Mail, Scale Mail",
        "Longsword, Longbow, Javelin",
        "Athletics, Perception",
        shield=True,
    ),
    "monk": _kit("dex wis con str int cha", "", "Shortsword, Dart", "Acrobatics, Stealth"),
    "paladin": _kit(
        "str cha con wis dex int",
        "Chain Mail, Scale Mail",
        "Longsword, Javelin",
        "Athletics, Persuasion",
        shield=True,
    ),
    "ranger": _kit(
        "dex wis con str int cha",
        "Studded Leather Armor",
        "Longbow, Shortsword",
        "Perception, Stealth, Survival",
    ),
    "rogue": _kit(
        "dex con wis int cha str",
        "Leather Armor",
        "Rapier, Shortsword, Shortbow, Dagger",
        "Stealth, Perception, Acrobatics, Sleight of Hand",
    ),
    "sorcerer": _kit("cha con dex wis int str", "", "Dagger, Light Crossbow", "Arcana, Persuasion"),
    "warlock": _kit(
        "cha con dex wis int str", "Leather Armor", "Dagger, Light Crossbow", "Arcana, Deception"
    ),
    "wizard": _kit(
        "int con dex wis cha str",
        "",
        "Dagger, Quarterstaff, Light Crossbow",
        "Arcana, Investigation",
    ),
}
_PLAIN = _kit("dex con int wis str cha", "Leather Armor", "Dagger, Light Crossbow", "")

# Each is learnt when the class can cast its level.
_SPELLS = {
    "artificer": "Fire Bolt, Shocking Grasp, Guidance, Cure Wounds, Faerie Fire, Grease, Aid, "
    "Heat Metal, Web, Haste, Dispel Magic, Revivify, Stoneskin, Resilient Sphere, "
    "Animate Objects, Greater Restoration",
    "bard": "Vicious Mockery, Minor Illusion, Healing Word, Faerie Fire, Thunderwave, Sleep, Bane, "
    "Hold Person, Shatter, Invisibility, Hypnotic Pattern, Dispel Magic, Greater Invisibility, "
    "Dimension Door, Hold Monster, Animate Objects, Mass Cure Wounds, Irresistible Dance, "
    "Regenerate, Power Word Stun, Power Word Kill",
    "cleric": "Sacred Flame, Spare the Dying, Guidance, Bless, Cure Wounds, Healing Word, "
    "Guiding Bolt, Shield of Faith, Spiritual Weapon, Hold Person, Lesser Restoration, "
    "Spirit Guardians, Revivify, Mass Healing Word, Dispel Magic, Banishment, Death Ward, "
    "Flame Strike, Mass Cure Wounds, Heal, Harm, Fire Storm, Holy Aura, Mass Heal",
    "druid": "Produce Flame, Guidance, Entangle, Faerie Fire, Healing Word, Cure Wounds, "
    "Thunderwave, Moonbeam, Flaming Sphere, Hold Person, Call Lightning, Conjure Animals, "
    "Dispel Magic, Ice Storm, Blight, Conjure Elemental, Mass Cure Wounds, Heal, Sunbeam, "
    "Fire Storm, Sunburst, Foresight",
    "paladin": "Bless, Cure Wounds, Shield of Faith, Divine Favor, Aid, Lesser Restoration, "
    "Revivify, Dispel Magic, Banishment, Death Ward, Raise Dead",
    "ranger": "Hunter's Mark, Cure Wounds, Longstrider, Spike Growth, Lesser Restoration, "
    "Conjure Animals, Protection From Energy, Stoneskin, Conjure Woodland Beings",
    "sorcerer": "Fire Bolt, Ray of Frost, Shocking Grasp, Magic Missile, Shield, Burning Hands, "
    "Scorching Ray, Misty Step, Fireball, Haste, Counterspell, Greater Invisibility, "
    "Cone of Cold, Chain Lightning, Finger of Death, Power Word Stun, Meteor Swarm",
    "warlock": "Eldritch Blast, Chill Touch, Hex, Hellish Rebuke, Hold Person, Misty Step, "
    "Shatter, Counterspell, Hypnotic Pattern, Blight, Dimension Door, Hold Monster, "
    "Circle of Death, Finger of Death, Power Word Stun, Power Word Kill",
    "wizard": "Fire Bolt, Ray of Frost, Shocking Grasp, Magic Missile, Shield, Mage Armor, Sleep, "
    "Burning Hands, Misty Step, Scorching Ray, Web, Hold Person, Fireball, Counterspell, Haste, "
    "Dimension Door, Greater Invisibility, Cone of Cold, Animate Objects, Disintegrate, "
    "Chain Lightning, Finger of Death, Simulacrum, Power Word Stun, Meteor Swarm",
    "eldritch knight": "Fire Bolt, Shocking Grasp, Shield, Magic Missile, Burning Hands, "
    "Scorching Ray, Misty Step, Fireball, Counterspell, Ice Storm",
    "arcane trickster": "Mage Hand, Minor Illusion, Fire Bolt, Sleep, Hideous Laughter, Shield, "
    "Invisibility, Hold Person, Hypnotic Pattern, Haste, Greater Invisibility",
}


def kit_of(class_name: str) -> Kit:
    return _KITS.get(class_name, _PLAIN)


def usual_spells(class_name: str, subclass: str) -> tuple[str, ...]:
    return _list(_SPELLS.get(class_name) or _SPELLS.get(subclass, ""))
