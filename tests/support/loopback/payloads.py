"""The shapes in which Discord describes things, with only the fields that discord.py needs."""

APPLICATION = 900_000_000_000_000_001
BOT = 900_000_000_000_000_002
ALL_PERMISSIONS = (1 << 53) - 1
STAMP = "2026-01-01T00:00:00+00:00"
#: A member's DM channel has their ID plus this.
DM_OFFSET = 1 << 60


class Member(int):
    """A member's ID, given as an option."""


class Attachment(dict):
    """A file, given as an option."""


def user(member):
    return {
        "id": str(member),
        "username": "WEGO" if member == BOT else f"member{member}",
        "discriminator": "0",
        "avatar": None,
        "bot": member == BOT,
    }


def application():
    return {
        **dict.fromkeys(("name", "description", "verify_key"), "WEGO"),
        **{"id": str(APPLICATION), "icon": None, "owner": user(1), "flags": 0},
        **{"bot_public": False, "bot_require_code_grant": False},
    }


def channel(identity, guild):
    if guild is None:
        return {"id": str(identity), "type": 1, "recipients": [user(identity - DM_OFFSET)]}
    return {"id": str(identity), "type": 0, "guild_id": str(guild), "name": "table", "position": 0}


def member(identity):
    return {"user": user(identity), "roles": [], "joined_at": STAMP, "flags": 0, "permissions": "0"}


def guild(identity, channels):
    everyone = {"id": str(identity), "name": "@everyone", "permissions": str(ALL_PERMISSIONS)}
    return {
        **{"id": str(identity), "name": "Server", "owner_id": "1", "member_count": 2},
        "unavailable": False,
        "roles": [everyone],
        "members": [member(BOT)],
        "channels": [channel(each, identity) for each in channels],
    }


def message(identity, channel_id, author, fields):
    return {
        **{"id": str(identity), "channel_id": str(channel_id), "author": user(author), "type": 0},
        **{"timestamp": STAMP, "edited_timestamp": None, "tts": False, "pinned": False},
        **{"mention_everyone": False, "mentions": [], "mention_roles": [], "attachments": []},
        "content": fields.get("content") or "",
        "embeds": fields.get("embeds") or [],
        "components": fields.get("components") or [],
        "flags": fields.get("flags") or 0,
    }


def interaction(identity, kind, data, who, channel_id, guild_id):
    where = {"user": user(who), "context": 1}
    if guild_id is not None:
        where = {"member": member(who), "guild_id": str(guild_id), "context": 0}
    return {
        **{"id": str(identity), "token": f"token{identity}", "type": kind, "data": data},
        **{"application_id": str(APPLICATION), "version": 1, "locale": "en-GB"},
        **{"channel_id": str(channel_id), "channel": channel(channel_id, guild_id)},
        **{"app_permissions": str(ALL_PERMISSIONS), "attachment_size_limit": 10 << 20},
        **{"entitlements": [], "authorizing_integration_owners": {}},
        **where,
    }


def command(name, options):
    """The data of `/fight add`, whose options' types are those of the Python values."""
    root, *subcommands = name.split()
    types = {str: 3, int: 4, bool: 5, Member: 6, Attachment: 11}
    given = [{"name": key, "type": types[type(v)], "value": v} for key, v in options.items()]
    named = [option for option in given if isinstance(option["value"], Member)]
    for option in named:
        option["value"] = str(option["value"])
    users = {option["value"]: user(int(option["value"])) for option in named}
    resolved = {"users": users, "members": {each: member(int(each)) for each in users}}
    for option in (each for each in given if isinstance(each["value"], Attachment)):
        file, option["value"] = option["value"], option["value"]["id"]
        resolved.setdefault("attachments", {})[file["id"]] = file
    for subcommand, kind in zip(reversed(subcommands), (1, 2), strict=False):
        given = [{"name": subcommand, "type": kind, "options": given}]
    return {"id": "1", "name": root, "type": 1, "options": given, "resolved": resolved}
