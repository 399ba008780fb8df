"""Recipes for the spells that deal damage."""

from rules.content.spellbook.recipe import (
    ANY_NUMBER,
    ENERGIES,
    LIVING,
    Recipe,
    along_with,
    briefly,
    through_next_round,
)
from rules.model import Ability, Aim, Effect, Only, Tag

_BY_THE_NUMBERS = (
    "Burning Hands",
    "Circle of Death",
    "Cone of Cold",
    "Fire Bolt",
    "Fire Storm",
    "Fireball",
    "Flame Strike",
    "Freezing Sphere",
    "Inflict Wounds",
    "Lightning Bolt",
    "Meteor Swarm",
    "Poison Spray",
    "Sacred Flame",
    "Shatter",
)
_BY_A_SCRIPT = (
    "Acid Arrow",
    "Arcane Sword",
    "Call Lightning",
    "Cloudkill",
    "Faithful Hound",
    "Flaming Sphere",
    "Ice Storm",
    "Incendiary Cloud",
    "Insect Plague",
    "Moonbeam",
    "Prismatic Spray",
    "Spike Growth",
    "Spiritual Weapon",
)
_WAYS = ("across", "lengthwise")
_HOLY_OR_NOT = ("radiant", "necrotic")
_OTHERWORLDLY = Only(types=("celestial", "elemental", "fey", "fiend", "undead"))

HARMING = {
    **dict.fromkeys(_BY_THE_NUMBERS, Recipe()),
    **dict.fromkeys(_BY_A_SCRIPT, Recipe(script=True)),
    **dict.fromkeys(
        ("Blade Barrier", "Wall of Thorns", "Wind Wall"), Recipe(script=True, choices=_WAYS)
    ),
    "Acid Splash": Recipe(targets=2),
    "Arcane Hand": Recipe(script=True, aside="The hand only punches. Rule on any other use."),
    "Black Tentacles": Recipe(script=True, effects=("restrained",), escapable=True),
    "Blight": Recipe(only=LIVING),
    "Chain Lightning": Recipe(targets=4, more_targets=1),
    "Chill Touch": Recipe(effects=(through_next_round("chilled"),)),
    "Control Water": Recipe(script=True, aside="It is played as a whirlpool, without the pull."),
    "Delayed Blast Fireball": Recipe(aside="It bursts at once. If it was held, add the dice."),
    "Disintegrate": Recipe(rider="disintegrate"),
    "Divine Word": Recipe(targets=ANY_NUMBER, rider="divine word"),
    "Dream": Recipe(aside="It is played as a nightmare, and assumes that the target is asleep."),
    "Eldritch Blast": Recipe(tags=(Tag.REPEATS,)),
    "Feeblemind": Recipe(unavoidable=True, effects=("feebleminded",)),
    "Finger of Death": Recipe(aside="A humanoid that it kills rises as the caster's zombie."),
    "Flame Blade": Recipe(aim=Aim.SELF, script=True),
    "Forbiddance": Recipe(
        range=5,
        only=_OTHERWORLDLY,
        script=True,
        tags=(Tag.SELECTIVE,),
        choices=_HOLY_OR_NOT,
        aside="No one can teleport or cross the planes into the area.",
    ),
    "Glyph of Warding": Recipe(aim=Aim.SQUARE, range=5, script=True, choices=ENERGIES),
    "Guardian of Faith": Recipe(script=True, tags=(Tag.SELECTIVE,)),
    "Guiding Bolt": Recipe(effects=(through_next_round("glimmering"),)),
    "Harm": Recipe(script=True, rider="harm"),
    "Heat Metal": Recipe(
        script=True,
        unavoidable=True,
        effects=(briefly("scorched"),),
        aside="It assumes metal armour. A target that fails its save drops a metal weapon instead.",
    ),
    "Hellish Rebuke": Recipe(script=True),
    "Magic Missile": Recipe(targets=3, more_targets=1, tags=(Tag.REPEATS,), script=True),
    "Phantasmal Killer": Recipe(later=True, effects=along_with("frightened", "haunted")),
    "Power Word Kill": Recipe(aim=Aim.ENEMY, rider="power word kill"),
    "Prismatic Wall": Recipe(
        script=True,
        tags=(Tag.SELECTIVE,),
        choices=_WAYS,
        aside="Its glare blinds those within 20 feet, and its layers stop shots and spells.",
    ),
    "Produce Flame": Recipe(range=30),
    "Ray of Frost": Recipe(effects=(briefly("numbed"),)),
    "Scorching Ray": Recipe(targets=3, more_targets=1, tags=(Tag.REPEATS,)),
    "Shocking Grasp": Recipe(effects=(Effect("shocked", rounds=1),)),
    "Spirit Guardians": Recipe(script=True, tags=(Tag.SELECTIVE,), choices=_HOLY_OR_NOT),
    "Storm of Vengeance": Recipe(
        script=True,
        effects=(Effect("deafened", rounds=50),),
        aside="From its fifth round the storm also blinds, slows and spoils ranged attacks.",
    ),
    "Sunbeam": Recipe(script=True, effects=(briefly("blinded"),)),
    "Sunburst": Recipe(effects=(Effect("blinded", rounds=10),), repeats=Ability.CON),
    "Symbol": Recipe(
        aim=Aim.SQUARE, range=5, script=True, aside="It is played as one burst of the Death glyph."
    ),
    "Thunderwave": Recipe(push=10),
    "Vampiric Touch": Recipe(range=0, script=True, rider="vampiric touch"),
    "Vicious Mockery": Recipe(effects=(briefly("mocked"),)),
    "Wall of Fire": Recipe(script=True, choices=_WAYS, aside="No one can see through the wall."),
    "Wall of Ice": Recipe(choices=_WAYS, aside="The wall is solid: draw it with /map wall."),
    "Weird": Recipe(later=True, effects=along_with("frightened", "haunted")),
}
