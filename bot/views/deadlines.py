"""The channel is told these things about deadlines and time away. A wait begins with a ping."""

import re

from bot.service.by_post.deadlines import MISSES, LastCall, Overdue
from bot.service.play.ahead import optional_steps
from bot.service.play.calls import Call
from bot.service.play.deeds import quotation
from bot.service.play.match import Match, Outcome
from bot.store.deadlines import GRACE, Absence
from bot.store.games import GameRow
from bot.views.markdown import Markdown, escape, mention, mentions, moment, small
from bot.views.message import Item, Message, button, clip
from engine.core.events import HEADS, Event
from engine.core.languages import speaking
from engine.core.phrases import Words, _, all_of, n_, on_lines, sentences
from engine.games import GAMES

NEWS = 3
"""A ping names at most so many turns."""
_RESTS = {
    "abandoned": _("The deadline rests until somebody moves."),
    "imported": _("The deadline starts when every seat is taken."),
}
_LINK = re.compile(r"(?<!\\)\]\(https://discord\.com/channels/[@\w]+/\d+(?=\))")


def _at(time: float) -> Markdown:
    return Markdown(f"{moment(time)} ({moment(time, 'R')})")


def link(row: GameRow) -> Markdown:
    """It leads to the channel until the controls have been posted, and have an id."""
    address = f"https://discord.com/channels/{row.guild_id or '@me'}/{row.channel_id}"
    return Markdown(f"[{escape(_('Go to the controls'))}]({address})")


def linked_to(content: str, message_id: int) -> str:
    return _LINK.sub(rf"\g<0>/{message_id}", content)


def your_move(row: GameRow) -> Item:
    return button(_("Your move"), "mine", row.id, primary=True)


def ping_line(match: Match, users: list[int], events: list[Event]) -> Words:
    """`events` are the public ones that led to the wait."""
    turns = list(dict.fromkeys(event.text for event in events if event.kind in HEADS))[-NEWS:]
    news: list[Words] = [f"{clip(turn, 150)}." for turn in turns]
    if not news and match.head.detail.seat and match.head.kind == "command":
        news = [clip(quotation(match.head), 150)]
    return sentences(_("{players}: your move.", players=mentions(users)), *news, link(match.row))


def _absence_line(match: Match, absence: Absence) -> Words:
    seat_player = _("{seat}'s player", seat=match.seat_name(absence.seat))
    away = _("{player} is away until {when}.", when=moment(absence.until))
    cover = _("The game is paused.") if absence.pause else _("The automa's rules decide for them.")
    return small(sentences(away.filled(player=seat_player if absence.seat else mention(absence.user_id)), cover))


def _state_of_the_clock(row: GameRow) -> list[Words]:
    if row.rest:
        return [_RESTS[row.rest]]
    late = [mention(user) for user in row.waiting if row.deadline_hours and user not in row.due]
    lines: list[Words] = [_("The deadline has passed for {players}.", players=all_of(late))] if late else []
    return [*lines, _("Deadline: {when}.", when=_at(min(row.due.values())))] if row.due else lines


def clock_lines(match: Match) -> list[Words]:
    """Return the lines on time, for the card that says who is waited for."""
    row = match.row
    return _state_of_the_clock(row) + [_absence_line(match, one) for one in row.absences if one.until > row.updated_at]


def grace_lines(match: Match, call: Call) -> list[Words]:
    """Return the line for an optional step that the others do not wait long for."""
    if not any(step.call.key == call.key for step in optional_steps(match.row, match.scene)):
        return []
    return [small(_("Others wait, so after {minutes} minutes your standing answer settles it.", minutes=GRACE // 60))]


def deadline_text(row: GameRow) -> Words:
    if not row.deadline_hours:
        return _("This game has no deadline.")
    allowed = n_(
        "Each decision has {count} hour, with a warning before the end.",
        "Each decision has {count} hours, with a warning before the end.",
        row.deadline_hours,
    )
    return sentences(allowed, *_state_of_the_clock(row))


def away_message(row: GameRow, absence: Absence) -> Message:
    away = _("{player} is away until {when}.", player=mention(absence.user_id), when=_at(absence.until))
    paused = _("Until then, no deadline or reminder runs.")
    cover = paused if absence.pause else _("Their orders run, and the automa's rules decide the rest.")
    with speaking(row.language):
        return Message(sentences(away, cover), rows=[[button(_("I am back"), "back", row.id)]], language=row.language)


def warning_message(call: LastCall) -> Message:
    row, users = call.row, list(call.due)
    stands_in = row.game in GAMES and GAMES[row.game].orders.stands_in
    then = _("Then the automa's rules decide, if they can.") if stands_in else _("Then I remind the table keeper.")
    warning = _("{players}: your time runs out {when}.", players=mentions(users), when=_at(min(call.due.values())))
    with speaking(row.language):
        content = on_lines(sentences(warning, then, link(row)), small(_("/game away asks for more time.")))
        return Message(content, rows=[[your_move(row)]], pings=users, language=row.language)


def overdue_message(overdue: Overdue) -> Message:
    row, pings = overdue.outcome.match.row, overdue.outcome.pings
    told = _(
        "{players}: time ran out for {late}. Only the table knows the answer, so I will not guess it. "
        "The host may give it in their place.",
        players=mentions(pings),
        late=all_of(map(mention, overdue.late)),
    )
    with speaking(row.language):
        return Message(sentences(told, link(row)), rows=[[your_move(row)]], pings=pings, language=row.language)


def rest_message(outcome: Outcome) -> Message:
    row = outcome.match.row
    told = _(
        "{players}: {misses} deadlines in a row have passed for everyone, so this game rests. I will not move or "
        "ping again until somebody moves, or presses Play on.",
        players=mentions(outcome.pings),
        misses=MISSES,
    )
    with speaking(row.language):
        play_on = button(_("Play on"), "play_on", row.id, primary=True)
    return Message(told, rows=[[play_on]], pings=outcome.pings, language=row.language)
