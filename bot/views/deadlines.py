"""What the channel is told about deadlines and time away, and the ping that a wait begins with."""

import re

from bot.service.by_post.deadlines import MISSES, LastCall, Overdue
from bot.service.play.ahead import optional_steps
from bot.service.play.calls import Call
from bot.service.play.match import Match
from bot.store.deadlines import GRACE, Absence
from bot.store.games import GameRow
from bot.views.markdown import Markdown, escape, mention
from bot.views.message import Item, Message, button, clip
from engine.core.events import HEADS, Event
from engine.core.words import plural
from engine.games import GAMES

NEWS = 3
"""The headings in a ping."""
_RESTS = {
    "abandoned": "The deadline rests until somebody moves.",
    "imported": "The deadline starts when every seat is taken.",
}
_LINK = re.compile(r"\[Go to the controls\]\(https://discord\.com/channels/[@\w]+/\d+(?=\))")


def _mentions(users: list[int]) -> str:
    return " ".join(map(mention, users))


def _at(time: float) -> str:
    return Markdown(f"<t:{int(time)}:f> (<t:{int(time)}:R>)")


def link(row: GameRow) -> str:
    """It leads to the channel until the controls have been posted, and have an id."""
    return Markdown(f"[Go to the controls](https://discord.com/channels/{row.guild_id or '@me'}/{row.channel_id})")


def linked_to(content: str, message_id: int) -> str:
    return _LINK.sub(rf"\g<0>/{message_id}", content)


def _your_move(row: GameRow) -> list[list[Item]]:
    return [[button("Your move", "mine", row.id, primary=True)]]


def ping_line(match: Match, users: list[int], events: list[Event]) -> str:
    """`events` are the public ones that led to the wait."""
    done = match.head.detail
    news = [event.text for event in events if event.kind in HEADS][-NEWS:]
    news = news or [f"{match.seat_name(done.seat)} {done.text}"] * bool(done.seat and match.head.kind == "command")
    told = "".join(Markdown(f" {escape(clip(text, 150))}.") for text in news)
    return Markdown(f"{_mentions(users)}: your move.{told} {link(match.row)}")


def clock_lines(match: Match) -> list[str]:
    """For the card that says who is waited for."""
    row = match.row
    lines: list[str] = (
        [Markdown(f"Deadline: {_at(min(row.due.values()))}.")] if row.due else [_RESTS[row.rest]] if row.rest else []
    )
    for one in (one for one in row.absences if one.until > row.updated_at):
        cover = "The game is paused" if one.pause else "The automa's rules decide for them"
        who = Markdown(f"{escape(match.seat_name(one.seat))}'s player") if one.seat else mention(one.user_id)
        lines.append(Markdown(f"-# {who} is away until <t:{int(one.until)}:f>. {cover}."))
    return lines


def grace_lines(match: Match, call: Call) -> list[str]:
    """For an optional step that the others do not wait long for."""
    optional = any(step.call.key == call.key for step in optional_steps(match.row, match.scene))
    return [Markdown(f"-# Others wait, so after {GRACE // 60} minutes your standing answer settles it.")] * optional


def deadline_text(row: GameRow) -> str:
    if not row.deadline_hours:
        return "This game has no deadline."
    text = f"Each decision has {plural(row.deadline_hours, 'hour')}, with a warning before the end."
    if row.rest:
        return f"{text} {_RESTS[row.rest]}"
    return Markdown(f"{text} The next deadline is {_at(min(row.due.values()))}.") if row.due else text


def away_message(game_id: int, absence: Absence) -> Message:
    user_id, until, pause = absence.user_id, absence.until, absence.pause
    cover = (
        "Until then, no deadline or reminder runs."
        if pause
        else "Their orders run, and the automa's rules decide the rest."
    )
    return Message(
        Markdown(f"{mention(user_id)} is away until {_at(until)}. {cover}"),
        rows=[[button("I am back", "back", game_id)]],
    )


def warning_message(call: LastCall) -> Message:
    row, users = call.row, list(call.due)
    stands_in = row.game in GAMES and GAMES[row.game].orders.stands_in
    then = "the automa's rules decide, if they can" if stands_in else "I remind the table keeper"
    content = Markdown(
        f"{_mentions(users)}: your time runs out {_at(min(call.due.values()))}. Then {then}. {link(row)}"
    )
    return Message(Markdown(f"{content}\n-# /game away asks for more time."), rows=_your_move(row), pings=users)


def overdue_message(overdue: Overdue) -> Message:
    content = Markdown(
        f"{_mentions(overdue.pings)}: time ran out for {_mentions(overdue.late)}. Only the table knows the answer, so "
        f"I will not guess it. The host may give it in their place. {link(overdue.row)}"
    )
    return Message(content, rows=_your_move(overdue.row), pings=overdue.pings)


def rest_message(row: GameRow) -> Message:
    users = [player.user_id for player in row.seated] or row.waiting
    content = Markdown(
        f"{_mentions(users)}: {MISSES} deadlines in a row have passed for everyone, so this game rests. I will not "
        "move or ping again until somebody moves, or presses Play on."
    )
    return Message(content, rows=[[button("Play on", "play_on", row.id, primary=True)]], pings=users)
