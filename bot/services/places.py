"""Working out which campaign and which fight a caller means."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.services.types import Caller, Choice, Seat, WhichCampaign, WhichFight
from bot.store import campaigns, encounters
from bot.store.campaigns import Campaign
from bot.store.encounters import Encounter, Wreck
from bot.store.transactions import Reader
from rules.model import Actor, evolve
from rules.names import fold
from rules.refusals import Refusal
from rules.views import known_names

FIGHT_OVER = "That fight is over. Use the newest board, or start another with /fight start."


class About(Enum):
    """What a command from a DM has to be traced to."""

    FIGHT = auto()
    CAMPAIGN = auto()
    EITHER = auto()
    ORDERS = auto()  # a fight, and one at a table rather than one that is being prepared
    PREPARING = auto()  # a campaign of which they are a GM, with the DM itself as the channel


@dataclass
class Place:
    """A channel's campaign, and the fight running there."""

    caller: Caller
    campaign: Campaign
    found: Encounter | Wreck | None

    @property
    def running(self) -> Encounter | None:
        """Whatever needs a fight that is damaged is refused, and nothing else is."""
        if isinstance(self.found, Wreck):
            raise self.found
        return self.found

    @property
    def wreck(self) -> Wreck | None:
        """The damaged fight here, unless the caller means an earlier one."""
        if isinstance(self.found, Wreck) and self.caller.fight in (None, self.found.remains.id):
            return self.found
        return None

    @property
    def actor(self) -> Actor:
        return self.campaign.actor(self.caller.member)

    @property
    def encounter(self) -> Encounter:
        meant = self.caller.fight
        if meant and (self.running is None or self.running.id != meant):
            raise Refusal(FIGHT_OVER)
        if self.running is None:
            raise Refusal("There is no fight in this channel. A GM starts one with /fight start.")
        return self.running

    def seat(self, encounter: Encounter) -> Seat:
        return Seat.at(encounter, self.campaign, self.caller.member)

    def require_gm(self, doing: str) -> None:
        if self.actor.gm:
            return
        way_out = (
            "Ask one, or have one add you with /campaign gm."
            if self.campaign.gms
            else "There is none. Whoever starts a campaign's first fight becomes one, and after "
            "that a member with Manage Server appoints one, with /campaign gm."
        )
        raise Refusal(f"Only a GM can {doing}. {way_out}")


async def place_of(db: Reader, caller: Caller) -> Place:
    """For a caller on a server, or one that `traced` has put there."""
    assert caller.guild is not None
    if caller.campaign is None:
        campaign = await campaigns.at(db, caller.guild, caller.channel, caller.parent)
    else:
        campaign = await _campaign(db, caller.campaign)
    try:
        running = await encounters.running_in(db, caller.channel)
    except Wreck as wreck:
        return Place(caller, campaign, wreck if wreck.remains.campaign == campaign.id else None)
    return Place(caller, campaign, running if running and running.campaign == campaign.id else None)


async def traced(db: Reader, caller: Caller, about: About, who: str = "") -> Caller:
    """A caller in a DM, as if in the channel that they mean."""
    if caller.fight:
        encounter = await encounters.by_id(db, caller.fight)
        if encounter is None or encounter.preparer not in (None, caller.member):
            raise Refusal(FIGHT_OVER)
        return _in_fight(caller, encounter, await _campaign(db, encounter.campaign))
    if about is About.PREPARING:
        campaign = await _campaign_of(db, caller, as_gm=True)
        return evolve(caller, guild=campaign.guild, campaign=campaign.id)
    if about is not About.CAMPAIGN and not caller.campaign:
        prepared = await encounters.prepared_by(db, caller.member)
        at_tables = prepared is None or about is About.ORDERS
        fights = await _fights_of(db, caller.member, who) if at_tables else []
        if prepared and not fights:
            return await _in_own_dm(db, caller, prepared)
        if len(fights) > 1:
            raise WhichFight(
                tuple(Choice(e.id, e.fight.name, c.guild, e.channel) for e, c in fights)
            )
        if fights:
            return _in_fight(caller, *fights[0])
        if about is not About.EITHER:
            raise Refusal("You are not in a fight. Use /join in the channel of one.")
    campaign = await _campaign_of(db, caller)
    # /undo works by channel, so what is done from a DM counts as done where the last fight was.
    last = await encounters.last_channel(db, campaign.id, for_gm=caller.member in campaign.gms)
    channel = last or campaign.channel or caller.channel
    return evolve(caller, guild=campaign.guild, channel=channel, campaign=campaign.id)


async def _in_own_dm(db: Reader, caller: Caller, prepared: int) -> Caller:
    try:
        encounter = await encounters.by_id(db, prepared)
    except Wreck as wreck:  # the GM can still undo or end it, and has no other place to do so
        encounter = wreck.remains
    if encounter is None:
        raise Refusal(FIGHT_OVER)
    return _in_fight(caller, encounter, await _campaign(db, encounter.campaign))


def _in_fight(caller: Caller, encounter: Encounter, campaign: Campaign) -> Caller:
    return evolve(
        caller,
        guild=campaign.guild,
        channel=encounter.channel,
        campaign=campaign.id,
        fight=encounter.id,
    )


async def _campaign(db: Reader, campaign: int) -> Campaign:
    found = await campaigns.by_id(db, campaign)
    if found is None:
        raise Refusal("That campaign is gone. Start another with /campaign new.")
    return found


async def _campaign_of(db: Reader, caller: Caller, *, as_gm: bool = False) -> Campaign:
    theirs = await campaigns.of_member(db, caller.member)
    theirs = [campaign for campaign in theirs if caller.campaign in (None, campaign.id)]
    if as_gm and not (theirs := [each for each in theirs if caller.member in each.gms]):
        raise Refusal(
            "Only a campaign's GM can prepare a fight in a DM. Use /fight start in a server first."
        )
    if not theirs:
        raise Refusal("You are in no campaign yet. Use this command in a server's channel first.")
    if len(theirs) > 1:
        raise WhichCampaign(tuple(Choice(c.id, c.name, c.guild, c.channel) for c in theirs))
    return theirs[0]


async def _fights_of(db: Reader, member: int, who: str) -> list[tuple[Encounter, Campaign]]:
    found, naming, wrecks = [], [], []
    for encounter_id in await encounters.running_for(db, member):
        try:
            encounter = await encounters.by_id(db, encounter_id)
        except Wreck as wreck:
            wrecks.append(wreck)
            continue
        campaign = encounter and await campaigns.by_id(db, encounter.campaign)
        if not (encounter and campaign):
            continue
        actor = campaign.actor(member)
        if actor.gm or any(creature.player == member for creature in encounter.fight.creatures):
            found.append((encounter, campaign))
            names = known_names(encounter.fight, actor, controlled=True) if who else []
            if fold(who) in map(fold, names):
                naming.append((encounter, campaign))
    if wrecks and not found:
        raise wrecks[0]
    return naming or found
