"""END-2: both scores, and the winner."""

from typing import NamedTuple

from engine.core.errors import Illegal
from engine.core.questions import Choice, Number, Option
from engine.core.words import counted, listed, read_number
from engine.drillers.pieces import FLOORS, SURFACE, dearest_first
from engine.drillers.state import BOT, HUMAN, DrillersState, DrillersTurn, Seat
from engine.drillers.values import (
    CREDITS_PER_POINT,
    DEPTH_PENALTY,
    MILESTONE_POINTS,
    MINERAL_POINTS,
    REFRESH_POINTS,
    TILE_POINTS,
    printed,
)

MAX_SCORE = 9999


class Points(NamedTuple):
    minerals: int
    tiles: int
    milestones: int

    @property
    def total(self) -> int:
        return sum(self)


def points(state: DrillersState, seat: Seat) -> Points:
    """What a side holds. For the human that is only what they reported."""
    side, pack = state.side(seat), state.pack
    return Points(
        sum(printed(pack, MINERAL_POINTS, mineral) for mineral in side.minerals),
        sum(printed(pack, TILE_POINTS[tile.kind], tile.floor) for tile in side.tiles),
        sum(printed(pack, MILESTONE_POINTS, milestone) for milestone in side.milestones),
    )


def bot_points(state: DrillersState) -> Points:
    return points(state, BOT)


def winner(state: DrillersState) -> Seat:
    """The human needs more points than the bot."""
    return HUMAN if state.human.score is not None and state.human.score > bot_points(state).total else BOT


def _fill_in_form(turn: DrillersTurn) -> dict[str, int]:
    """The human's points by item. Floor and refresh tile share a field, because a form has five."""
    pack, reported = turn.state.pack, points(turn.state, HUMAN)
    places = {SURFACE: "Surface or entrance"} | {floor: f"Floor {floor}" for floor in FLOORS}
    endings = tuple(
        Option(f"{floor} {tile}", f"{place}, refresh tile {tile}")
        for floor, place in places.items()
        for tile in ("spent", "unspent")
    )
    fields = (
        Number("score:tiles", "Points on tiles, less those exhausted", 0, MAX_SCORE, min(reported.tiles, MAX_SCORE)),
        Number("score:minerals", "Points for the minerals you hold", 0, MAX_SCORE, min(reported.minerals, MAX_SCORE)),
        Number("score:credits", "Credits left", 0, MAX_SCORE, 0),
        Number("score:cards", "Penalty points on your cards", -MAX_SCORE, MAX_SCORE, 0),
        Choice("score:ending", "Your mech, and your shop-refresh tile", endings, endings[0].id),
    )
    text = "Your score. Tiles and minerals are filled in from your reports, and I add your milestones."
    given = turn.form(text, fields, seat=HUMAN, topic="score")
    floor, tile = given["score:ending"].split()
    return {
        "Minerals": given["score:minerals"],
        "Tiles": given["score:tiles"],
        "Milestones": reported.milestones,
        "Credits": given["score:credits"] // printed(pack, CREDITS_PER_POINT),
        "Shop-refresh tile": printed(pack, REFRESH_POINTS) if tile == "unspent" else 0,
        "Cards": -abs(given["score:cards"]),  # A penalty is typed with or without its sign.
        "Ending underground": 0 if int(floor) == SURFACE else -printed(pack, DEPTH_PENALTY, floor),
    }


def _itemise_bot(turn: DrillersTurn) -> None:
    bot, scored = turn.state.bot, bot_points(turn.state)
    turn.begin(BOT, f"The bot scores {scored.total}")
    items = (counted(dearest_first(bot.minerals), ""), listed(bot.tiles), listed(sorted(bot.milestones)))
    for name, amount, pieces in zip(Points._fields, scored, items, strict=True):
        turn.note(f"{name.capitalize()}: {amount} ({pieces or 'none'})", "END-2", tag=f"points:{name}", amount=amount)


def score(turn: DrillersTurn, total: object | None, *, form: bool) -> None:
    """Take the human's score, as a total or item by item, and end the game."""
    state = turn.state
    if state.phase != "scoring":
        raise Illegal("Scores come after the last turn. The game ends on a completed track or the bot's last card.")
    items = _fill_in_form(turn) if form else {}
    if form:
        total = sum(items.values())
    elif total is None:
        field = Number("score:total", "Your total", -MAX_SCORE, MAX_SCORE)
        total = turn.ask("What is your total score?", field, seat=HUMAN, topic="score")
    state.human.score = read_number(total, "Your total", -MAX_SCORE, MAX_SCORE)
    state.phase = "over"
    _itemise_bot(turn)
    turn.begin(HUMAN, f"You score {state.human.score}")
    for name, amount in items.items():
        turn.note(f"{name}: {amount}")
    lead = state.human.score - bot_points(state).total
    verdict = f"You win by {lead}." if lead > 0 else f"The bot wins by {-lead}."
    turn.note(verdict if lead else "A tie goes to the bot: you needed more points than it.", "END-2")
