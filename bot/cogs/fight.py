"""/fight: setting a fight up, looking at it, and ending it."""

from dataclasses import replace
from datetime import timedelta
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Wego
from bot.cogs import _monster_names, _names, _starting
from bot.durations import read_duration
from bot.importers.maps.backdrop import read_backdrop
from bot.importers.monsters import read_monsters
from bot.services import PaceOffer
from bot.services.forecasts import Forecasts, Progress
from bot.ui import pace
from bot.ui.attachments import read_attachment
from bot.ui.callers import caller_of, in_turn, seat_of
from bot.ui.completion import completer
from bot.ui.fight import board, forecast, imported, screens, story
from bot.ui.fight.saved import confirmation, put_away
from bot.ui.outcomes import play, play_and_reply, reply_played
from bot.ui.permissions import shortfall
from bot.ui.replies import Interaction, reply, update
from bot.ui.text import bold
from rules import content
from rules.grid.presets import PRESETS
from rules.model import FOES, PARTY, Size
from rules.model.commands import AddMonsters, End, Explore, Remove, SetCreature, Surprise
from rules.names import fold, pick
from rules.refusals import Refusal

_FORECAST_COST = 10  # against the member's rate limit
_UNNAMED = "Fight"
_SIDES = _names.fixed((FOES, PARTY))
_WHO = "A creature, a group such as goblins, or a comma list"
_SCORES = "Str Dex Con Int Wis Cha, such as 16 14 14 10 12 8"


async def _saved_names(interaction: Interaction) -> list[str]:
    return await interaction.client.services.saved_fights.names(caller_of(interaction))


class FightCommands(commands.GroupCog, name="fight", description="Set up, look at or end a fight"):
    def __init__(self, bot: Wego) -> None:
        self.bot = bot
        self.forecasts = Forecasts(bot.host.workers)

    async def cog_unload(self) -> None:
        self.forecasts.close()

    @app_commands.command(description="Start a fight here as its GM or, in a DM, prepare one")
    @app_commands.rename(map_file="map")
    @app_commands.describe(
        name="What to call the fight",
        map_file="A map: Universal VTT, donjon, Watabou, or rows of . (floor) and # (wall)",
        preset="A ready map, instead of a file",
        picture="Your own picture, to lie under the map's grid",
        saved="A fight that a GM of this campaign has saved, with its map and monsters",
    )
    @app_commands.autocomplete(preset=_names.fixed(PRESETS), saved=completer(_saved_names))
    async def start(
        self,
        interaction: Interaction,
        name: str = _UNNAMED,
        map_file: discord.Attachment | None = None,
        preset: str = "",
        picture: discord.Attachment | None = None,
        saved: str = "",
    ) -> None:
        if saved:
            if map_file or preset or picture:
                raise Refusal("A saved fight has its own map. Leave out map, preset and picture.")
            title = "" if name == _UNNAMED else name
            played = await self.bot.services.saved_fights.start(
                caller_of(interaction), saved, title
            )
            await _starting.welcome_gm(interaction, played)
            return
        if map_file and preset:
            raise Refusal("A fight has one map. Give either map or preset.")
        if picture and not (map_file or preset):
            raise Refusal("A picture lies under a grid. Give map or preset as well.")
        ground = await _starting.read_map_file(interaction, map_file) if map_file else None
        if preset:
            ground = _starting.ready_map(pick(preset, PRESETS, "preset"))
        if ground and picture:
            backdrop = await read_attachment(interaction, picture, read_backdrop)
            ground = replace(ground, picture=backdrop)
        laid = (ground.grid, ground.entrances, ground.picture, ground.lighting) if ground else ()
        played = await self.bot.services.fights.start(caller_of(interaction), name, *laid)
        if ground:
            await _starting.show_import(interaction, played.seat, ground)
        await _starting.welcome_gm(interaction, played)

    @app_commands.command(description="GM: keep this map and its monsters, to start them later")
    @app_commands.describe(name="What to save it as, which no player sees. A used name is replaced")
    @app_commands.autocomplete(name=completer(_saved_names))
    async def save(self, interaction: Interaction, name: str) -> None:
        stored = await self.bot.services.saved_fights.save(caller_of(interaction), name)
        await reply(interaction, confirmation(stored))

    @app_commands.command(description="GM: delete a saved fight")
    @app_commands.describe(saved="Its whole name")
    @app_commands.autocomplete(saved=completer(_saved_names))
    async def delete(self, interaction: Interaction, saved: str) -> None:
        name = await self.bot.services.saved_fights.delete(caller_of(interaction), saved)
        await reply(interaction, f"Deleted the saved fight {bold(name)}.")

    @app_commands.command(description="GM: add monsters from the bestiary")
    @app_commands.describe(
        monster="An SRD monster or one that you imported. To find one, type such as: undead cr 3",
        count="How many (default: 1)",
        side="foes (the default), party, or any other word for a further side",
        at="The square to put them at, such as C4",
        hidden="Whether they start hidden from the other sides",
        name="Another name for them",
        hp="Hit points, instead of the average",
        ac="Armour class",
        scores=_SCORES,
        cr="Challenge rating, which sets the XP, such as 1/4",
        attack="Replaces their attacks, such as: Slam +9 2d8+5",
    )
    @app_commands.autocomplete(
        monster=completer(_monster_names.names, also=_monster_names.described), side=_SIDES
    )
    async def add(
        self,
        interaction: Interaction,
        monster: str,
        count: int = 1,
        side: str = FOES,
        at: str = "",
        hidden: bool = False,
        name: str | None = None,
        hp: int | None = None,
        ac: int | None = None,
        scores: str | None = None,
        cr: str | None = None,
        attack: str | None = None,
    ) -> None:
        sheet = await self.bot.services.bestiary.monster(caller_of(interaction), monster)
        sheet = content.customised(
            sheet, name=name, hp=hp, ac=ac, scores=scores, cr=cr, attack=attack
        )
        await play_and_reply(interaction, AddMonsters(sheet, count, side, at, hidden))

    @app_commands.command(description="GM: say who is caught by surprise this round")
    @app_commands.describe(who=_WHO, state="wary: acts after the ambush. unwary: loses the round")
    @app_commands.autocomplete(who=_names.creatures)
    async def surprise(
        self, interaction: Interaction, who: str, state: Literal["wary", "unwary"]
    ) -> None:
        await play_and_reply(interaction, Surprise(who, state))

    @app_commands.command(name="set", description="GM: change a creature, or fire its Ready")
    @app_commands.describe(
        who=_WHO,
        name="A new name",
        hp="Current hit points",
        max_hp="Maximum hit points",
        ac="Armour class",
        speed="Speed in feet",
        scores=_SCORES,
        cr="Challenge rating, such as 1/4",
        size="From Tiny II to Gargantuan",
        side="party, foes, or any other word",
        owner="The member who gives its orders, as for a hireling",
        initiative="Its total in this round's contests",
        hidden="Whether it is hidden from the other sides",
        riding="Whether it is mounted, on any mount beside it. It makes casting harder",
        aboard="Whether it is on a moving ship, which makes casting harder",
        backless="Whether it can leave at full speed without provoking",
        important="Whether it goes below 0 hit points like a character, instead of dying",
        engaged="Without a map: whom it is next to, or none",
        awake="Whether it takes part, or stays put until it notices someone",
        ready="Fire the order that it has readied",
        height="Feet above the ground. One that cannot fly stands on something",
        lair="Whether it is in its lair, and so has its lair actions",
    )
    @app_commands.autocomplete(
        who=_names.creatures,
        size=_names.fixed(size.label for size in Size),
        side=_SIDES,
        engaged=_names.creatures,
    )
    async def set_creature(
        self,
        interaction: Interaction,
        who: str,
        name: str | None = None,
        hp: int | None = None,
        max_hp: int | None = None,
        ac: int | None = None,
        speed: int | None = None,
        scores: str | None = None,
        cr: str | None = None,
        size: str | None = None,
        side: str | None = None,
        owner: discord.User | None = None,
        initiative: int | None = None,
        hidden: bool | None = None,
        riding: bool | None = None,
        aboard: bool | None = None,
        backless: bool | None = None,
        important: bool | None = None,
        engaged: str | None = None,
        ready: bool = False,
        height: int | None = None,
        awake: bool | None = None,
        lair: bool | None = None,
    ) -> None:
        change = SetCreature(
            who,
            name=name,
            hp=hp,
            max_hp=max_hp,
            ac=ac,
            speed=speed,
            scores=None if scores is None else content.read_scores(scores),
            cr=None if cr is None else content.read_cr(cr),
            size=size,
            side=side,
            owner=owner.id if owner else None,
            initiative=initiative,
            hidden=hidden,
            riding=riding,
            aboard=aboard,
            backless=backless,
            important=important,
            engaged=engaged,
            fire_ready=ready,
            height=height,
            awake=awake,
            lair=lair,
        )
        await play_and_reply(interaction, change)

    @app_commands.command(description="The fight as you know it now, privately")
    @app_commands.describe(repost="Also post the board again, at the foot of the channel")
    async def status(self, interaction: Interaction, repost: bool = False) -> None:
        fights, seat = self.bot.services.fights, await seat_of(interaction)
        if repost:
            await fights.repost_board(caller_of(interaction))
        backdrop = await fights.backdrop(seat.id)
        await reply(interaction, await in_turn(interaction, screens.status, seat, backdrop))
        if repost and (warning := await shortfall(interaction)):
            await reply(interaction, warning)

    @app_commands.command(description="What you know of the fight so far, privately")
    async def log(self, interaction: Interaction) -> None:
        events = await self.bot.services.fights.log(caller_of(interaction))
        await reply(interaction, await in_turn(interaction, story.log, events))

    @app_commands.command(
        name="forecast", description="GM: how the fight is likely to go from here"
    )
    @app_commands.describe(fights="How many times to play it out (default: 500)")
    async def foretell(self, interaction: Interaction, fights: int = 500) -> None:
        seat, member = await seat_of(interaction), interaction.user.id
        if not seat.actor.gm:
            raise Refusal("Only the GM can ask for a forecast, because it uses secrets. Ask them.")
        self.bot.services.limits.spend(member, _FORECAST_COST)

        async def show(progress: Progress) -> None:
            await update(interaction, forecast.under_way(progress))

        seed = self.bot.host.new_seed()
        first, *rest = forecast.result(
            await self.forecasts.run(member, seat.fight, fights, seed, show)
        )
        await update(interaction, first)
        await reply(interaction, rest)

    @app_commands.command(name="import", description="GM: add monsters to the campaign's bestiary")
    @app_commands.describe(
        file="An Open5e book (zip or JSON), 5etools homebrew JSON, or stat blocks as text"
    )
    async def import_monsters(self, interaction: Interaction, file: discord.Attachment) -> None:
        found = await read_attachment(interaction, file, read_monsters)
        replaced = await self.bot.services.bestiary.add(caller_of(interaction), found.sheets)
        await reply(interaction, await in_turn(interaction, imported.report, found, replaced))

    @app_commands.command(
        description="GM: resolve by itself when orders are late, for play by post"
    )
    @app_commands.describe(every="The time allowed for orders, such as 10m or 24h, or off")
    async def deadline(self, interaction: Interaction, every: str) -> None:
        allowed = (
            None if fold(every) in ("off", "none") else timedelta(seconds=read_duration(every))
        )
        played = await self.bot.services.fights.set_deadline(caller_of(interaction), allowed)
        await reply_played(interaction, played, board.due(played.seat.deadline) or "No deadline.")
        if allowed:
            await pace.offer(interaction, played.seat.campaign, PaceOffer.DEADLINE)

    @app_commands.command(description="Take a creature out of the fight: your own or, as GM, any")
    @app_commands.describe(who=_WHO)
    @app_commands.autocomplete(who=_names.charges)
    async def remove(self, interaction: Interaction, who: str) -> None:
        await play_and_reply(
            interaction, Remove(who), "Removed. The GM's `/undo` brings them back."
        )

    @app_commands.command(description="GM: award the XP so far, and explore the map with no rounds")
    async def explore(self, interaction: Interaction) -> None:
        await play_and_reply(interaction, Explore(), "Exploring. You will be told of any contact.")

    @app_commands.command(description="GM: end the fight and award its XP")
    @app_commands.describe(xp="The XP to share out, instead of that of the defeated")
    async def end(self, interaction: Interaction, xp: int | None = None) -> None:
        played = await play(interaction, End(xp))
        if played.seat.preparing:  # /undo in this DM would now mean the table's fight
            await reply(interaction, put_away(played.seat.id))
        else:
            await reply_played(interaction, played, done="")
            await reply(interaction, "The fight is over. `/undo` reopens it.")


async def setup(bot: Wego) -> None:
    await bot.add_cog(FightCommands(bot))
