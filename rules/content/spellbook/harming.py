"""Recipes for the spells that deal damage."""

from rules.content.spellbook.recipe import (
    ANY_NUMBER,
    ENERGIES,
    LIVING,
    Recipe,
    along_with,
)
from rules.model import Ability, Aim, Effect, Only, Tag, Until

_BY_THE_NUMBERS = (
    "Burning Hands",
    "Circle of Death",
    "Cone of Cold",
    "Fire Bolt",
    "Fire Storm",
    "Fireball",
    "Flame Strike",
    "Inflict Wounds",
    "Lightning Bolt",
    "Poison Spray",
    "Sacred Flame",
    "Shatter",
)
_BY_A_SCRIPT = (
    "Acid Arrow",
    "Arcane Sword",
    "Cloudkill",
    "Faithful Hound",
    "Flaming Sphere",
    "Ice Storm",
    "Incendiary Cloud",
    "Insect Plague",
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
    "Acid Splash": Recipe(targets=2, together=5),
    "Arcane Hand": Recipe(script=True, aside="The hand only punches. Rule on any other use."),
    "Black Tentacles": Recipe(
        script=True,
        effects=("restrained",),
        escapable=True,
        aside="Escape rolls Strength, though Dexterity would do too.",
    ),
    "Blade Barrier": Recipe(script=True, choices=_WAYS),
    "Blight": Recipe(only=LIVING),
    "Call Lightning": Recipe(
        script=True, aside="It needs 100 feet of headroom. In a real storm, add 1d10."
    ),
    "Chain Lightning": Recipe(targets=4, more_targets=1, together=30),
    "Chill Touch": Recipe(effects=(Effect("chilled", lasts=Until.YOUR_TURN_STARTS),)),
    "Control Water": Recipe(script=True, aside="It is played as a whirlpool, without the pull."),
    "Delayed Blast Fireball": Recipe(aside="It bursts at once. If it was held, add the dice."),
    "Disintegrate": Recipe(
        rider="disintegrate",
        aside="It destroys a wall or sphere of force. Only True Resurrection or Wish undoes dust.",
    ),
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
    "Freezing Sphere": Recipe(aside="It bursts at once. It freezes water, and traps swimmers."),
    "Glyph of Warding": Recipe(
        aim=Aim.SQUARE,
        range=5,
        script=True,
        choices=ENERGIES,
        aside="It is played as explosive runes, which any enemy sets off.",
    ),
    "Guardian of Faith": Recipe(script=True, tags=(Tag.SELECTIVE,)),
    "Guiding Bolt": Recipe(effects=(Effect("glimmering", lasts=Until.YOUR_TURN_ENDS),)),
    "Harm": Recipe(script=True, rider="harm"),
    "Heat Metal": Recipe(
        script=True,
        effects=(Effect("scorched", lasts=Until.YOUR_TURN_STARTS),),
        aside="It assumes metal armour. A held object is dropped on a failed Constitution save.",
    ),
    "Hellish Rebuke": Recipe(script=True),
    "Magic Missile": Recipe(targets=3, more_targets=1, tags=(Tag.REPEATS,), script=True),
    "Meteor Swarm": Recipe(aside="Only one of its four bursts is played. None is hurt by two."),
    "Moonbeam": Recipe(script=True, aside="A shapechanger that fails takes its true form."),
    "Phantasmal Killer": Recipe(later=True, effects=along_with("frightened", "haunted")),
    "Power Word Kill": Recipe(aim=Aim.ENEMY, rider="power word kill"),
    "Prismatic Wall": Recipe(
        script=True,
        tags=(Tag.SELECTIVE,),
        choices=_WAYS,
        aside="Its glare blinds those within 20 feet, and its layers stop shots and spells.",
    ),
    "Produce Flame": Recipe(range=30),
    "Ray of Frost": Recipe(effects=(Effect("numbed", lasts=Until.YOUR_TURN_STARTS),)),
    "Scorching Ray": Recipe(targets=3, more_targets=1, tags=(Tag.REPEATS,)),
    "Shocking Grasp": Recipe(effects=(Effect("shocked", lasts=Until.ITS_TURN_STARTS),)),
    "Spirit Guardians": Recipe(script=True, tags=(Tag.SELECTIVE,), choices=_HOLY_OR_NOT),
    "Storm of Vengeance": Recipe(
        script=True,
        effects=(Effect("deafened", lasts=50),),
        aside="From its fifth round the storm also blinds, slows and spoils ranged attacks.",
    ),
    "Sunbeam": Recipe(
        script=True,
        effects=(Effect("blinded", lasts=Until.YOUR_TURN_STARTS),),
        aside="Until it ends, its caster sheds sunlight for 60 feet.",
    ),
    "Sunburst": Recipe(
        effects=(Effect("blinded", lasts=10),),
        repeats=Ability.CON,
        aside="It ends any spell of darkness in its area.",
    ),
    "Symbol": Recipe(
        aim=Aim.SQUARE, range=5, script=True, aside="It is played as one burst of the Death glyph."
    ),
    "Thunderwave": Recipe(push=10),
    "Vampiric Touch": Recipe(range=0, script=True, rider="vampiric touch"),
    "Vicious Mockery": Recipe(effects=(Effect("mocked", lasts=Until.ITS_TURN_ENDS),)),
    "Wall of Fire": Recipe(script=True, choices=_WAYS, aside="No one can see through the wall."),
    "Wall of Ice": Recipe(
        choices=_WAYS,
        aside="Draw it with /map wall. Ten feet have AC 12 and 30 HP, and a breach chills for 5d6.",
    ),
    "Wall of Thorns": Recipe(script=True, choices=_WAYS, aside="Crossing it should cost fourfold."),
    "Weird": Recipe(later=True, effects=along_with("frightened", "haunted")),
    "Wind Wall": Recipe(
        script=True, choices=_WAYS, aside="It also stops gas, fog and Small or smaller fliers."
    ),
}
