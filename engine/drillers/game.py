"""This module defines Drillers as a registered game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine.api import (
    BOX,
    NEXT,
    Command,
    Game,
    Illegal,
    Malformed,
    Pack,
    PrintedValues,
    Prompt,
    Saves,
    SeatStanding,
    Slot,
    Spec,
    Standing,
    Start,
    Words,
    _,
    quote,
    read_rules,
)
from engine.drillers import (
    audit,
    cells,
    corrections,
    ending,
    human_turn,
    positions,
    prompts,
    scoring,
    setup,
    shop,
    stand_in,
    upgrades,
)
from engine.drillers.board import STARS
from engine.drillers.bot_turn import take_turn
from engine.drillers.settings import Settings
from engine.drillers.state import BOT, HUMAN, DrillersState, DrillersTurn
from engine.drillers.values import SPECS
from engine.drillers.view import View, public_view

LEVELS = {stars: "1 star" if stars == 1 else f"{stars} stars" for stars in STARS}
"""These ids name the levels in options and in the records."""
COLOURS = {HUMAN: 0x3FA7D6, BOT: 0xE8833A}


def _next(turn: DrillersTurn, _args: Mapping[str, Any]) -> None:
    if turn.state.phase != HUMAN:
        raise Illegal(_("It is not your turn."), advice=_("/game status shows what the game waits for."))
    ending.finish_turn(turn.state)


FOLLOW_UPS: dict[str, Callable[[DrillersTurn], None]] = {
    "setup": setup.set_up,
    "refill": shop.refill,
    "turn": take_turn,
}
COMMANDS: dict[str, Callable[[DrillersTurn, Mapping[str, Any]], None]] = {
    NEXT: _next,
    "enter": human_turn.enter,
    "report": lambda turn, args: human_turn.enter_all(turn, args.get("chosen")),
    "shop": lambda turn, args: corrections.set_shop(turn, args.get("prices")),
    "score": lambda turn, args: scoring.score(turn, args.get("total"), form=bool(args.get("form"))),
    "fix": corrections.correct,
}


class Printed(PrintedValues[DrillersTurn]):
    def problems(self, pack: Pack) -> Sequence[tuple[str, Words]]:
        return cells.problems(pack)

    def missing(self, specs: Sequence[Spec[Any]], pack: Pack) -> list[tuple[str, Words]]:
        return cells.missing(pack) + super().missing(specs, pack)

    def set_value(self, turn: DrillersTurn, slot: Slot, value: Any) -> None:
        old = turn.state.pack.values.get(slot.key)
        # The base game's values are never asked for, so forgetting one brings back the value that ships.
        super().set_value(turn, slot, DRILLERS.packs[BOX].values.get(slot.key) if value is None else value)
        corrections.follow_value(turn.state, slot, old)
        turn.state.human.reporting = False


class Drillers(Game[DrillersState, DrillersTurn]):
    id = "drillers"
    title = "Drillers"
    credit = _("Drillers and its Corporate Bot are by Czech Games Edition. This is an unofficial aid.")
    help = (_("`/drillers` tells me your turn, and `/drillers fix` corrects any fact."),)
    rules = read_rules(__package__)
    specs = SPECS
    options = setup.Options
    settings = Settings
    stand_in = stand_in
    face = "bot.games.drillers:FACE"
    lab = "engine.simulation.drillers:DrillersTable"
    start = Start(2, difficulties=tuple(LEVELS.values()))
    saves = Saves(DrillersState, Settings, upgrades.STATE_VERSION, upgrades.upgrade, audit.audit)
    printed = Printed()
    shared_seat = True
    state_type = DrillersState

    def new(self, pack: Pack, seed: int, options: Mapping[str, Any]) -> DrillersState:
        return setup.new(pack, seed, self.read_options(options))

    def play(self, turn: DrillersTurn, command: Command) -> None:
        if turn.state.phase == "over":
            raise Illegal(_("The game is over."))
        due = self.follow_up(turn.state)
        if due and due.name == command.name:
            FOLLOW_UPS[command.name](turn)
        elif command.name not in COMMANDS:
            raise Malformed(_("{command} cannot be done in Drillers now.", command=quote(command.name)))
        elif command.seat not in ("", HUMAN):
            raise Illegal(_("Only the human's seat sends commands."))
        else:
            COMMANDS[command.name](turn, command.args)

    def follow_up(self, state: DrillersState) -> Command | None:
        if state.phase == "setup":
            return Command("setup")
        if state.refill_due and state.phase in (HUMAN, BOT):
            return Command("refill")
        return Command("turn", BOT) if state.phase == BOT else None

    def prompts(self, state: DrillersState) -> list[Prompt]:
        return prompts.prompts(state)

    def standing(self, state: DrillersState) -> Standing:
        seats = (
            SeatStanding(HUMAN, _("Human"), True, state.human.score),
            SeatStanding(BOT, _("Corporate Bot"), False, scoring.bot_points(state).total),
        )
        over = state.phase == "over"
        winners = (scoring.winner(state),) if over else ()
        return Standing(state.round, seats, LEVELS[state.stars], over, winners, colours=COLOURS)

    def view(self, state: DrillersState) -> View:
        return public_view(state)

    def change_secrets(self, state: DrillersState) -> None:
        state.bot.deck.reverse()
        for floor in state.floors:
            floor.corridors.reverse()

    def read_position(
        self, step: str, document: Mapping[str, Any], pack: Pack, source: str
    ) -> tuple[DrillersState, Command]:
        return positions.read(step, document, pack, source), Command("turn", BOT)

    def write_position(self, state: DrillersState) -> dict[str, Any]:
        return positions.write(state)


DRILLERS = Drillers()
