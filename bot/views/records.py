"""A person's games, their record, and reminders, as messages."""

from bot.service.by_post.reminders import Reminder
from bot.store.games import GameRow
from bot.store.results import Tally
from bot.views.markdown import Markdown, escape, mention
from bot.views.message import Card, Message, button, clip
from engine.games import GAMES

MAX_LISTED = 50


def list_message(rows: list[GameRow], user_id: int) -> Message:
    groups: dict[str, list[str]] = {"Waiting for you": [], "Waiting for others": [], "Not started": []}
    for row in rows[:MAX_LISTED]:
        line = Markdown(
            f"<#{row.channel_id}> {escape(GAMES.title(row.game, row.pack))}, last move <t:{int(row.updated_at)}:R>"
        )
        if row.status == "lobby":
            groups["Not started"].append(Markdown(f"<#{row.channel_id}> {escape(GAMES.title(row.game, row.pack))}"))
        elif user_id in row.waiting:
            groups["Waiting for you"].append(line)
        else:
            groups["Waiting for others"].append(Markdown(" ".join([line, *map(mention, row.waiting)])))
    if not rows:
        return Message("You have no game on here. Start one with /game new.")
    more = f"These are the first {MAX_LISTED} of your {len(rows)} games." * (len(rows) > MAX_LISTED)
    return Message(more, [Card(title, lines) for title, lines in groups.items() if lines])


def _record(tallies: list[Tally]) -> list[str]:
    lines: list[str] = []
    for tally in tallies:
        kind = ", ".join([GAMES.title(tally.game), tally.difficulty, *["practice pack"] * tally.practice])
        kind += f", variant {clip(tally.variant, 300)}" * bool(tally.variant)
        lines.append(Markdown(f"{escape(kind)}: won **{tally.won} of {tally.played}**"))
    return lines or ["No finished game yet."]


def stats_message(user_id: int, own: list[Tally], server: list[Tally] | None) -> Message:
    cards = [Card("Personal record", [mention(user_id), *_record(own)])]
    if server is not None:
        cards.append(Card("This server", [*_record(server), Markdown("-# A game counts as won if any human won it.")]))
    return Message(cards=cards)


def reminder_message(reminder: Reminder) -> Message:
    row, users = reminder.row, list(reminder.since)
    content = Markdown(
        f"{' '.join(map(mention, users))}: {escape(GAMES.title(row.game, row.pack))} has been waiting for you since "
        f"<t:{int(min(reminder.since.values()))}:f>.\n"
        "-# /game status catches you up. /game remind mutes these reminders."
    )
    return Message(content, rows=[[button("Your move", "mine", row.id, primary=True)]], pings=users)
