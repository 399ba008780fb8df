"""Noticing what went wrong in the bot, including what Discord refuses and the simulator allows."""

import logging
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from simcord import Env
from simcord.backend.models import Interaction

from bot.importers.files import MAX_BYTES
from rules.refusals import Refusal

log = logging.getLogger(__name__)

MAX_CHOICES = 25
MAX_CHOICE_LENGTH = 100
MAX_FILES = 10


class Faults(logging.Handler):
    """Collects logged errors, since discord.py only logs those of buttons and autocomplete."""

    def __init__(self, env: Env, records: list[logging.LogRecord]) -> None:
        super().__init__(logging.ERROR)
        self._records = records
        self._env = env
        self._errors_checked = 0
        self._interactions_checked = 0

    def emit(self, record: logging.LogRecord) -> None:
        self._records.append(record)

    def check(self) -> None:
        """Log, and so collect, whatever has gone wrong in silence since the last check."""
        logged = {id(record.exc_info[1]) for record in self._records if record.exc_info}
        for error in self._env.errors_since(self._errors_checked):
            cause = getattr(error, "original", error)
            if not isinstance(cause, Refusal) and not {id(error), id(cause)} & logged:
                log.error("The bot raised an error that nothing handled.", exc_info=error)
        self._errors_checked = self._env.error_cursor
        interactions = self._env.backend.interactions
        for interaction in islice(interactions.values(), self._interactions_checked, None):
            for breach in _breaches(interaction):
                log.error("The bot %s.", breach)
        self._interactions_checked = len(interactions)


def check_files(files: Sequence[Path]) -> None:
    sizes = [file.stat().st_size for file in files]
    if len(sizes) > MAX_FILES or max(sizes, default=0) > MAX_BYTES:
        log.error("The bot sent more or larger files than Discord takes: %s bytes.", sizes)


def _breaches(interaction: Interaction) -> Iterator[str]:
    choices = interaction.autocomplete_choices or []
    if not interaction.responded:
        yield "never acknowledged an interaction"
    if len(choices) > MAX_CHOICES:
        yield f"offered {len(choices)} choices, and Discord takes {MAX_CHOICES}"
    texts = [str(choice[part]) for choice in choices for part in ("name", "value")]
    if not all(0 < len(text) <= MAX_CHOICE_LENGTH for text in texts):
        yield f"offered a choice that is empty or over {MAX_CHOICE_LENGTH} characters"
