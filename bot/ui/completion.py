"""Autocomplete that stays within Discord's limits, and never fails aloud."""

import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice

from bot.ui.messages import MOST_OPTIONS, OPTION_LIMIT
from bot.ui.replies import Interaction
from bot.ui.text import length
from rules.names import fold, suggest
from rules.refusals import Refusal

log = logging.getLogger(__name__)

Source = Callable[[Interaction], Awaitable[Iterable[str]]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def completer(source: Source, *, lists: bool = False, also: Completer | None = None) -> Completer:
    """Suggest from the names that `source` gives. With `lists`, complete after the last comma.

    What `also` finds comes after the names that hold the text, and in place of any near misses.
    """

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            names = dict.fromkeys(await source(interaction))
            more = await also(interaction, typed) if also else []
        except Refusal:
            return []
        except Exception:
            log.exception("Autocomplete failed.")
            return []
        done, _, last = typed.rpartition(",") if lists else ("", "", typed)
        lead = f"{done}, " if done else ""
        texts = (lead + name for name in suggest(last, names, MOST_OPTIONS))
        found = {t: Choice(name=t, value=t) for t in texts if not more or fold(last) in fold(t)}
        choices = [*found.values(), *(each for each in more if each.value not in found)]
        return [each for each in choices if length(each.name) <= OPTION_LIMIT][:MOST_OPTIONS]

    return complete
