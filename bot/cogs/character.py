"""/character: making, changing and moving characters."""

from collections.abc import Callable
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Wego
from bot.cogs import _arrivals
from bot.cogs import _sheet_names as suggest
from bot.services import Character
from bot.ui import sheets
from bot.ui.callers import caller_of
from bot.ui.messages import Message
from bot.ui.outcomes import reply_played
from bot.ui.replies import Interaction, reply
from bot.ui.text import bold
from rules import characters
from rules.characters import Build, Options
from rules.characters.build import Points
from rules.model import HouseRules
from rules.model.commands import ChangeCounter
from rules.refusals import Refusal

_WHICH = "Which character, if not the one that you are using"
_SHEET = {
    "subclass": "Such as champion. For several classes, a comma list",
    "species": "Such as hill dwarf, lightfoot halfling or half-orc",
    "scores": "Str Dex Con Int Wis Cha, as in 16 14 14 10 12 8",
    "hp": "Maximum hit points",
    "ac": "Armour class, with everything counted",
    "armor": "The armour worn, or none",
    "speed": "Walking speed in feet",
    "feats": "Feats, fighting styles, invocations and the like, as a comma list",
    "points": "Which pool of spell points, chosen for good",
}
_suggest_for_sheet = app_commands.autocomplete(
    classes=suggest.classes, subclass=suggest.subclasses, feats=suggest.feats
)


async def _house_rules(interaction: Interaction) -> HouseRules:
    return (await interaction.client.services.campaigns.find(caller_of(interaction))).rules


async def _change(
    interaction: Interaction, name: str, change: Callable[[Character], Build]
) -> tuple[Character, Character]:
    """The character before and after."""
    before: list[Character] = []

    def noting(character: Character) -> Build:
        before.append(character)
        return change(character)

    after = await interaction.client.services.characters.edit(caller_of(interaction), noting, name)
    return before[-1], after


async def _amend(interaction: Interaction, name: str, change: Callable[[Build], Build]) -> None:
    before, after = await _change(interaction, name, lambda character: change(character.build))
    await reply(interaction, sheets.amended(before, after, await _house_rules(interaction)))


class Characters(commands.GroupCog, name="character", description="Make and change characters"):
    @app_commands.command(description="Make a character. A class and a level are enough")
    @app_commands.rename(classes="class")
    @app_commands.describe(
        name="The character's name",
        classes="Such as fighter, fighter 5/wizard 6, or fighter+wizard for both at once",
        level="From 1 to 20. With several classes, the character's total",
        **_SHEET,
    )
    @_suggest_for_sheet
    @app_commands.autocomplete(armor=suggest.armour, species=suggest.species)
    async def create(
        self, interaction: Interaction, name: str, classes: str, level: int,
        subclass: str | None = None, scores: str | None = None, hp: int | None = None,
        ac: int | None = None, armor: str | None = None, speed: int | None = None,
        feats: str | None = None, points: Points | None = None, species: str | None = None,
    ) -> None:  # fmt: skip
        options = Options(
            name=name, classes=classes, level=level, subclass=subclass, scores=scores, hp=hp,
            ac=ac, armor=armor, speed=speed, feats=feats, points=points, species=species,
        )  # fmt: skip
        rules = await _house_rules(interaction)
        build = characters.create(options, rules)
        made = await interaction.client.services.characters.create(caller_of(interaction), build)
        await reply(interaction, sheets.created(made, rules))

    @app_commands.command(description="Change a character. What you leave out stays as it is")
    @app_commands.rename(classes="class")
    @app_commands.describe(
        name=_WHICH,
        rename="A new name",
        classes="Its classes, as in /character create",
        level="Its level, whatever its XP. /character level is the usual way",
        size="From Tiny II to Gargantuan",
        shield="Whether it carries a shield",
        weapons="Its SRD weapons, as a comma list",
        masteries="2024: the weapons whose mastery it uses, if not those that it carries",
        skills="The skills that it is proficient in, as a comma list",
        tools="The tools that it is proficient with, as a comma list",
        expertise="The skills and tools that it is expert in, as a comma list",
        saves="The saves that it is proficient in, as a comma list",
        resistances="The damage types that it resists, as a comma list",
        **_SHEET,
    )
    @_suggest_for_sheet
    @app_commands.autocomplete(
        name=suggest.playable, armor=suggest.armour, size=suggest.sizes, weapons=suggest.weapons,
        skills=suggest.skills, expertise=suggest.skills, saves=suggest.saves,
        resistances=suggest.damage_types, tools=suggest.tools, species=suggest.species,
        masteries=suggest.weapons,
    )  # fmt: skip
    async def edit(
        self, interaction: Interaction, name: str = "", rename: str | None = None,
        classes: str | None = None, level: int | None = None, subclass: str | None = None,
        scores: str | None = None, hp: int | None = None, ac: int | None = None,
        armor: str | None = None, shield: bool | None = None, speed: int | None = None,
        size: str | None = None, weapons: str | None = None, feats: str | None = None,
        skills: str | None = None, expertise: str | None = None, saves: str | None = None,
        resistances: str | None = None, points: Points | None = None, species: str | None = None,
        tools: str | None = None, masteries: str | None = None,
    ) -> None:  # fmt: skip
        options = Options(
            name=rename, classes=classes, level=level, subclass=subclass, scores=scores, hp=hp,
            ac=ac, armor=armor, shield=shield, speed=speed, size=size, weapons=weapons, feats=feats,
            skills=skills, expertise=expertise, saves=saves, resistances=resistances, points=points,
            species=species,
            tools=tools, masteries=masteries,
        )  # fmt: skip
        if options == Options():
            raise Refusal("Say what to change, as in /character edit ac:17.")
        rules = await _house_rules(interaction)

        def edited(old: Character) -> Build:
            build = characters.edit(old.build, options, rules)
            return characters.refitted(old.build, build, options, old.vitals.inventory, rules)

        await reply(interaction, sheets.amended(*await _change(interaction, name, edited), rules))

    @app_commands.command(description="Go up a level, once you have the XP")
    @app_commands.rename(classes="class")
    @app_commands.describe(
        name=_WHICH,
        classes="The class to advance in, which may be a new one",
        subclass="The subclass, if this level brings one",
        feats="Feats, styles or invocations gained, as a comma list",
        scores=_SHEET["scores"],
        hp="The new maximum, if you rolled for it",
        points=_SHEET["points"],
    )
    @_suggest_for_sheet
    @app_commands.autocomplete(name=suggest.playable)
    async def level(
        self, interaction: Interaction, name: str = "", classes: str | None = None,
        subclass: str | None = None, feats: str | None = None, scores: str | None = None,
        hp: int | None = None, points: Points | None = None,
    ) -> None:  # fmt: skip
        options = Options(
            classes=classes, subclass=subclass, feats=feats, scores=scores, hp=hp, points=points
        )
        rules = await _house_rules(interaction)

        def risen(old: Character) -> Build:
            build = characters.level_up(old.build, old.xp, rules, options)
            return characters.refitted(old.build, build, options, old.vitals.inventory, rules)

        before, after = await _change(interaction, name, risen)
        await reply(interaction, sheets.levelled(before, after, rules), public=True)

    @app_commands.command(description="Add an attack to a sheet, or replace one of that name")
    @app_commands.describe(
        name="What the attack is called",
        bonus="Its bonus to hit, with everything counted",
        damage="Its damage with everything counted, as in 1d8+3 [slashing] + 1d6 [fire]",
        feet="Its range in feet, if it is a ranged weapon",
        character=_WHICH,
    )
    @app_commands.rename(feet="range")
    @app_commands.autocomplete(character=suggest.playable)
    async def attack(
        self, interaction: Interaction, name: str, bonus: int, damage: str, feet: int = 0,
        character: str = "",
    ) -> None:  # fmt: skip
        ruleset = (await _house_rules(interaction)).ruleset
        await _amend(
            interaction,
            character,
            lambda b: characters.add_attack(b, name, bonus, damage, feet, ruleset),
        )

    @app_commands.command(description="Add spells to a sheet")
    @app_commands.describe(
        name="An SRD or homebrew spell, or a comma list of them", character=_WHICH
    )
    @app_commands.autocomplete(name=suggest.spells, character=suggest.playable)
    async def spell(self, interaction: Interaction, name: str, character: str = "") -> None:
        ruleset = (await _house_rules(interaction)).ruleset
        await _amend(interaction, character, lambda b: characters.add_spell(b, name, ruleset))

    @app_commands.command(description="Track any other feature or item as a counter")
    @app_commands.describe(
        name="What it counts, such as Luck",
        uses="How many uses it has when full",
        recharge="What refills it. A long rest, unless you say",
        character=_WHICH,
    )
    @app_commands.autocomplete(character=suggest.playable)
    async def counter(
        self, interaction: Interaction, name: str, uses: int,
        recharge: Literal["long rest", "short rest", "round", "never"] = "long rest",
        character: str = "",
    ) -> None:  # fmt: skip
        ruleset = (await _house_rules(interaction)).ruleset
        await _amend(
            interaction,
            character,
            lambda b: characters.add_counter(b, name, uses, recharge, ruleset),
        )

    @app_commands.command(description="Spend from a counter, or from spell points, ki and the like")
    @app_commands.describe(
        name="The counter",
        amount="How much: 1 unless you say. A negative number gives some back",
        character=_WHICH,
    )
    @app_commands.autocomplete(name=suggest.counters, character=suggest.playable)
    async def spend(
        self, interaction: Interaction, name: str, amount: int = 1, character: str = ""
    ) -> None:
        command = ChangeCounter(name, f"{-amount:+}", character)
        played = await interaction.client.services.party.play(caller_of(interaction), command)
        await reply_played(interaction, played)

    @app_commands.command(
        description="Remove an attack, weapon, spell, feat, counter or saved roll"
    )
    @app_commands.describe(name="What to take off", character=_WHICH)
    @app_commands.autocomplete(name=suggest.removable, character=suggest.playable)
    async def remove(self, interaction: Interaction, name: str, character: str = "") -> None:
        rules = await _house_rules(interaction)
        await _amend(interaction, character, lambda build: characters.forget(build, name, rules))

    @app_commands.command(description="See a character's sheet")
    @app_commands.describe(name=_WHICH, share="Show it to the whole channel")
    @app_commands.autocomplete(name=suggest.playable)
    async def show(self, interaction: Interaction, name: str = "", share: bool = False) -> None:
        character = await interaction.client.services.characters.get(caller_of(interaction), name)
        await reply(
            interaction, sheets.whole(character, await _house_rules(interaction)), public=share
        )

    @app_commands.command(description="Choose which of your characters your commands are about")
    @app_commands.describe(name="The character. Leave it out to list yours")
    @app_commands.autocomplete(name=suggest.own)
    async def use(self, interaction: Interaction, name: str = "") -> None:
        service, caller = interaction.client.services.characters, caller_of(interaction)
        if name:
            await service.use(caller, name)
        await reply(interaction, sheets.roster(await service.list(caller)))

    @app_commands.command(description="Delete a character. You get a file that can bring it back")
    @app_commands.describe(name="The character")
    @app_commands.autocomplete(name=suggest.playable)
    async def delete(self, interaction: Interaction, name: str) -> None:
        gone = await interaction.client.services.characters.delete(caller_of(interaction), name)
        if not isinstance(gone, Character):
            await reply(interaction, f"{bold(gone.name)} is deleted. It was too damaged to save.")
            return
        text = f"{bold(gone.name)} is deleted. Save this file if you may want to import it again."
        await reply(
            interaction,
            Message(text, uploads=[_arrivals.file_of(gone, await _house_rules(interaction))]),
        )

    @app_commands.command(description="Save a character as a file")
    @app_commands.describe(name=_WHICH)
    @app_commands.autocomplete(name=suggest.playable)
    async def export(self, interaction: Interaction, name: str = "") -> None:
        character = await interaction.client.services.characters.get(caller_of(interaction), name)
        text = f"Here is {bold(character.name)}. `/character import` reads this, on any server."
        await reply(
            interaction,
            Message(text, uploads=[_arrivals.file_of(character, await _house_rules(interaction))]),
        )

    @app_commands.command(name="import", description="Bring in a character, or update one")
    @app_commands.describe(
        file="JSON from D&D Beyond, Foundry or /character export", points=_SHEET["points"]
    )
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, points: Points | None = None
    ) -> None:
        await _arrivals.import_character(interaction, file, points)


async def setup(bot: Wego) -> None:
    await bot.add_cog(Characters())
