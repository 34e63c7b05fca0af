"""This module holds what /storage shows."""

from bot.service.quota import Usage, megabytes
from bot.store.storage import IDLE_DAYS
from bot.views.message import Card, Message, button
from engine.core.phrases import Phrase, Words, _, n_, sentences

_STORED = {
    "games": _("Games: {size}"),
    "packs": _("Values from your boxes: {size}"),
    "sheets": _("Automa sheets: {size}"),
    "variants": _("Variants: {size}"),
    "reports": _("Reports: {size}"),
    "photos": _("Photos in reports: {size}"),
}
_KEEP_A_COPY = _("To keep a copy of one, first send /game export in its channel.")
_SPARE = {
    "photos": (_("Photos of resolved reports"), _("The reports themselves stay.")),
    "reports": (_("Resolved reports"), _("Reports that are still open stay.")),
    "stopped": (_("Stopped games"), sentences(_("Undo cannot bring them back afterwards."), _KEEP_A_COPY)),
    "finished": (_("Finished games"), sentences(_("Their results will no longer count in /game stats."), _KEEP_A_COPY)),
    "idle": (
        n_("Games with no move for {count} day", "Games with no move for {count} days", IDLE_DAYS),
        sentences(_("These games are unfinished, and their players will not be told."), _KEEP_A_COPY),
    ),
}
"""Each kind of thing that may be deleted has a name and a warning."""


def overview(usage: Usage, *, may_delete: bool, content: Words = "") -> Message:
    if not usage.spare:
        advice = _(
            "Nothing here can be deleted yet. To make room, first stop a game with /game end or resolve a report."
        )
    elif may_delete:
        advice = _("To make room, choose what to delete. You will be asked to confirm.")
    else:
        advice = _("To make room, ask someone with the Manage Server permission to send /storage.")
    lines = [
        *(_STORED.get(kind, _("Other data: {size}")).filled(size=megabytes(size)) for kind, size in usage.used.items()),
        sentences(advice, _("What people added is deleted with /pack remove, /sheet remove and /variant remove.")),
    ]
    title = _("{used} of {quota} used", used=megabytes(sum(usage.used.values())), quota=megabytes(usage.quota))
    rows = [
        [button(_("{things} ({number})…", things=_SPARE[kind][0], number=count), "room_ask", kind)]
        for kind, count in usage.spare.items()
    ]
    return Message(content, [Card(title, [*lines])], rows if may_delete else [])


def confirmation(kind: str, count: int, asked_at: int) -> Message:
    things, warning = _SPARE[kind]
    card = Card(_("{things}: delete {number}?", things=things, number=count), [warning])
    confirm = button(_("Delete them for good"), "room", kind, asked_at, danger=True)
    return Message(cards=[card], rows=[[confirm, button(_("Keep them"), "room_keep")]])


def deleted(kind: str, count: int) -> Phrase:
    return _("{things}: {number} deleted.", things=_SPARE[kind][0], number=count)
