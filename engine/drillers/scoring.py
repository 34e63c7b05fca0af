"""This module works out both scores, and the winner (END-2)."""

from typing import NamedTuple

from engine.api import Choice, Illegal, Number, Option, Phrase, _, all_of, read_number
from engine.drillers import wording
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
    """Score what a side holds. For the human that is only what they entered."""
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


def _fill_in_form(turn: DrillersTurn) -> dict[Phrase, int]:
    """Return the human's points by item. Floor and refresh tile share a field, because a form has five."""
    entered = points(turn.state, HUMAN)
    places = {SURFACE: _("Surface or entrance")} | {floor: _("Floor {floor}", floor=floor) for floor in FLOORS}
    tiles = {"spent": _("{place}, refresh tile spent"), "unspent": _("{place}, refresh tile unspent")}
    endings = tuple(
        Option(f"{floor} {tile}", label.filled(place=place))
        for floor, place in places.items()
        for tile, label in tiles.items()
    )
    fields = (
        Number("score:tiles", _("Points on unexhausted tiles"), 0, MAX_SCORE, min(entered.tiles, MAX_SCORE)),
        Number("score:minerals", _("Points for minerals you hold"), 0, MAX_SCORE, min(entered.minerals, MAX_SCORE)),
        Number("score:credits", _("Credits left"), 0, MAX_SCORE, 0),
        Number("score:cards", _("Penalty points on your cards"), -MAX_SCORE, MAX_SCORE, 0),
        Choice("score:ending", _("Your mech and refresh tile"), endings, endings[0].id),
    )
    text = _("Fill in your score. Tiles and minerals start from what you told me, and I add your milestones.")
    given = turn.form(text, fields, seat=HUMAN, topic="score", title=_("Your score"))
    pack, (floor, tile) = turn.state.pack, given["score:ending"].split()
    return {
        _("Minerals"): given["score:minerals"],
        _("Tiles"): given["score:tiles"],
        _("Milestones"): points(turn.state, HUMAN).milestones,
        _("Credits"): given["score:credits"] // printed(pack, CREDITS_PER_POINT),
        _("Shop-refresh tile"): printed(pack, REFRESH_POINTS) if tile == "unspent" else 0,
        _("Cards"): -abs(given["score:cards"]),  # A penalty is typed with or without its sign.
        _("Ending underground"): 0 if int(floor) == SURFACE else -printed(pack, DEPTH_PENALTY, floor),
    }


def _itemise_bot(turn: DrillersTurn) -> None:
    bot, scored = turn.state.bot, bot_points(turn.state)
    turn.begin(BOT, _("The bot scores {points}", points=wording.points(scored.total)))
    items = {
        _("Minerals"): wording.amounts(dearest_first(bot.minerals), wording.NONE),
        _("Tiles"): all_of(tile.label for tile in bot.tiles) or wording.NONE,
        _("Milestones"): wording.numbers(sorted(bot.milestones)),
    }
    for name, amount, (item, pieces) in zip(Points._fields, scored, items.items(), strict=True):
        text = _("{item}: {points} ({pieces})", item=item, points=amount, pieces=pieces)
        turn.note(text, "END-2", tag=f"points:{name}", amount=amount)


def score(turn: DrillersTurn, total: object | None, *, form: bool) -> None:
    """Take the human's score, as a total or item by item, and end the game."""
    state = turn.state
    if state.phase != "scoring":
        raise Illegal(_("Scores come after the last turn. The game ends on a completed track or the bot's last card."))
    items = _fill_in_form(turn) if form else {}
    if form:
        total = sum(items.values())
    elif total is None:
        field = Number("score:total", _("Your total"), -MAX_SCORE, MAX_SCORE)
        total = turn.ask(_("What is your total score?"), field, seat=HUMAN, topic="score")
    state.human.score = read_number(total, _("Your total"), -MAX_SCORE, MAX_SCORE)
    state.phase = "over"
    _itemise_bot(turn)
    turn.begin(HUMAN, _("You score {points}", points=wording.points(state.human.score)))
    for item, amount in items.items():
        turn.note(_("{item}: {points}", item=item, points=amount))
    lead = state.human.score - bot_points(state).total
    verdict = _("You win by {points}.") if lead > 0 else _("The bot wins by {points}.")
    tie = _("A tie goes to the bot: you needed more points than it.")
    turn.note(verdict.filled(points=wording.points(abs(lead))) if lead else tie, "END-2")
