"""Recipes for the spells that hold, weaken or undo."""

from rules.content.spellbook.recipe import (
    ABILITIES,
    ANY_NUMBER,
    HUMANOIDS,
    ITS_TEXT,
    Recipe,
    along_with,
)
from rules.model import (
    ROUNDS_PER_DAY,
    ROUNDS_PER_HOUR,
    ROUNDS_PER_MINUTE,
    Ability,
    Aim,
    Effect,
    Only,
    Size,
    Tag,
    Until,
)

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
_MINUTE, _HOUR, _DAY = ROUNDS_PER_MINUTE, ROUNDS_PER_HOUR, ROUNDS_PER_DAY
_HUNT = ((3, 8 * _HOUR), (5, _DAY))
_OBEYS = "It now obeys the caster. Give its orders as the caster's player directs."

HINDERING = {
    **dict.fromkeys(_SAVE_THEN_RULING, Recipe(ruling=ITS_TEXT)),
    "Animal Friendship": Recipe(
        only=_BEASTS, more_targets=1, effects=_CHARM, rider="animal friendship"
    ),
    "Bane": Recipe(targets=3, more_targets=1, effects=("baned",)),
    "Banishment": Recipe(
        more_targets=1,
        effects=("banished",),
        aside="A creature from another plane does not return, if the spell runs its full minute.",
    ),
    "Bestow Curse": Recipe(
        effects=("accursed",),
        choices=("attacks", "necrotic", *ABILITIES),
        longer=((4, 10 * _MINUTE), (5, 8 * _HOUR), (7, _DAY), (9, None)),
        unbound_from=5,
        aside="Add the necrotic curse to spells with no attack roll. Any other curse is yours.",
    ),
    "Blindness/Deafness": Recipe(
        more_targets=1, effects=("blinded",), repeats=Ability.CON, choices=("blinded", "deafened")
    ),
    "Charm Person": Recipe(only=HUMANOIDS, more_targets=1, together=30, effects=_CHARM),
    "Color Spray": Recipe(
        script=True, later=True, effects=(Effect("blinded", lasts=Until.YOUR_TURN_STARTS),)
    ),
    "Command": Recipe(
        only=_NOT_UNDEAD,
        more_targets=1,
        together=30,
        rider="command",
        aside="It fails if the word is not understood, or if obeying would do harm.",
        choices=("grovel", "halt", "flee", "approach", "drop"),
    ),
    "Compulsion": Recipe(targets=ANY_NUMBER, ruling=ITS_TEXT),
    "Confusion": Recipe(wider=5, effects=("confused",), repeats=_WIS, rider="confused"),
    "Contagion": Recipe(ruling=ITS_TEXT),
    "Counterspell": Recipe(aim=_ENEMY, script=True),
    "Darkness": Recipe(
        aim=Aim.SQUARE,
        script=True,
        aside="It stays put, even if cast on something that is carried.",
    ),
    "Dispel Magic": Recipe(aim=Aim.SQUARE, script=True),
    "Dominate Beast": Recipe(only=_BEASTS, effects=_DOMINATION, ruling=_OBEYS),
    "Dominate Monster": Recipe(effects=_DOMINATION, ruling=_OBEYS),
    "Dominate Person": Recipe(only=HUMANOIDS, effects=_DOMINATION, ruling=_OBEYS),
    "Earthquake": Recipe(
        script=True, effects=("prone",), rider="sleet storm", aside="Fissures and falls are yours."
    ),
    "Entangle": Recipe(script=True, effects=("restrained",), escapable=True),
    "Enthrall": Recipe(targets=ANY_NUMBER, ruling=ITS_TEXT),
    "Eyebite": Recipe(
        range=60,
        script=True,
        effects=("asleep",),
        choices=("asleep", "frightened", "sickened"),
        aside="One that it frightens must Dash away. One that has saved cannot be tried again.",
    ),
    "Faerie Fire": Recipe(effects=("outlined",)),
    "Fear": Recipe(
        effects=along_with("frightened", "panicked"), aside="Those who fail drop what they hold."
    ),
    "Flesh to Stone": Recipe(
        effects=("hardening",),
        aside="It does nothing to a body that is not flesh: use /condition remove:hardening. "
        "If it is kept up for the full minute, the stone is permanent.",
    ),
    "Fog Cloud": Recipe(aim=Aim.SQUARE, wider=20, script=True),
    "Geas": Recipe(
        effects=("charmed",),
        longer=((7, 365 * _DAY), (9, None)),
        aside="It must be understood. Disobeying costs 5d10 psychic, once a day.",
    ),
    "Grease": Recipe(script=True, effects=("prone",)),
    "Gust of Wind": Recipe(
        script=True,
        push=15,
        aside="Walking into it costs double. It clears gas and fog, and a bonus action turns it.",
    ),
    "Hex": Recipe(aim=_ENEMY, script=True, longer=_HUNT, effects=("hexed",), choices=ABILITIES),
    "Hideous Laughter": Recipe(effects=("laughing", "prone"), repeats=_WIS, rider="laughing"),
    "Hold Monster": Recipe(
        only=_NOT_UNDEAD, more_targets=1, together=30, effects=("paralyzed",), repeats=_WIS
    ),
    "Hold Person": Recipe(
        only=HUMANOIDS, more_targets=1, together=30, effects=("paralyzed",), repeats=_WIS
    ),
    "Hunter's Mark": Recipe(aim=_ENEMY, script=True, longer=_HUNT, effects=("marked",)),
    "Hypnotic Pattern": Recipe(effects=along_with("charmed", "hypnotised")),
    "Irresistible Dance": Recipe(aim=_ENEMY, effects=("dancing",), rider="dancing"),
    "Mass Suggestion": Recipe(targets=12, ruling=ITS_TEXT),
    "Maze": Recipe(
        aim=_ENEMY, effects=("mazed",), aside="A minotaur or a goristro escapes with no check."
    ),
    "Polymorph": Recipe(script=True, rider="polymorph"),
    "Power Word Stun": Recipe(aim=_ENEMY, effects=("stunned",), repeats=Ability.CON, script=True),
    "Ray of Enfeeblement": Recipe(effects=("enfeebled",), repeats=Ability.CON),
    "Resilient Sphere": Recipe(only=Only(largest=Size.LARGE), script=True, effects=("enclosed",)),
    "Silence": Recipe(aim=Aim.SQUARE, script=True),
    "Sleep": Recipe(only=_NOT_UNDEAD, script=True, later=True, effects=("asleep",)),
    "Sleet Storm": Recipe(script=True, effects=("prone",), rider="sleet storm"),
    "Slow": Recipe(tags=(Tag.SELECTIVE,), script=True, effects=("slowed",), repeats=_WIS),
    "Stinking Cloud": Recipe(script=True, rider="retching"),
    "True Strike": Recipe(aim=_ENEMY, script=True),
    "Web": Recipe(
        script=True,
        effects=("restrained",),
        escapable=True,
        aside="It needs something to hold it up. Fire clears it, and deals 2d4 to those in it.",
    ),
}
