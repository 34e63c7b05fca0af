"""This module holds what /privacy shows. docs/host/privacy.md says the same at length."""

from bot.service.privacy import GRACE_DAYS
from bot.store.erasure import PersonalData
from bot.views.markdown import Markdown
from bot.views.message import Card, Message, button
from engine.core.phrases import Phrase, Words, _, all_of, n_

_STORED = [
    _("I store games: their server and channel, every move, and the Discord ids of who plays and who made each move."),
    _("I store your orders, time away and reminder settings, and the box values, sheets and variants that you add."),
    _("I store the reports that you file, with your id and any photo. A photo's location and camera data are removed."),
    _("I store no names. Your name, a form that I refused and a photo for a map stay in my memory for about an hour."),
    _("I cannot read the messages in a channel. Only the person who runs this bot has my database."),
    n_(
        "A server's data is deleted {count} day after I leave it, and a channel's as long after it is deleted.",
        "A server's data is deleted {count} days after I leave it, and a channel's as long after it is deleted.",
        GRACE_DAYS,
    ),
    _(
        "If you delete your data, I keep only a scrambled code made from your Discord id. It is stored outside my "
        "database, and lets me delete your data again if an old backup is ever restored."
    ),
]
_DELETION = [
    _("Your reports, the games that only you played, and all that you added in direct messages are deleted."),
    _("You leave the games that you share. Your moves there, and what you added to a server, stay without your id."),
    _("Messages that are already in Discord stay."),
    _(
        "Backups made by the person who runs this bot stay until they are replaced. If one is restored, I delete "
        "your data again. For that I keep a scrambled code made from your Discord id, and nothing else."
    ),
]


def _bullets(lines: list[Phrase]) -> list[Words]:
    return [Markdown("- ") + line for line in lines]


def summary(held: PersonalData) -> Message:
    counts = {
        n_("{count} game", "{count} games", held.games): held.games,
        n_("{count} move", "{count} moves", held.actions): held.actions,
        n_("{count} box value", "{count} box values", held.values): held.values,
        n_("{count} variant", "{count} variants", held.variants): held.variants,
        n_("{count} sheet", "{count} sheets", held.sheets): held.sheets,
        n_("{count} report", "{count} reports", held.reports): held.reports,
    }
    things = all_of(words for words, count in counts.items() if count)
    yours = _("Your id is stored with {things}.", things=things) if things else _("I have stored nothing about you.")
    cards = [Card(_("What I store"), _bullets(_STORED)), Card(_("About you"), [yours])]
    return Message(cards=cards, rows=[[button(_("Delete my data…"), "forget_ask")]])


def confirmation(*, everywhere: bool) -> Message:
    """The deletion is not `everywhere` if other processes, with their own databases, serve some of the shards."""
    reach = (
        _("This deletes your data in every server and in direct messages. It cannot be undone.")
        if everywhere
        else _(
            "This cannot be undone. This bot keeps several databases, so do it in each server where you played, "
            "and in a direct message to me."
        )
    )
    confirm = button(_("Delete it for good"), "forget", danger=True)
    return Message(cards=[Card(_("Delete your data?"), [reach, *_bullets(_DELETION)])], rows=[[confirm]])
