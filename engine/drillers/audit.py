"""This module checks for what cannot be so on any table. Positions and imported games are both held to it."""

from collections.abc import Iterator, Sized

from engine.api import Place
from engine.drillers import board
from engine.drillers.pieces import FLOORS, MILESTONES, SURFACE
from engine.drillers.state import DrillersState

MAX_PIECES = 2000
"""This is the limit on minerals, tiles and cards in the whole game."""


def contradictions(state: DrillersState) -> Iterator[tuple[Place, str]]:
    bot = state.bot
    if bot.floor != SURFACE and not FLOORS[0] <= bot.floor <= state.deepest:
        yield ("bot", "floor"), f"The mech is on the surface (0) or an open floor (2 to {state.deepest})."
    if set(bot.milestones) & set(state.human.milestones):
        yield ("human", "milestones"), "Only one side can hold a milestone."


def _pieces(state: DrillersState) -> int:
    bot, human = state.bot, state.human
    piles: list[Sized] = [
        bot.deck,
        bot.revealed,
        bot.slots,
        bot.minerals,
        bot.tiles,
        human.minerals,
        human.tiles,
        state.shop or [],
    ]
    for floor in state.floors:
        piles += [floor.minerals, floor.corridors, *floor.corridors]
    return sum(len(pile) for pile in piles)


def audit(state: DrillersState) -> list[str]:
    """Report what is wrong with a whole state from a file."""
    bot, numbers = state.bot, [floor.number for floor in state.floors]
    if numbers != list(FLOORS[: len(numbers)]) or not (numbers or (state.phase == "setup" and bot.floor == SURFACE)):
        return [f"The open floors run down from floor {FLOORS[0]}, with none left out."]
    sides = (bot, state.human)
    rules = {
        f"A game has at most {MAX_PIECES:,} minerals, tiles and cards.": _pieces(state) <= MAX_PIECES,
        "The bot has no board with that many stars.": state.stars in board.STARS,
        "One of the bot's cards has a fuel cost that no card has.": {*bot.deck, *bot.revealed} <= {*board.FUEL},
        "A tile is from a floor that the mine lacks.": all(one.floor in FLOORS for side in sides for one in side.tiles),
        "A milestone is not on the track, or is held twice.": all(
            len({*side.milestones} & {*MILESTONES}) == len(side.milestones) for side in sides
        ),
        "A slot of the bot's track holds more than two minerals.": all(len(slot) <= 2 for slot in bot.slots),
    }
    return [message for message, kept in rules.items() if not kept] + [message for _, message in contradictions(state)]
