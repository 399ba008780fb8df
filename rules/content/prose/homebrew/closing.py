"""The end of a sentence, when words such as "once per turn" find what they were said of."""

from rules.content.prose.homebrew.draft import Draft, Moment, limit, need
from rules.terms import Tag


def close(draft: Draft, written: str) -> None:
    """It raises Misfit if any of them is left over."""
    now = draft.now
    need(not now.upcast)
    need(not now.aura or (now.modifiers and not now.opened and _only_modifies(draft)))
    triggers = [moment for moment in now.opened if moment.kind == "trigger"]
    _time(draft)
    _limit(draft, triggers)
    _pay(draft, triggers)
    _follow_the_save(draft)
    if draft.moment and "like" in draft.moment.fields and draft.moment.has_landed:
        # An ordinary action has no outcomes, but any action can be a Dash as well.
        need(draft.moment.fields.pop("like") == "Dash" and len(draft.entry.moments) == 1)
        draft.moment.fields["tags"] = [Tag.DASH]
    for status in now.given:
        status.written = written
    for opened in now.opened:
        opened.optional = now.optional
    if (moment := draft.moment) is None:
        draft.notes += now.asides
        return
    moment.notes += now.asides
    if written and (now.opened or not now.counted):
        moment.said.append(written)
    if draft.casting and moment.kind == "action" and now.opens and now.given and not now.opened:
        need(moment.saving or moment.fields.get("attack"))  # or the spell itself may give it
    if moment is draft.casting and any("to" not in landing.fields for landing in now.landed):
        need(moment.fields.get("range") != "self" or "area" in moment.fields)


def _time(draft: Draft) -> None:
    now, moment = draft.now, draft.moment
    timing = now.timing if now.timing is not None else moment.timing if moment else None
    waiting = [status for status in (*now.given, *now.hosts) if not status.timed]
    for status in waiting:
        if timing is not None:
            status.last(timing)
        elif not draft.lasts and not (now.opened or now.branch):
            # It may be meant for good, or for as long as something else.
            need(draft.moment and not draft.moment.said and not status.yours)
    if now.timing and not waiting and not draft.listing:
        need(moment in now.opened and not draft.here.has_landed and "tied_to" not in now.timing)
        draft.here.timing = now.timing


def _limit(draft: Draft, triggers: list[Moment]) -> None:
    now = draft.now
    tables = [moment.fields for moment in now.opened[-1:]] if triggers else now.modifiers
    if now.when:
        tables = tables or [moment.fields for moment in now.opened]
        need(tables and (now.opened or _only_modifies(draft)))
        for table in tables:
            limit(table, now.when)
    if now.once:
        need(tables)
        for table in tables:
            table["once"] = True
    need(now.only is None or now.landed or (draft.moment and draft.moment.saving))
    # "You can have advantage" is a choice, with no moment at which to make it.
    need(
        not now.optional
        or not any("grant" in m or "spent" in m for m in now.modifiers)
        or now.opened
    )


def _only_modifies(draft: Draft) -> bool:
    now = draft.now
    plain = all(each.fields.keys() <= {"to", "only", "save", "dc"} for each in now.landed)
    return plain and not any("id" in status.given for status in now.given)


def _pay(draft: Draft, triggers: list[Moment]) -> None:
    now = draft.now
    if now.reaction:
        need(triggers)
        triggers[-1].fields["cost"] = "reaction"
    if now.pool:
        need(draft.moment in draft.entry.moments and not draft.here.price and not now.priced)
        draft.here.fields |= {"pool": now.pool, "price": now.price}
        return
    if now.priced and (casts := draft.entry.fields.get("casts")) and draft.moment is None:
        casts[-1]["price"] = 1
        return
    if now.priced and not (draft.entry.moments or draft.entry.modifiers) and draft.notes:
        # What is counted was not read, and has no moment. So it is there to be asked for.
        draft.moment = Moment("action", {"cost": "free"}, said=draft.notes, unread=[*draft.notes])
        draft.entry.moments.append(draft.moment)
        draft.notes = []
    if now.price or now.priced:
        need(draft.moment and draft.entry.moments and "uses" in draft.entry.fields)
        latest = draft.entry.moments[-1]
        for moment in draft.entry.moments:
            if moment is latest or ("like" in moment.fields and "like" in latest.fields):
                moment.price = now.price or 1


def _follow_the_save(draft: Draft) -> None:
    """What lands behind a save must be said to, since it may be meant for either result."""
    now = draft.now
    behind = [landing for landing in now.landed if "save" in landing.fields]
    if behind and not now.branch:
        need(draft.failing and (now.given or now.hosts) and not now.hurts)
    if now.landed or now.branch:
        draft.failing = now.branch == "failure" or bool(behind)
