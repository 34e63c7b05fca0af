"""This module asks a table with a box about its seats and its board, before the game begins."""

from typing import Any

from engine.core.errors import Illegal, Malformed
from engine.core.phrases import Words, _, all_of, in_turn, n_, on_lines, wordings
from engine.core.questions import Choice, Field, Option, Text
from engine.core.words import fold, in_english, match, split
from engine.last_light.board import deal
from engine.last_light.board.board import MAPS
from engine.last_light.board.layout import ASK, Layout
from engine.last_light.model import names
from engine.last_light.model.pieces import MAX_SEATS, SEAT_COLOURS
from engine.last_light.model.state import Seat
from engine.last_light.rules.turn import Turn

OFFER, MAP, SEATS = "map offer", "map", "seats"
"""These are the topics of the questions. The questions of MAP are answered with a map's document, or with NO_MAP."""
DESCRIBE, NO_MAP = "describe", "no map"
BOX_SEATS = 4
"""More seats need the expansion, whose colours we do not know."""
WHAT_EACH_WAY_GIVES = on_lines(
    _("Do you want to describe your board to me?"),
    _(
        "• Describe my board: you type one line for each circle of sectors, and I remember them. "
        "Then I work out every automa move, and show it on a picture."
    ),
    _(
        "• Not now: you start sooner. I still keep the automas' cards, resources and light, "
        "but you move their ships yourself, by a list of priorities."
    ),
)


def map_question_id(seats: int) -> str:
    return f"map:{seats}"


def _read_map(given: Any) -> Any:
    if isinstance(given, dict):
        return MAPS.read(given)
    if given != NO_MAP:
        raise Malformed(_("A map cannot be typed here."), advice=_("/pack map leads you through it."))
    return NO_MAP


def _keep_map(turn: Turn, document: dict[str, Any]) -> None:
    state = turn.state
    state.pack = state.pack.with_values({MAPS.key(len(state.seats)): document})


def _find_map(turn: Turn) -> Layout | None:
    """Return the map for this number of seats, which the table describes now if the pack has none."""
    state, seats = turn.state, len(turn.state.seats)
    if state.map_wanted is None and not state.pack.names(MAPS):
        ways = [Option(DESCRIBE, _("Describe my board")), Option(NO_MAP, _("Not now"))]
        offer = Choice("map:offer", _("How to play"), tuple(ways), default=DESCRIBE)
        state.map_wanted = turn.ask(WHAT_EACH_WAY_GIVES, offer, topic=OFFER) == DESCRIBE
    if state.map_wanted is not False and state.pack.get(MAPS, seats) is None:
        without = Option(NO_MAP, _("Play without a map"))
        field = Text(map_question_id(seats), _("Your board"), _read_map, options=(without,))
        text = _("Describe your board for {seats} seats with /pack map, and save it.", seats=seats)
        if (given := turn.ask(text, field, topic=MAP, about={"seats": seats})) == NO_MAP:
            state.map_wanted = False
        else:
            _keep_map(turn, given)
    layout = None if state.map_wanted is False else state.pack.get(MAPS, seats)
    if layout and len(layout.homes) != seats:
        raise Illegal(_("The map for {seats} seats does not have {seats} homes.", seats=seats))
    return layout


def _colours(typed: Any) -> list[str]:
    words = [word for word in fold(in_english(" ".join(split(typed)), ["and"])).split() if word != "and"]
    spoken = {fold(form): colour for colour in SEAT_COLOURS for form in wordings(names.seat(colour))}
    colours = [spoken.get(word) or match(word, SEAT_COLOURS, _("seat colour")) for word in words[: MAX_SEATS + 1]]
    if len(set(colours)) < len(colours):
        raise Malformed(_("Each seat needs its own colour."))
    return colours


def _seat_fields(seats: list[Seat]) -> list[Field]:
    everyone, humans = in_turn(seat.label for seat in seats), in_turn(seat.label for seat in seats if seat.human)
    fields: list[Field] = [
        Text("seats", _("The seats' colours, clockwise"), _colours, _("Begin with the first player."), everyone)
    ]
    return fields + [Text("humans", _("The seats that people play"), _colours, default=humans)] * bool(humans)


def _take_seats(turn: Turn, order: list[str], chosen: list[str]) -> None:
    state = turn.state
    humans = sum(seat.human for seat in state.seats)
    if not 2 <= len(order) <= MAX_SEATS:
        raise Malformed(_("A game has 2 to {most} seats, not {number}.", most=MAX_SEATS, number=len(order)))
    if len(chosen) != humans or not set(chosen) <= set(order):
        raise Malformed(
            n_(
                "{count} person plays in this game. Name one colour for them, out of {colours}.",
                "{count} people play in this game. Name one colour for each, out of {colours}.",
                humans,
                colours=all_of(map(names.seat, order)),
            )
        )
    state.seats = [Seat(colour, colour in chosen, state.seats[-1].difficulty) for colour in order]


def _deal_fields(layout: Layout) -> list[Field]:
    seats = len(layout.homes)
    return [
        Text(
            f"board:{seats}:colours",
            _("Each planet's number and colour"),
            deal.read_colours,
            _("Change the colours that differ today."),
            deal.write_colours(layout),
            long=True,
        ),
        Text(
            f"board:{seats}:places",
            _("Planets or asteroids elsewhere"),
            deal.read_changes,
            _("By the picture's names, such as: Planet 3 to Inner 2, Asteroid 1 to Outer 4, Planet 9 gone"),
            required=False,
            long=True,
        ),
    ]


def _ask(turn: Turn, layout: Layout | None, *, saved: bool, seats_too: bool) -> None:
    """Ask in one form for the seats and, unless the map was described just now, for what was dealt on it."""
    seats = turn.state.seats
    open_colours = bool(layout and ASK in layout.colours.values())
    board = _deal_fields(layout) if layout and (saved or open_colours) else []
    lines: list[Words] = []
    if board:
        lines.append(
            _("Which colours do the planets have today? Replace each question mark with a colour.")
            if open_colours
            else _("Does your board look like the picture? Compare the planets' colours and places, and the asteroids.")
        )
    if seats_too:
        named = in_turn(_("{seat} (human)", seat=seat.label) if seat.human else seat.label for seat in seats)
        lines.append(
            _("Are the seats right? Clockwise from the first player, who sits at Home 1: {seats}.", seats=named)
            if layout
            else _("Are the seats right? Clockwise from the first player: {seats}.", seats=named)
        )
    sure = not open_colours and (len(seats) <= BOX_SEATS or not seats_too)
    given = turn.form(
        on_lines(*lines),
        _seat_fields(seats) * seats_too + board,
        title=_("Your seats and board") if board else _("Your seats"),
        topic=SEATS,
        about={"map": layout and turn.state.pack.values[MAPS.key(len(seats))]},
        usual=_("Yes, all as shown") if sure else "",
    )
    if layout and board and (document := deal.dealt(layout, given[board[0].id], given[board[1].id])):
        _keep_map(turn, MAPS.read(document))
    if seats_too:
        _take_seats(turn, given["seats"], given.get("humans", []))


def ask_seats_and_board(turn: Turn) -> Layout | None:
    """Settle the seats, and return the map as it lies in this game. Another number of seats needs its own map."""
    state = turn.state
    saved, expected = state.pack.names(MAPS), len(state.seats)
    _ask(turn, _find_map(turn), saved=str(expected) in saved, seats_too=True)
    if len(state.seats) != expected:
        _ask(turn, _find_map(turn), saved=str(len(state.seats)) in saved, seats_too=False)
    return _find_map(turn)
