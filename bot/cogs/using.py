"""/cast and /use: at once between fights, and as the order in one."""

from collections.abc import Iterable
from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.client import Wego
from bot.cogs._names import controlled
from bot.ui.callers import caller_of, in_turn
from bot.ui.completion import completer
from bot.ui.fight import story
from bot.ui.outcomes import private_part, public_events, reply_played
from bot.ui.replies import Interaction, reply
from bot.ui.text import mention
from rules import views
from rules.model import Kind
from rules.model.commands import Cast, UseFeature
from rules.views.usable import UsableView

_WHO = "Who does it, if not your own character"


async def _usable(interaction: Interaction) -> UsableView:
    typed = interaction.namespace
    seat = await interaction.client.services.party.seat_for(caller_of(interaction), typed.who or "")
    return await in_turn(
        interaction, views.usable_view, seat.fight, seat.actor, typed.who or "", typed.spell or ""
    )


async def _spells(interaction: Interaction) -> Iterable[str]:
    return (await _usable(interaction)).spells


async def _features(interaction: Interaction) -> Iterable[str]:
    return (await _usable(interaction)).features


async def _options(interaction: Interaction) -> Iterable[str]:
    return (await _usable(interaction)).using


async def _targets(interaction: Interaction) -> Iterable[str]:
    return (await _usable(interaction)).targets


async def _play(interaction: Interaction, command: Cast | UseFeature) -> None:
    played = await interaction.client.services.party.play(caller_of(interaction), command)
    gms = played.seat.campaign.gms
    rulings = any(event.kind is Kind.RULING for event in played.events)
    if played.announced or played.seat.actor.gm or not (rulings and gms):
        await reply_played(interaction, played)
        return
    *first, last = story.tell(public_events(played))
    text = f"{last.text}\n{' '.join(map(mention, sorted(gms)))}".strip()
    await reply(interaction, [*first, replace(last, text=text, pings=gms)], public=True)
    await reply(interaction, private_part(played))


class Using(commands.Cog):
    @app_commands.command(description="Cast a spell: at once between fights, or as your order")
    @app_commands.describe(
        spell="One of your spells",
        target="Whom it is cast on, or a comma list. For a helpful spell it is you, unless you say",
        level="The level at which to cast it",
        using="ritual, metamagic, or a choice that the spell offers",
        who=_WHO,
    )
    @app_commands.autocomplete(
        spell=completer(_spells),
        target=completer(_targets, lists=True),
        using=completer(_options, lists=True),
        who=controlled,
    )
    async def cast(
        self, interaction: Interaction, spell: str, target: str = "", level: int | None = None,
        using: str = "", who: str = "",
    ) -> None:  # fmt: skip
        await _play(interaction, Cast(spell, target, level, using, who))

    @app_commands.command(
        description="Use a feature or an item: at once between fights, or as your order"
    )
    @app_commands.describe(
        what="Such as Second Wind or a potion. An option follows a comma: Lay on Hands, only 5 HP",
        target="Whom it is used on. For a helpful one it is you, unless you say",
        who=_WHO,
    )
    @app_commands.autocomplete(
        what=completer(_features), target=completer(_targets, lists=True), who=controlled
    )
    async def use(
        self, interaction: Interaction, what: str, target: str = "", who: str = ""
    ) -> None:
        await _play(interaction, UseFeature(what, target, who))


async def setup(bot: Wego) -> None:
    await bot.add_cog(Using())
