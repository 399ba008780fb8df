"""A small bot of the tests' own, which uses every kind of option, control and message."""

import asyncio
import io
from typing import Literal

import discord
import pytest
from discord import app_commands, ui

from bot.client import Wego


class Bell(ui.DynamicItem[ui.Button], template=r"bell:(?P<what>\w+)"):
    def __init__(self, what, label=None):
        super().__init__(ui.Button(label=label or what, custom_id=f"bell:{what}"))
        self.what = what

    @classmethod
    async def from_custom_id(cls, _interaction, _item, match):
        return cls(match["what"])

    async def callback(self, interaction):
        if self.what == "crash":
            raise RuntimeError("the bell cracked")
        if self.what == "form":
            await interaction.response.send_modal(Oath())
        else:
            await interaction.response.send_message(f"rang {self.what}")


class Colours(ui.DynamicItem[ui.Select], template="colours"):
    def __init__(self):
        options = [discord.SelectOption(label=c.title(), value=c) for c in ("deep red", "blue")]
        super().__init__(
            ui.Select(custom_id="colours", placeholder="Colour", options=options, max_values=2)
        )

    @classmethod
    async def from_custom_id(cls, *_):
        return cls()

    async def callback(self, interaction):
        await interaction.response.edit_message(content=f"picked {interaction.data['values']}")


class Oath(ui.Modal, title="Swear"):
    words = ui.Label(text="Oath", component=ui.TextInput(max_length=10))
    witness = ui.Label(text="Witness", component=ui.TextInput(default="nobody"))

    async def on_submit(self, interaction):
        await interaction.response.send_message(
            f"{self.words.component} before {self.witness.component}"
        )


class Try(app_commands.Group):
    @app_commands.command()
    async def options(
        self,
        interaction: discord.Interaction,
        text: str | None = None,
        count: app_commands.Range[int, 1, 20] | None = None,
        flag: bool | None = None,
        kind: Literal["short", "long"] | None = None,
        member: discord.User | None = None,
        file: discord.Attachment | None = None,
    ):
        values = [text, count, flag, kind, member and member.mention, file and await file.read()]
        await interaction.response.send_message(" ".join(repr(v) for v in values if v is not None))

    @options.autocomplete("text")
    async def _texts(self, _interaction, typed):
        count = int(typed) if typed.isdigit() else 2
        return [app_commands.Choice(name=f"Imp {n}", value=f"Imp {n}") for n in range(count)]

    @app_commands.command()
    async def secret(self, interaction: discord.Interaction, text: str):
        await interaction.response.defer(ephemeral=True)
        await interaction.edit_original_response(content=text)

    @app_commands.command()
    async def panel(self, interaction: discord.Interaction, tag: str = "one", hide: bool = False):
        view = ui.View(timeout=None).add_item(Bell(tag, "Ring twice")).add_item(Colours())
        view.add_item(Bell("form")).add_item(Bell("crash"))
        embed = discord.Embed(title="Title", description="Words").add_field(name="HP", value="7")
        await interaction.response.send_message(embed=embed, view=view, ephemeral=hide)

    @app_commands.command()
    async def picture(self, interaction: discord.Interaction, mib: int = 0):
        data = io.BytesIO(b"pixels" + bytes(mib << 20))
        await interaction.response.send_message(file=discord.File(data, "map.png"))

    @app_commands.command()
    async def write(self, interaction: discord.Interaction, to: str, minutes: int = 0):
        await interaction.response.send_message("queued", ephemeral=True)
        interaction.client.letters.put_nowait((int(to), minutes))

    @app_commands.command()
    async def me(self, interaction: discord.Interaction):
        admin = interaction.permissions.manage_guild
        parent = getattr(interaction.channel, "parent_id", None)
        await interaction.response.send_message(
            f"{interaction.user.id} {interaction.channel_id} {parent} {admin} {interaction.id}"
        )

    @app_commands.command()
    async def silence(self, _interaction: discord.Interaction):
        """Never answers."""


@app_commands.command()
@app_commands.allowed_contexts(guilds=True, dms=False)
async def indoors(interaction: discord.Interaction):
    await interaction.response.send_message("indoors")


class Toy(Wego):
    async def setup_hook(self):
        self.add_dynamic_items(Bell, Colours)
        self.tree.add_command(Try())
        self.tree.add_command(indoors)
        await self.tree.sync()
        self.letters = asyncio.Queue()
        self.worker = asyncio.create_task(self._deliver())

    async def on_message(self, message):
        if not message.author.bot:
            await message.channel.send(f"heard {message.content}")

    async def _deliver(self):
        while True:
            member, minutes = await self.host.idle(self.letters.get())
            await self.host.idle(asyncio.sleep(60 * minutes))
            try:
                await (await self.fetch_user(member)).send("a letter")
            except discord.Forbidden as refusal:
                await self.guilds[0].text_channels[0].send(f"<@{member}> {refusal.code}")


@pytest.fixture
def new_toy(new_table):
    return lambda **how: new_table(client=Toy, **how)


@pytest.fixture
async def toy(new_toy):
    async with new_toy() as table:
        yield table
