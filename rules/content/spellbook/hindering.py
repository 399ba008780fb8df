"""Recipes for the spells that hold, weaken or undo."""

from rules.content.spellbook.recipe import (
    ABILITIES,
    ANY_NUMBER,
    HUMANOIDS,
    ITS_TEXT,
    Recipe,
    along_with,
)
from rules.model import Ability, Aim, Effect, Only, Tag, Until

# The bot rolls the save, and the GM rules on whoever fails it.
_SAVE_THEN_RULING = (
    "Calm Emotions",
    "Imprisonment",
    "Modify Memory",
    "Planar Binding",
    "Suggestion",
)
_ENEMY, _WIS = Aim.ENEMY, Ability.WIS
_BEASTS = Only(types=("beast",))
_NOT_UNDEAD = Only(except_types=("undead",))
_CHARM = along_with("charmed", "beguiled")
_DOMINATION = along_with("charmed", "dominated")
_OBEYS = "It now obeys the caster. Give its orders as the caster's player directs."

HINDERING = {
    **dict.fromkeys(_SAVE_THEN_RULING, Recipe(ruling=ITS_TEXT)),
    "Animal Friendship": Recipe(only=_BEASTS, more_targets=1, effects=_CHARM),
    "Bane": Recipe(targets=3, more_targets=1, effects=("baned",)),
    "Banishment": Recipe(
        more_targets=1,
        effects=("banished",),
        aside="A creature from another plane does not return, if the spell runs its full minute.",
    ),
    "Bestow Curse": Recipe(
        effects=("accursed",),
        choices=("attacks", "necrotic", *ABILITIES),
        aside="It is kept for a minute. Above 3rd level it should last longer.",
    ),
    "Blindness/Deafness": Recipe(
        more_targets=1, effects=("blinded",), repeats=Ability.CON, choices=("blinded", "deafened")
    ),
    "Charm Person": Recipe(only=HUMANOIDS, more_targets=1, effects=_CHARM),
    "Color Spray": Recipe(
        script=True, later=True, effects=(Effect("blinded", lasts=Until.YOUR_TURN_STARTS),)
    ),
    "Command": Recipe(
        only=_NOT_UNDEAD,
        more_targets=1,
        rider="command",
        choices=("grovel", "halt", "flee", "approach", "drop"),
    ),
    "Compulsion": Recipe(targets=ANY_NUMBER, ruling=ITS_TEXT),
    "Confusion": Recipe(wider=5, effects=("confused",), repeats=_WIS, rider="confused"),
    "Contagion": Recipe(ruling=ITS_TEXT),
    "Counterspell": Recipe(aim=_ENEMY, script=True),
    "Darkness": Recipe(aim=Aim.SQUARE, script=True),
    "Dispel Magic": Recipe(aim=Aim.SQUARE, script=True),
    "Dominate Beast": Recipe(only=_BEASTS, effects=_DOMINATION, ruling=_OBEYS),
    "Dominate Monster": Recipe(effects=_DOMINATION, ruling=_OBEYS),
    "Dominate Person": Recipe(only=HUMANOIDS, effects=_DOMINATION, ruling=_OBEYS),
    "Earthquake": Recipe(script=True, effects=("prone",), aside="Fissures and falls are yours."),
    "Entangle": Recipe(script=True, effects=("restrained",), escapable=True),
    "Enthrall": Recipe(targets=ANY_NUMBER, ruling=ITS_TEXT),
    "Eyebite": Recipe(
        range=60,
        script=True,
        effects=("asleep",),
        choices=("asleep", "frightened", "sickened"),
        aside="One that it frightens must Dash away.",
    ),
    "Faerie Fire": Recipe(effects=("outlined",)),
    "Fear": Recipe(
        effects=along_with("frightened", "panicked"), aside="Those who fail drop what they hold."
    ),
    "Flesh to Stone": Recipe(effects=("hardening",)),
    "Fog Cloud": Recipe(aim=Aim.SQUARE, wider=20, script=True),
    "Geas": Recipe(effects=("charmed",), aside="Disobeying costs 5d10 psychic, once a day."),
    "Grease": Recipe(script=True, effects=("prone",)),
    "Gust of Wind": Recipe(script=True, push=15, aside="Walking into the wind costs double."),
    "Hex": Recipe(aim=_ENEMY, script=True, effects=("hexed",), choices=ABILITIES),
    "Hideous Laughter": Recipe(effects=("laughing", "prone"), repeats=_WIS, rider="laughing"),
    "Hold Monster": Recipe(only=_NOT_UNDEAD, more_targets=1, effects=("paralyzed",), repeats=_WIS),
    "Hold Person": Recipe(only=HUMANOIDS, more_targets=1, effects=("paralyzed",), repeats=_WIS),
    "Hunter's Mark": Recipe(aim=_ENEMY, script=True, effects=("marked",)),
    "Hypnotic Pattern": Recipe(effects=along_with("charmed", "hypnotised")),
    "Irresistible Dance": Recipe(aim=_ENEMY, effects=("dancing",), rider="dancing"),
    "Mass Suggestion": Recipe(targets=12, ruling=ITS_TEXT),
    "Maze": Recipe(aim=_ENEMY, effects=("mazed",)),
    "Polymorph": Recipe(script=True, rider="polymorph"),
    "Power Word Stun": Recipe(aim=_ENEMY, effects=("stunned",), repeats=Ability.CON, script=True),
    "Ray of Enfeeblement": Recipe(effects=("enfeebled",), repeats=Ability.CON),
    "Resilient Sphere": Recipe(effects=("enclosed",)),
    "Silence": Recipe(aim=Aim.SQUARE, script=True),
    "Sleep": Recipe(only=_NOT_UNDEAD, script=True, later=True, effects=("asleep",)),
    "Sleet Storm": Recipe(script=True, effects=("prone",), rider="sleet storm"),
    "Slow": Recipe(tags=(Tag.SELECTIVE,), script=True, effects=("slowed",), repeats=_WIS),
    "Stinking Cloud": Recipe(script=True, rider="retching"),
    "True Strike": Recipe(aim=_ENEMY, script=True),
    "Web": Recipe(script=True, effects=("restrained",), escapable=True),
}
