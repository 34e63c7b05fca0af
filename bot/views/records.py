"""These messages show a person's games, their record and their reminders."""

from bot.service.by_post.reminders import Reminder
from bot.store.games import GameRow
from bot.store.reminders import Pace
from bot.store.results import Tally
from bot.views.deadlines import your_move
from bot.views.markdown import channel, joined, marked, mention, mentions, moment, small
from bot.views.message import Card, Message, clip
from engine.core.languages import speaking
from engine.core.phrases import Phrase, Words, _, in_turn, n_, on_lines, sentences
from engine.games import GAMES

MAX_LISTED = 50


def list_message(rows: list[GameRow], user_id: int) -> Message:
    if not rows:
        return Message(_("You have no game on here. Start one with /game new."))
    own, others, lobbies = Card(_("Waiting for you")), Card(_("Waiting for others")), Card(_("Not started"))
    for row in rows[:MAX_LISTED]:
        game = joined([channel(row.channel_id), GAMES.title(row.game, row.pack)])
        line = _("{game}, last move {when}", game=game, when=moment(row.updated_at, "R"))
        if row.status == "lobby":
            lobbies.lines.append(game)
        elif user_id in row.waiting:
            own.lines.append(line)
        else:
            others.lines.append(joined([line, in_turn(map(mention, row.waiting))], " · "))
    more = _("These are the first {listed} of your {all} games.", listed=MAX_LISTED, all=len(rows))
    return Message(more if len(rows) > MAX_LISTED else "", [card for card in (own, others, lobbies) if card.lines])


def _tally(tally: Tally) -> Words:
    kind: list[Words] = [GAMES.title(tally.game), Phrase(tally.difficulty), *[_("practice pack")] * tally.practice]
    kind += [_("variant {name}", name=clip(tally.variant, 300))] * bool(tally.variant)
    won = _("{game}: won **{won} of {played}**", game=in_turn(filter(None, kind)), won=tally.won, played=tally.played)
    return marked(won)


def _record(tallies: list[Tally]) -> list[Words]:
    return list(map(_tally, tallies)) or [_("No finished game yet.")]


def stats_message(user_id: int, own: list[Tally], server: list[Tally] | None) -> Message:
    cards = [Card(_("Personal record"), [mention(user_id), *_record(own)])]
    if server is not None:
        cards.append(Card(_("This server"), [*_record(server), small(_("A game counts as won if any human won it."))]))
    return Message(cards=cards)


def pace_text(pace: Pace | None) -> Words:
    if pace is None:
        return _("Nobody is reminded of this game.")
    return sentences(
        n_(
            "Whoever this game waits for is reminded every {count} hour.",
            "Whoever this game waits for is reminded every {count} hours.",
            pace.hours,
        ),
        n_("One move gets at most {count} reminder.", "One move gets at most {count} reminders.", pace.cap),
    )


def reminder_message(reminder: Reminder) -> Message:
    row, users = reminder.row, list(reminder.since)
    waiting = _(
        "{players}: {game} has been waiting for you since {when}.",
        players=mentions(users),
        game=GAMES.title(row.game, row.pack),
        when=moment(min(reminder.since.values())),
    )
    with speaking(row.language):
        hint = small(_("/game status catches you up. /game remind mutes these reminders."))
        return Message(on_lines(waiting, hint), rows=[[your_move(row)]], pings=users, language=row.language)
