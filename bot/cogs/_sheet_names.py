"""Autocomplete for characters, and for what goes on their sheets."""

from collections.abc import Iterable

from bot.cogs._names import fixed, rules_for
from bot.services import Character
from bot.ui.callers import caller_of
from bot.ui.completion import completer
from bot.ui.replies import Interaction
from rules import characters, content
from rules.characters.hero import carried
from rules.characters.species import species_names
from rules.content.tools import tools as srd_tools
from rules.model import DAMAGE_TYPES, PARTY, SKILLS, Ability, Size
from rules.packs import Spell
from rules.views import counters_of


async def _own(interaction: Interaction) -> list[str]:
    service = interaction.client.services.characters
    return [character.name for character in await service.list(caller_of(interaction))]


async def _party(interaction: Interaction) -> list[str]:
    service = interaction.client.services.characters
    return [each.name for each in await service.list(caller_of(interaction), everyone=True)]


async def _playable(interaction: Interaction) -> list[str]:
    campaign = await interaction.client.services.campaigns.find(caller_of(interaction))
    return await (_party if interaction.user.id in campaign.gms else _own)(interaction)


async def _party_or_all(interaction: Interaction) -> list[str]:
    return [PARTY, *await _party(interaction)]


async def _chosen(interaction: Interaction) -> Character:
    name = interaction.namespace.character or ""
    return await interaction.client.services.characters.get(caller_of(interaction), name)


async def _counters(interaction: Interaction) -> Iterable[str]:
    campaign = await interaction.client.services.campaigns.find(caller_of(interaction))
    sheet = (await _chosen(interaction)).sheet
    called = campaign.rules.policies.counter_title
    return [called(counter.name) for counter in counters_of(sheet, campaign.rules)]


async def _removable(interaction: Interaction) -> Iterable[str]:
    character = await _chosen(interaction)
    build, (rules, _) = character.build, await rules_for(interaction)
    return [
        *(roll.name for roll in build.rolls),
        *(attack.name for attack in build.attacks),
        *(counter.name for counter in build.counters),
        *carried(build, rules.ruleset),
        *(characters.feat_title(feat, rules.ruleset) for feat in build.feats),
        *(spell for source in character.sheet.spellcasting for spell in source.spells),
    ]


async def _subclasses(interaction: Interaction) -> Iterable[str]:
    rules, _ = await rules_for(interaction)
    return characters.subclass_names(getattr(interaction.namespace, "class") or "", rules.ruleset)


async def _spells(interaction: Interaction) -> Iterable[str]:
    rules, _ = await rules_for(interaction)
    return rules.ruleset.offered(Spell)


async def _feats(interaction: Interaction) -> Iterable[str]:
    rules, _ = await rules_for(interaction)
    return characters.feat_names(rules.ruleset)


async def _weapons(interaction: Interaction) -> Iterable[str]:
    rules, _ = await rules_for(interaction)
    return content.weapons(rules.ruleset.edition)


async def _species(interaction: Interaction) -> Iterable[str]:
    rules, _ = await rules_for(interaction)
    return species_names(rules.ruleset)


own = completer(_own)
playable = completer(_playable)
party = completer(_party_or_all, lists=True)
counters = completer(_counters)
removable = completer(_removable)
subclasses = completer(_subclasses, lists=True)
species = completer(_species)
classes = fixed(characters.CLASS_NAMES)
feats = completer(_feats, lists=True)
spells = completer(_spells, lists=True)
weapons = completer(_weapons, lists=True)
armour = fixed(["none", *content.armours(), "Shield"], lists=True)
sizes = fixed(size.label for size in Size)
skills = fixed(SKILLS, lists=True)
tools = fixed(srd_tools(), lists=True)
saves = fixed(Ability, lists=True)
damage_types = fixed(DAMAGE_TYPES, lists=True)
