"""What is remembered of a form between its opening and its acceptance. It is held in memory alone, and briefly."""

from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import discord

from bot.commands.reply import Reply
from bot.views.forms import Typed

KEPT_SECONDS = 3600
MAX_KEPT = 1000


@dataclass
class Draft:
    typed: Typed = field(default_factory=dict)
    """The entries of its last submission, which was refused."""
    screen: discord.Message | None = None
    """The message that asks for it, which its acceptance replaces."""
    used_at: float = 0


_DRAFTS: WeakKeyDictionary[discord.Client, dict[tuple[object, ...], Draft]] = WeakKeyDictionary()


def _kept(reply: Reply) -> dict[tuple[object, ...], Draft]:
    """The bot's drafts, least recently used first."""
    drafts = _DRAFTS.setdefault(reply.interaction.client, {})
    for key, draft in list(drafts.items()):
        if len(drafts) < MAX_KEPT and reply.actor.now - draft.used_at < KEPT_SECONDS:
            break
        del drafts[key]
    return drafts


def draft_of(reply: Reply, *form: object) -> Draft:
    """This person's draft of a form, to read or change."""
    drafts, key = _kept(reply), (reply.actor.user_id, *form)
    draft = drafts.pop(key, Draft())
    drafts[key] = draft
    draft.used_at = reply.actor.now
    return draft


def discard(reply: Reply, *form: object) -> None:
    _kept(reply).pop((reply.actor.user_id, *form), None)
