"""The local table for tests: `out = await table.play(script)`, then look at who saw what."""

import logging
import textwrap
from dataclasses import dataclass, field

from bot.console import script
from bot.console.table import Table
from bot.console.transcript import EVERYONE, Exported, Seen


@dataclass
class Output:
    """The messages that some lines caused. `"Goblin" in out` looks in all of them."""

    messages: list[Seen] = field(default_factory=list)
    exports: list[dict] = field(default_factory=list)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return "\n".join(f"<line {m.line} to {m.to} in {m.place}> {m.text}" for m in self.messages)

    @property
    def text(self):
        return _joined(self.messages)

    @property
    def public(self):
        """What the whole channel saw."""
        return self.to(EVERYONE)

    @property
    def files(self):
        return [path for message in self.messages for path in message.files]

    @property
    def pings(self):
        return [name for message in self.messages for name in message.pings]

    @property
    def refusals(self):
        return [message for message in self.messages if message.text.startswith("⚠️")]

    @property
    def refusal(self):
        """The text of the one refusal, which must be private."""
        assert len(self.refusals) == 1, f"expected one refusal in:\n{self!r}"
        assert self.refusals[0].to != EVERYONE, f"the refusal was public:\n{self!r}"
        return self.refusals[0].text

    def to(self, member):
        """What this member alone saw: ephemeral replies, forms and DMs."""
        return _joined(m for m in self.messages if m.to == member)

    def dms(self, member):
        return _joined(m for m in self.messages if m.to == member and m.place == "DM")

    def seen_by(self, member):
        return _joined(m for m in self.messages if m.to in (member, EVERYONE))

    def line(self, number):
        """What one line caused, counting from the script's first line that is not blank."""
        return Output([m for m in self.messages if m.line == number])


class CheckedTable(Table):
    """Fails the test on any line where the bot logs an error or breaks a limit of Discord's."""

    def __init__(self, **how):
        self.history = Output()
        super().__init__(self._keep, **how)

    async def __aexit__(self, *failure):
        await super().__aexit__(*failure)
        self._require_no_errors("closing")

    async def play(self, lines, *, refusals=False):
        """Play a script. A refusal fails the test, unless `refusals` allows them."""
        messages, exports = len(self.history.messages), len(self.history.exports)
        for number, line in enumerate(textwrap.dedent(lines).strip().split("\n"), 1):
            await self.play_line(number, line)
            self._require_no_errors(line)
            out = Output(self.history.messages[messages:], self.history.exports[exports:])
            assert refusals or not out.refusals, f"{line}\nwas refused: {out.refusals[0].text}"
        return out

    async def refused(self, line):
        """The private refusal that a line gets, having checked that the store did not change."""
        before = await self.export()
        refusal = (await self.play(line, refusals=True)).refusal
        assert await self.export() == before
        return refusal

    async def complete(self, line):
        """The names that autocomplete offers for the last option of `ana: /declare target:gob`."""
        step = script.read_line(line)
        choices = await self.suggestions(
            step.speaker, step.command, [*step.options][-1], step.options
        )
        self._require_no_errors(line)
        return [choice["name"] for choice in choices]

    async def character(self, name):
        return _named(name, (await self.export())["characters"])

    async def fight(self):
        """The newest encounter in the export."""
        return (await self.export())["encounters"][-1]

    async def creature(self, name):
        return _named(name, (await self.fight())["creatures"])

    def _keep(self, said):
        if isinstance(said, Exported):
            self.history.exports.append(said.store)
        else:
            self.history.messages.append(said)

    def _require_no_errors(self, doing):
        reports = [logging.Formatter().format(record) for record in self.errors]
        self.errors.clear()
        if reports:
            raise AssertionError("\n".join([f"The bot failed at: {doing}", *reports]))


def _joined(messages):
    return "\n".join(message.text for message in messages)


def _named(name, records):
    return {record["name"]: record for record in records}[name]
