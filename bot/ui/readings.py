"""The orders that a message might have meant, as buttons."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import discord

from bot.services import Seat
from bot.ui.fight.screens import moment_of
from bot.ui.messages import MOST_ROWS, Button, Message
from bot.ui.routes import Route
from bot.ui.text import escape
from rules.model import Event


def with_offers(told: list[Message], seat: Seat, readings: Sequence[Event]) -> list[Message]:
    """The first buttons go under the question, so that the answer takes the place of both."""
    offers = _offers(seat, readings)
    if offers and told and not (told[-1].embeds or told[-1].rows):
        return [*told[:-1], replace(offers[0], text=told[-1].text), *offers[1:]]
    return [*told, *offers]


def _offers(seat: Seat, readings: Sequence[Event]) -> list[Message]:
    """The words wait in the footer, to be read again when a button is pressed."""
    messages = []
    for words, same in groupby(readings, lambda reading: reading.brief):
        offered = list(enumerate(same, 1))[:MOST_ROWS]
        embed = discord.Embed(description="\n".join(f"{n}. {escape(e.text)}" for n, e in offered))
        embed.set_footer(text=words)
        to = moment_of(seat).to
        labels = _until_alike([e.text for _, e in offered])
        rows = [[Button(f"{n}. {labels[n - 1]}", to(Route.READING, e.means))] for n, e in offered]
        messages.append(Message(embeds=[embed], rows=rows))
    return messages


def _until_alike(orders: list[str]) -> list[str]:
    """A phone cuts a long button short, so clauses that they all end in are left to the list."""
    clauses = [order.split("; ") for order in orders]
    while len(clauses) > 1 and all(each[1:] and each[-1] == clauses[0][-1] for each in clauses):
        clauses = [each[:-1] for each in clauses]
    return ["; ".join(each) for each in clauses]
