"""What the services take, give back and refuse with."""

from datetime import datetime, timedelta
from typing import Self

from bot.store.campaigns import Campaign
from bot.store.encounters import Encounter
from rules.model import Actor, Event, Fight, frozen
from rules.names import listed
from rules.refusals import Refusal


@frozen
class Caller:
    """Who is asking, and from where."""

    member: int
    channel: int
    guild: int | None = None  # None in a DM
    parent: int | None = None  # a thread's channel
    interaction: int | None = None  # or a DM's message; each may make one change
    manages_server: bool = False
    fight: int | None = None  # as a button names it
    campaign: int | None = None
    by_message: bool = False  # unlike an interaction's, its reply counts towards Discord's limit


@frozen
class Seat:
    """A fight as one member sits at it. Between fights, `id` is 0 and `fight` is a camp."""

    id: int
    channel: int
    campaign: Campaign
    fight: Fight
    actor: Actor
    revision: int = 0
    deadline: datetime | None = None
    deadline_every: timedelta | None = None
    preparing: bool = False  # it is in the GM's DM

    @property
    def dms(self) -> bool:
        return self.actor.member not in self.campaign.without_dms

    @classmethod
    def at(cls, encounter: Encounter, campaign: Campaign, member: int) -> Self:
        return cls(
            id=encounter.id,
            channel=encounter.channel,
            campaign=campaign,
            fight=encounter.fight,
            actor=campaign.actor(member),
            revision=encounter.revision,
            deadline=encounter.deadline,
            deadline_every=encounter.deadline_every,
            preparing=encounter.preparer is not None,
        )

    def visible(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return tuple(e for e in events if e.audience.includes(self.actor.member, self.actor.gm))


@frozen
class Played:
    seat: Seat
    events: tuple[Event, ...]  # only those that the caller may see
    announced: bool  # the outbox will post the public ones

    @classmethod
    def by(cls, seat: Seat, events: tuple[Event, ...], *, announced: bool) -> Self:
        return cls(seat, seat.visible(events), announced)


@frozen
class Choice:
    id: int
    name: str
    guild: int
    channel: int | None


class _Which(Refusal):
    thing: str

    def __init__(self, choices: tuple[Choice, ...]) -> None:
        names = listed([choice.name for choice in choices], "or", most=10)
        super().__init__(f"Which {self.thing} do you mean: {names}? Choose, or use its channel.")
        self.choices = choices


class WhichFight(_Which):
    thing = "fight"


class WhichCampaign(_Which):
    thing = "campaign"


class NoCharacter(Refusal):
    def __init__(self) -> None:
        super().__init__("You have no character here yet. Make one with /character create.")


class Repeated(Refusal):
    """Discord delivered the same interaction again."""

    def __init__(self) -> None:
        super().__init__("That has already been done.")
