"""Taps on the GM's way to add monsters."""

from dataclasses import replace

from bot.client import Wego
from bot.services import Seat
from bot.ui import outcomes, typed
from bot.ui.callers import caller_of, in_turn, take_gm_seat
from bot.ui.controls import Field, address, filled, handles, open_form, picked, whole_number
from bot.ui.fight import monster_menus as menus
from bot.ui.fight.monster_menus import Sieve
from bot.ui.fight.panel_menus import MORE
from bot.ui.replies import Interaction, update
from bot.ui.routes import Route
from rules.content import encounters
from rules.model import FOES, PARTY
from rules.model.commands import AddMonsters

_SEARCH = Field("Name, CR or type", required=True, hint="goblin, or undead cr 1-3", most=100)
_ARRIVALS = {"Foes": (FOES, False), "Foes in hiding": (FOES, True), "Allies": (PARTY, False)}
_COUNT = Field("How many", "1", required=True, most=3)
_AS = Field("They come as", "Foes", required=True, choices=tuple(_ARRIVALS))
_SQUARE = Field("Square", hint="Such as C4. Left empty, their side's entrance")


async def _levels(interaction: Interaction, seat: Seat) -> list[int]:
    """Of the characters who have joined or, before any has, of those who might."""
    if joined := [each.sheet.level for each in seat.fight.creatures if each.character is not None]:
        return joined
    party = await interaction.client.services.characters.list(caller_of(interaction), everyone=True)
    return [character.sheet.level for character in party if character.active]


async def _browse(interaction: Interaction, fight: str, sieve: Sieve, page: int = 0) -> None:
    seat = await take_gm_seat(interaction, fight)
    monsters = await interaction.client.services.bestiary.listings(caller_of(interaction))
    of_type = filter(Sieve(type=sieve.type).passes, monsters)
    suited = encounters.suited_to(await _levels(interaction, seat), of_type, seat.id)
    await update(interaction, menus.browser(seat.id, monsters, suited, sieve, page))


async def _search(interaction: Interaction, fight: str, words: str, page: int = 0) -> None:
    seat = await take_gm_seat(interaction, fight)
    monsters = await interaction.client.services.bestiary.listings(caller_of(interaction))
    found = await in_turn(interaction, encounters.search, words, monsters)
    if len(found) == 1:
        await _ask_how_many(interaction, fight, found[0].name, Sieve())
    else:
        await update(interaction, menus.results(seat.id, words, found, page))


async def _ask_how_many(interaction: Interaction, fight: str, name: str, sieve: Sieve) -> None:
    seat = await take_gm_seat(interaction, fight)
    sheet = await interaction.client.services.bestiary.monster(caller_of(interaction), name)
    await update(interaction, menus.how_many(seat.id, name, sheet, sieve))


async def _command(interaction: Interaction, fight: str, name: str, count: int) -> AddMonsters:
    await take_gm_seat(interaction, fight)
    sheet = await interaction.client.services.bestiary.monster(caller_of(interaction), name)
    return AddMonsters(sheet, count)


@handles(Route.MONSTERS)
async def browse(interaction: Interaction, fight: str, *sieve: str) -> None:
    await _browse(interaction, fight, Sieve(*sieve))


@handles(Route.SIEVE)
async def narrow(interaction: Interaction, fight: str, band: str, kind: str, menu: str) -> None:
    await _browse(interaction, fight, Sieve(band, kind)._replace(**{menu: picked(interaction)[0]}))


@handles(Route.MONSTER)
async def choose(interaction: Interaction, fight: str, band: str, kind: str, page: str) -> None:
    if (name := picked(interaction)[0]) == MORE:
        await _browse(interaction, fight, Sieve(band, kind), int(page) + 1)
    else:
        await _ask_how_many(interaction, fight, name, Sieve(band, kind))


@handles(Route.SEARCH)
async def ask_for_words(interaction: Interaction, fight: str) -> None:
    await open_form(interaction, "Find a monster", address(Route.SEARCHED, fight), [_SEARCH])


@handles(Route.SEARCHED)
async def search(interaction: Interaction, fight: str) -> None:
    if words := filled(interaction)[0]:
        await _search(interaction, fight, words)
    else:
        await _browse(interaction, fight, Sieve())


@handles(Route.FOUND)
async def choose_found(interaction: Interaction, fight: str, page: str) -> None:
    if (name := picked(interaction)[0]) == MORE:
        await _search(interaction, fight, typed.footer_of(interaction.message), int(page) + 1)
    else:
        await _ask_how_many(interaction, fight, name, Sieve())


@handles(Route.SUITED)
async def add_group(interaction: Interaction, fight: str) -> None:
    count, _, name = picked(interaction)[0].partition(" ")
    await outcomes.play_on_panel(interaction, await _command(interaction, fight, name, int(count)))


@handles(Route.ADD)
async def add(interaction: Interaction, fight: str, count: str) -> None:
    name = typed.footer_of(interaction.message)
    await outcomes.play_on_panel(interaction, await _command(interaction, fight, name, int(count)))


@handles(Route.ADD_FORM)
async def ask_for_details(interaction: Interaction, fight: str) -> None:
    seat = await take_gm_seat(interaction, fight)
    fields = [_COUNT, _AS, _SQUARE] if seat.fight.grid else [_COUNT, _AS]
    name = typed.footer_of(interaction.message)
    await open_form(interaction, name, address(Route.ADD_FILLED, fight), fields)


@handles(Route.ADD_FILLED)
async def add_in_detail(interaction: Interaction, fight: str) -> None:
    count, arrival, at, *_ = filled(interaction)
    name = typed.footer_of(interaction.message)
    command = await _command(interaction, fight, name, whole_number(count, "number of monsters"))
    side, hidden = _ARRIVALS.get(arrival, (arrival, False))
    await outcomes.play_on_panel(interaction, replace(command, side=side, at=at, hidden=hidden))


async def setup(bot: Wego) -> None:
    """Loading the module has registered its handlers."""
