"""The house rules and the settings, as one campaign has them."""

from dataclasses import replace

import discord

from bot.manual import rulebook
from bot.manual.rulebook import RulePage
from bot.manual.settings import SETTINGS, Setting
from bot.services import Campaign
from bot.ui.controls import address
from bot.ui.messages import Item, Menu, Message, Row
from bot.ui.statistics import card
from bot.ui.text import mention
from rules.content import REVISED_SRD_CREDIT
from rules.model import SWITCHES, HouseRules
from rules.names import listed
from rules.terms import Edition

READ_RULE = "rule"
CHANGE_SETTING = "setting"

_EDITIONS = "E"
_COLOUR = discord.Colour.dark_green()


def contents(rules: HouseRules, campaign: int) -> Message:
    lines = [rulebook.PREFACE]
    for letter, title in rulebook.CHAPTERS.items():
        headings = (
            f"~~{rule.heading}~~ (off)" if rule.id in rules.off else rule.heading
            for rule in rulebook.chapter(letter)
        )
        lines += ["", f"**{title}**", *headings]
    (message,) = card("House rules", [*lines, "", rulebook.CREDIT], _COLOUR)
    return replace(message, rows=_readers(campaign))


def page(rule: RulePage, rules: HouseRules, campaign: int) -> Message:
    lines = [f"**Switched off in this campaign.** {rule.off}", ""] if rule.id in rules.off else []
    lines += rule.text.split("\n")
    if rule.rulings:
        lines += ["", "**Our rulings**", *(f"- {ruling}" for ruling in rule.rulings)]
    revised = rules.edition is Edition.E2024
    if rule.revised and revised:
        lines += ["", rulebook.REVISED, *(f"- {ruling}" for ruling in rule.revised)]
    if rule.id == _EDITIONS:
        met = [each.id for each in rulebook.all_rules().values() if each.revised]
        rulings = f" Our rulings on those are under {listed(met)}." * revised
        lines += ["", f"This campaign plays by the **{rules.edition}** rules.{rulings}"]
    if rule.settings:
        lines += ["", "**In this campaign**", *(_as_set(each, rules) for each in rule.settings)]
    source = "the Invisible Fortress campaign" if rule.id.startswith("G") else "Max Wilson"
    (message,) = card(rule.heading, lines, _COLOUR)
    message.embeds[0].set_footer(
        text=REVISED_SRD_CREDIT if rule.id == _EDITIONS else f"After {source}, in our words."
    )
    return replace(message, rows=_readers(campaign))


def _as_set(setting: Setting, rules: HouseRules) -> str:
    changed = setting.is_changed(rules)
    other = setting.usual if changed else setting.changed
    note = f"The GM can make it “{other}”."
    if setting.departure and not changed:
        note = f"This is our departure: by the rule's letter it is “{other}”."
    return f"- {setting.title} **{setting.value(rules)}**. {note}"


def _readers(campaign: int) -> list[Row]:
    return [
        Menu(
            placeholder,
            address(READ_RULE, campaign, letters),
            [Item(rule.heading, rule.id) for each in letters for rule in rulebook.chapter(each)],
        )
        for letters, placeholder in (
            ("WG", "Read about rounds or the grid"),
            ("SCE", "Read another rule"),
        )
    ]


def settings(campaign: Campaign, gm: bool) -> Message:
    rules = campaign.rules
    off = [rulebook.all_rules()[rule].heading for rule in SWITCHES if rule in rules.off]
    lines = [
        f"- The edition is **{rules.edition}**",
        *(f"- {each.title} **{each.value(rules)}**" for each in SETTINGS.values()),
        "",
        f"**Switched off:** {', '.join(off)}." if off else "Every house rule is on.",
    ]
    (message,) = card(f"Settings · {campaign.name}", lines, _COLOUR)
    return replace(message, text=gms(campaign), rows=_changers(campaign) if gm else ())


def gms(campaign: Campaign) -> str:
    if not campaign.gms:
        return (
            "There is no GM yet. Whoever starts the first fight becomes the GM, and after that a "
            "member with Manage Server appoints one."
        )
    several = len(campaign.gms) > 1
    return f"The {'GMs are' if several else 'GM is'} {listed(map(mention, sorted(campaign.gms)))}."


def _changers(campaign: Campaign) -> list[Row]:
    """Each item names the value that it gives, so that an old menu never flips a setting back."""
    rules = campaign.rules
    choices = [
        Item(
            f"{each.title} {each.usual if each.is_changed(rules) else each.changed}",
            f"{each.option}={int(not each.is_changed(rules))}",
            f"Now: {each.value(rules)}",
        )
        for each in SETTINGS.values()
    ]
    switches = [
        Item(f"{rule.heading}: turn off", f"{rule.id}=0", rule.off)
        if rule.id not in rules.off
        else Item(f"{rule.heading}: turn on", f"{rule.id}=1")
        for rule in map(rulebook.all_rules().__getitem__, SWITCHES)
    ]
    return [
        Menu("Change settings", address(CHANGE_SETTING, campaign.id, 0), choices, len(choices)),
        Menu(
            "Turn rules on or off", address(CHANGE_SETTING, campaign.id, 1), switches, len(switches)
        ),
    ]


def changes(before: HouseRules, after: HouseRules) -> list[str]:
    lines = [
        f"{each.title} **{each.value(after)}**."
        for each in SETTINGS.values()
        if each.is_changed(before) != each.is_changed(after)
    ]
    for rule in map(rulebook.all_rules().__getitem__, SWITCHES):
        if rule.id in before.off ^ after.off:
            lines.append(
                f"**{rule.heading}** is {f'off. {rule.off}' if rule.id in after.off else 'on.'}"
            )
    return lines
