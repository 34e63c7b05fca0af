"""The log is shown a page at a time."""

from bot.service.play.deeds import deed_of
from bot.service.play.looks import LogPage
from bot.store.log import Entry
from bot.views.markdown import Markdown, code, escape, joined, marked, mention, moment, small
from bot.views.message import Card, Message, clip
from engine.core.events import HEADS, Event
from engine.core.phrases import _, in_turn


def _line(entry: Entry, events: list[Event]) -> Markdown:
    turns = in_turn(dict.fromkeys(event.text for event in events if event.kind in HEADS))
    told = joined([clip(escape(deed_of(entry, mention(entry.user_id))), 300), clip(turns, 300)], " → ")
    told = marked(_("~~{entry}~~ (undone)", entry=told)) if entry.undone else told
    return joined([code(f"#{entry.revision}"), moment(entry.at, "R"), told])


def log_message(page: LogPage) -> Message:
    hint = _("/game why explains a turn by its number; /game log takes a page for earlier ones.")
    title = _("Log, page {page} of {pages}", page=page.number, pages=page.count)
    return Message(cards=[Card(title, [*(_line(*one) for one in page.entries), small(hint)])])
