"""Giving orders by command or in plain words: /join, /declare, /observe and messages in a DM."""

import logging
from dataclasses import replace
from typing import Literal

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot import lengths
from bot.client import Wego
from bot.cogs import _arrivals, _names, _sheet_names
from bot.services import Caller, NoCharacter, Repeated, WhichFight
from bot.ui import choosing, outcomes
from bot.ui.callers import caller_of, seat_of
from bot.ui.fight import board, pauses, showing
from bot.ui.fight.plainly import plain_refusals
from bot.ui.messages import Message
from bot.ui.overflow import at_most
from bot.ui.replies import Interaction, Offer, failure_message, pages, reply
from rules import views
from rules.model import Draft
from rules.model.commands import Declare, Observe, Say
from rules.names import require_fits

log = logging.getLogger(__name__)


class Orders(commands.Cog):
    def __init__(self, bot: Wego) -> None:
        self.bot = bot

    @app_commands.command(description="Enter this channel's fight")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @app_commands.describe(
        character="Which of your characters (default: the one in use)",
        at="The square to enter at, such as C4",
    )
    @app_commands.autocomplete(character=_sheet_names.own)
    async def join(self, interaction: Interaction, character: str = "", at: str = "") -> None:
        try:
            await _arrivals.join(interaction, caller_of(interaction), character, at)
        except NoCharacter as none:
            make = board.join_button((await seat_of(interaction)).id)
            raise Offer(str(none), replace(make, label="Make or import one")) from None

    @app_commands.command(description="Give your secret order. With no option, open the panel")
    @app_commands.describe(
        action="An attack, spell or feature, or dash, dodge, help, hide, shove, delay, surrender…",
        target="A creature, a group, a square, or a list to split your attacks among",
        move="A square, toward X, away from X, back from X, up 30, take cover, scatter, flee…",
        bonus="A bonus action, such as: healing word on Ana",
        fallback="If the target is gone or out of reach: other targets, any, dash or dodge",
        level="The level at which to cast the spell",
        parry="How many attacks to keep for parrying",
        vital="Vital strike: −5 to hit, for more damage",
        first="Whether to move or to act first",
        when="Ready the order until this happens, such as: a goblin comes within reach",
        cover="The target's cover, when there is no map",
        flanking="Whether you flank the target, when there is no map",
        note="Anything else, for the GM to rule on",
        share="Show the order to the table",
        who="Whom the order is for: a summon or, for the GM, any creature or group",
        using="What to add: a smite, a manoeuvre, advantage, +2 to hit, +1d8 fire, nonlethal…",
        extra="The further action that Action Surge or Haste grants",
        legendary="Legendary actions, such as: tail attack on Ana",
    )
    @app_commands.autocomplete(
        action=_names.actions,
        target=_names.targets,
        move=_names.moves,
        bonus=_names.bonus_actions,
        fallback=_names.fallbacks,
        cover=_names.fixed(("none", "half", "three-quarters", "total")),
        who=_names.charges,
        using=_names.using,
        extra=_names.actions,
        legendary=_names.legendary_actions,
    )
    async def declare(
        self,
        interaction: Interaction,
        action: str = "",
        target: str = "",
        move: str = "",
        bonus: str = "",
        fallback: str = "",
        level: int | None = None,
        parry: int = 0,
        vital: bool = False,
        first: Literal["move", "act"] | None = None,
        when: str = "",
        cover: str = "",
        flanking: bool = False,
        note: str = "",
        share: bool = False,
        who: str = "",
        using: str = "",
        extra: str = "",
        legendary: str = "",
    ) -> None:
        draft = Draft(
            action=action,
            target=target,
            move=move,
            bonus=bonus,
            extra=extra,
            legendary=legendary,
            using=using,
            fallback=fallback,
            level=level,
            parry=parry,
            vital=vital,
            first=first,
            when=when,
            cover=cover,
            flanking=flanking,
            note=note,
            share=share,
        )
        if draft != Draft():
            await outcomes.play_and_reply(interaction, Declare(draft, who))
            return
        await showing.open_panel(interaction, await seat_of(interaction), who)

    @app_commands.command(description="Take a penalty on contests to learn others' orders first")
    @app_commands.describe(
        penalty="You read those whose Intelligence is at most yours − 10 + this",
        who="Who observes (default: your character)",
    )
    @app_commands.autocomplete(who=_names.charges)
    async def observe(self, interaction: Interaction, penalty: int, who: str = "") -> None:
        played = await outcomes.play(interaction, Observe(penalty, who))
        await reply(interaction, at_most(1, pages(outcomes.private_part(played))))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild or message.author.bot or not message.content.strip():
            return
        caller = Caller(
            message.author.id, message.channel.id, interaction=message.id, by_message=True
        )
        try:
            with plain_refusals():
                answer = await self._hear(caller, message.content)
        except Repeated:
            return
        except Exception as error:
            answer = [failure_message(error)]
        try:
            for page in pages(answer):
                await message.channel.send(**page.to_send())
        except discord.HTTPException as error:
            log.warning("Could not answer a DM (code %d).", error.code)
        except (aiohttp.ClientError, OSError) as error:
            log.warning("The answer to a DM did not reach Discord (%s).", type(error).__name__)

    async def _hear(self, caller: Caller, words: str) -> list[Message]:
        require_fits(words, lengths.MESSAGE, "That message")
        services = self.bot.services
        try:
            seat = await services.fights.find(caller, for_orders=True)
        except WhichFight as doubt:
            kept = choosing.PLAIN_WORDS, {"words": words}
            return [await choosing.question(services, caller, doubt, *kept)]
        question = views.prompt_view(seat.fight, seat.actor)
        if question is None:
            played = outcomes.in_plain_words(await services.fights.play(caller, Say(words)))
            return await outcomes.with_plan(services, played, outcomes.private_part(played))
        label = pauses.meant(question, words)
        played = await services.fights.play(caller, pauses.answer(seat, question, label))
        return [pauses.answered(seat, question, label), *outcomes.after_answer(played)]


async def setup(bot: Wego) -> None:
    await bot.add_cog(Orders(bot))
