"""Homebrew that is made in the course of play, and kept and used in one transaction."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.services.fights import play_in
from bot.services.gateway import Gateway
from bot.services.homebrew import Taught, teach
from bot.services.party import play_anywhere
from bot.services.places import About
from bot.services.types import Caller, Played
from rules.engine.own_conditions import Made, made_for
from rules.engine.remembering import Lesson, lesson
from rules.model.commands import ChangeCondition


class Teaching:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    async def remember(
        self, caller: Caller, prompt: int, typed: Sequence[str]
    ) -> tuple[Lesson, Taught, Played | None]:
        """The round goes on, if it was waiting for that ruling or another like it."""
        async with self._gateway.work(caller, About.FIGHT) as work:
            work.require_gm("have a ruling remembered")
            fight, ruleset = work.encounter.fight, work.campaign.rules.ruleset
            learnt = await asyncio.to_thread(lesson, fight, ruleset, prompt, typed)
            taught = await teach(work, learnt.pack)
            return learnt, taught, await play_in(work, list(learnt.then)) if learnt.then else None

    async def condition(
        self, caller: Caller, command: ChangeCondition, effect: str
    ) -> tuple[Made, Taught, Played]:
        async with self._gateway.work(caller, About.EITHER, command.target) as work:
            work.require_gm("do that")
            ruleset = work.campaign.rules.ruleset
            fight = work.running.fight if work.running else None
            made = await asyncio.to_thread(made_for, command, effect, ruleset, fight)
            taught = await teach(work, made.read.pack)
            return made, taught, await play_anywhere(work, replace(command, add=made.key))
