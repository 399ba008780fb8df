"""The list of built-in items, by how much of each the bot plays."""

from collections.abc import Iterator

from bot.manual.pages import notice, page
from rules.content import SRD_CREDIT
from rules.packs import Entry, Item, Ruleset, built_in
from rules.packs.checking import names_in, parts_of
from rules.packs.entries import Move

WHOLE, IN_PART, TO_THE_GM, NO_BEARING = "Played", "Played in part", "Left to the GM", "No bearing"
_MEANINGS = {
    WHOLE: "The bot plays all of it that bears on a fight.",
    IN_PART: "`/lookup` says what is left. The GM is told as it is used, or as a fight begins, "
    "unless it is a detail that seldom matters.",
    TO_THE_GM: "The bot counts its uses, and tells or asks the GM.",
    NO_BEARING: "The bot knows its name, and whether it needs attunement.",
}
_STANDING = ("sheet", "modifiers", "triggers", "implies", "weapon", "armor", "light", "senses")


def share_of(item: Item, ruleset: Ruleset) -> str:
    spells = [ruleset.spell(cast.spell) for cast in item.casts]
    played = [spell.is_played for spell in spells] + list(map(_is_played, item.actions))
    said = (
        part.stated.get(field)
        for entry in _with_its_own(item, ruleset)
        for _, part in parts_of(entry)
        for field in ("note", "ruling", "text")
    )
    left = any(said) or not all(played)
    if any(played) or any(getattr(item, field) for field in _STANDING):
        return IN_PART if left else WHOLE
    return TO_THE_GM if left else NO_BEARING


def _is_played(move: Move) -> bool:
    lands = (each.model_copy(update={"ruling": ""}).lands_something for each in move.outcomes)
    return bool(move.calls or move.restores or move.weapon or any(lands))


def _with_its_own(item: Item, ruleset: Ruleset) -> Iterator[Entry]:
    """It, and the conditions and options that it gives."""
    yield item
    given = (name for field, name in names_in(item) if field.endswith(("id", "implies")))
    yield from (ruleset.passives[name] for name in given)


def items_page() -> str:
    ruleset = built_in()
    shares = {title: share_of(item, ruleset) for title, item in ruleset.offered(Item).items()}
    groups = {share: [t for t in shares if shares[t] == share] for share in _MEANINGS}
    rows = (f"| {share} | {len(groups[share])} | {_MEANINGS[share]} |" for share in groups)
    blocks = [
        notice("rules/packs/builtin/items"),
        "# Built-in items",
        f"The SRD's magic items, and the common gear that is used in a fight, make {len(shares)} "
        "entries, counting each variety. [Items and coins](items.md) says how to carry and use "
        "them, and covers scrolls and gear with only a bonus.",
        "\n".join(["| Share | Entries | Meaning |", "|---|---|---|", *rows]),
        "The counts come from the entries. What bears on a fight is model-labelled.",
        "## For every item",
        "\n".join(
            [
                "- A weapon or suit takes its form from its name: `vorpal scimitar`, `adamantine "
                "half plate`, `rapier of wounding`.",
                "- What a blow may add at a price waits for the order to name it, as in "
                '`using:"power strike"` or `using:"arrow of slaying"`.',
                "- Attunement is not limited by class, species or alignment. Hands are not "
                "tracked.",
                "- A duration or a number of doses that the book rolls is taken at its average.",
                "- What should rest for days returns at a long rest, and the GM is told so.",
            ]
        ),
    ]
    for share, titles in groups.items():
        blocks += [f"## {share}", " · ".join(titles)]
    return page([*blocks, SRD_CREDIT])
