"""The JSON that Discord sends, cut down to what discord.py reads."""

RADIO = 21
APPLICATION = 900
GUILD = 1 << 40
EVERYTHING = (1 << 50) - 1
_THEN = "2026-01-01T00:00:00+00:00"


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def member(user_id, permissions=0):
    return {"user": user(user_id), "roles": [], "flags": 0, "permissions": str(permissions), "joined_at": _THEN}


def application():
    about = {"name": "Automa Table", "description": "", "icon": None, "verify_key": "", "flags": 0}
    return {"id": str(APPLICATION), "bot_public": True, "bot_require_code_grant": False, "owner": user(1), **about}


def guild(guild_id, channels):
    listed = [channel(one) | {"guild_id": str(guild_id), "permission_overwrites": []} for one in channels]
    return {"id": str(guild_id), "name": "Server", "member_count": 1, "roles": [], "channels": listed, "threads": []}


def channel(channel_id):
    return {"id": str(channel_id), "guild_id": str(GUILD), "type": 0, "name": "table", "position": 0}


def thread(thread_id, parent_id):
    state = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _THEN}
    counts = {"message_count": 0, "member_count": 0, "owner_id": str(APPLICATION)}
    return channel(thread_id) | {"type": 11, "parent_id": str(parent_id), "thread_metadata": state, **counts}


def message(message_id, channel_id):
    ids = {"id": str(message_id), "channel_id": str(channel_id), "author": user(APPLICATION)}
    return ids | {"type": 0, "flags": 0, "content": "", "embeds": [], "components": [], "attachments": []}


def interaction(number, kind, data, channel_id, user_id, permissions, app_permissions):
    return {
        "id": str(number),
        "application_id": str(APPLICATION),
        "token": f"interaction-{number}",
        "version": 1,
        "type": kind,
        "data": data,
        "guild_id": str(GUILD),
        "channel": channel(channel_id),
        "member": member(user_id, permissions),
        "app_permissions": str(app_permissions),
        "attachment_size_limit": 10 << 20,
    }


def command(name, options):
    """`options` are Discord's own: dictionaries of name, type and value."""
    top, *below = name.split()
    for depth, word in enumerate(reversed(below)):
        options = [{"name": word, "type": 2 if depth else 1, "options": options}]
    return {"id": "1", "name": top, "type": 1, "options": options}


def option(name, value):
    return {"name": name, "type": {str: 3, int: 4, bool: 5}[type(value)], "value": value}


def form_items(modal):
    return [node["component"] for node in modal["components"] if "component" in node]


def submission(modal, entries):
    """A form filled in, in order: text for a box, a list of values for anything else."""
    items = []
    for item, given in zip(form_items(modal), entries, strict=False):
        entry = given[0] if item["type"] == RADIO and isinstance(given, list) else given
        name = "value" if isinstance(entry, str) else "values"
        items.append({"type": item["type"], "custom_id": item["custom_id"], name: entry})
    return {"custom_id": modal["custom_id"], "components": [{"type": 18, "component": item} for item in items]}


def items(message):
    return [item for row in message.get("components") or [] for item in row["components"]]


def pictures(message):
    return [embed[kind] for embed in message["embeds"] for kind in ("image", "thumbnail") if kind in embed]


def text(*messages):
    """All that a reader sees, without Markdown escapes."""
    parts = []
    for one in messages:
        parts.append(one.get("content"))
        for embed in one.get("embeds") or []:
            parts += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
    return "\n".join(filter(None, parts)).replace("\\", "")


def over_limit(message):
    """The limits that Discord's schema cannot express."""
    ids = [item["custom_id"] for item in items(message)]
    if len(ids) != len(set(ids)):
        return f"a custom id is repeated in {ids}"
    embeds = message.get("embeds") or []
    parts = [(one.get("title"), one.get("description"), one.get("author", {}).get("name")) for one in embeds]
    if sum(len(part or "") for some in parts for part in some) > 6000:
        return "the embeds hold over 6,000 characters"
    return None
