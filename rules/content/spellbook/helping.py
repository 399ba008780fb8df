"""Recipes for the spells that heal, protect, strengthen or carry."""

from rules.content.spellbook.recipe import (
    ABILITIES,
    ANY_NUMBER,
    ENERGIES,
    LIVING,
    TRUESIGHT,
    Recipe,
    along_with,
)
from rules.model import Aim, Effect, Tag, Until

# Each gives one creature an effect of the spell's own name.
_BOONS = (
    "Barkskin",
    "Blur",
    "Death Ward",
    "Foresight",
    "Guidance",
    "Mage Armor",
    "Magic Weapon",
    "Mind Blank",
    "Protection from Evil and Good",
    "Resistance",
    "Sanctuary",
    "Shield of Faith",
    "Shillelagh",
    "Stoneskin",
)
_ORDEAL = "The raised takes −4 to attacks, saves and checks, which eases by 1 a long rest."
_RAISINGS = {
    "Revivify": "It works for a minute after death.",
    "Raise Dead": f"It works for ten days after death. {_ORDEAL}",
    "Resurrection": f"It works for a century after death. {_ORDEAL}",
    "True Resurrection": "It works for 200 years after death.",
}
_HEALING = Recipe(only=LIVING)
_SIX_HEALED = Recipe(only=LIVING, targets=6)
_CURABLE = ("paralyzed", "blinded", "poisoned", "deafened")

HELPING = {
    **{name: Recipe(effects=(name.lower(),)) for name in _BOONS},
    **{
        name: Recipe(tags=(Tag.ON_THE_DEAD,), script=True, aside=aside)
        for name, aside in _RAISINGS.items()
    },
    "Aid": Recipe(targets=3, later=True, effects=("aid",), rider="aid"),
    "Beacon of Hope": Recipe(targets=ANY_NUMBER, effects=("beacon of hope",)),
    "Bless": Recipe(targets=3, more_targets=1, effects=("blessed",)),
    "Branding Smite": Recipe(later=True, effects=("branding smite",)),
    "Cure Wounds": _HEALING,
    "Dimension Door": Recipe(
        aim=Aim.SQUARE, tags=(Tag.UNSEEN,), later=True, script=True, choices=("alone", "together")
    ),
    "Divine Favor": Recipe(later=True, effects=("divine favor",)),
    "Enhance Ability": Recipe(
        more_targets=1,
        effects=("enhance ability",),
        rider="enhance ability",
        choices=ABILITIES,
        aside="Any temporary HP end with it. For Dexterity, a fall of 20 feet does no harm.",
    ),
    "Enlarge/Reduce": Recipe(
        aim=Aim.ALLY,
        script=True,
        choices=("enlarge", "reduce"),
        aside="Its size on the map stays as it is, unless you change it with /fight set.",
    ),
    "Expeditious Retreat": Recipe(effects=("expeditious retreat",), tags=(Tag.DASH, Tag.STANCE)),
    "False Life": Recipe(later=True, rider="false life"),
    "Feather Fall": Recipe(targets=5, effects=("feather fall",)),
    "Fire Shield": Recipe(later=True, effects=("fire shield",), choices=("warm", "chill")),
    "Fly": Recipe(more_targets=1, effects=("flying",), aside="If it ends in mid-air, use /fall."),
    "Freedom of Movement": Recipe(
        effects=("freedom of movement",), aside="Difficult ground should not slow it."
    ),
    "Goodberry": Recipe(aim=Aim.SELF, script=True),
    "Greater Invisibility": Recipe(effects=("invisible",)),
    "Greater Restoration": Recipe(rider="greater restoration"),
    "Haste": Recipe(effects=("hasted",)),
    "Heal": Recipe(only=LIVING, rider="heal"),
    "Healing Word": _HEALING,
    "Heroes' Feast": Recipe(targets=13, rider="heroes' feast"),
    "Heroism": Recipe(more_targets=1, effects=("heroism",), rider="heroism"),
    "Holy Aura": Recipe(aim=Aim.ALLY, tags=(Tag.SELECTIVE,), effects=("holy aura",)),
    "Invisibility": Recipe(
        more_targets=1, effects=along_with("invisible", "fleeting invisibility")
    ),
    "Lesser Restoration": Recipe(rider="lesser restoration", choices=_CURABLE),
    "Longstrider": Recipe(more_targets=1, effects=("longstrider",)),
    "Mass Cure Wounds": Recipe(only=LIVING, targets=6, together=60),
    "Mass Heal": Recipe(only=LIVING, targets=ANY_NUMBER, later=True, script=True),
    "Mass Healing Word": _SIX_HEALED,
    "Mirror Image": Recipe(effects=(Effect("mirror image", amount=3),)),
    "Misty Step": Recipe(aim=Aim.SQUARE, range=30, script=True),
    "Pass Without Trace": Recipe(
        aim=Aim.ALLY, range=30, targets=ANY_NUMBER, effects=("pass without trace",)
    ),
    "Prayer of Healing": _SIX_HEALED,
    "Protection From Energy": Recipe(effects=("protection from energy",), choices=ENERGIES),
    "Protection from Poison": Recipe(
        effects=("protection from poison",), rider="protection from poison"
    ),
    "Regenerate": Recipe(effects=("regenerating",)),
    "Reincarnate": Recipe(tags=(Tag.ON_THE_DEAD,)),
    "Remove Curse": Recipe(rider="remove curse"),
    "See Invisibility": Recipe(effects=("true sight",)),
    "Shield": Recipe(
        effects=(Effect("shielded", lasts=Until.ITS_TURN_STARTS),), tags=(Tag.STANCE,)
    ),
    "Spare the Dying": Recipe(only=LIVING, rider="spare the dying"),
    "True Seeing": Recipe(effects=(Effect("true sight", detail=TRUESIGHT),)),
    "Warding Bond": Recipe(effects=("warding bond",), rider="warding bond"),
}
