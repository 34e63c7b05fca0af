"""BOT-1 and BOT-2: a new game, and the instructions for setting it up."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from engine.core.files import Model, reading
from engine.core.packs import Pack
from engine.core.random import Random
from engine.core.state import Ties
from engine.core.words import plural
from engine.drillers import mine
from engine.drillers.board import read_stars
from engine.drillers.state import HUMAN, DrillersState, DrillersTurn, Keeper
from engine.drillers.values import DECK


class Options(Model):
    difficulty: Annotated[int, reading(read_stars)] = Field(1, description="1 to 4 stars")
    deck: Keeper = Field("bot", description="Who shuffles and reveals the bot's cards")
    shop: bool = Field(False, description="Track the shop's prices")
    ties: Ties = "draw"


def new(pack: Pack, seed: int, options: Options) -> DrillersState:
    state = DrillersState(
        pack=pack,
        random=Random(seed),
        ties=options.ties,
        stars=options.difficulty,
        deck_keeper=options.deck,
        stack_keeper="bot" if pack.practice else "table",
        shop=[] if options.shop else None,
        first_edition=False,
    )
    mine.uncover(state)
    return state


def deal(state: DrillersState, cards: Sequence[int]) -> None:
    """Make these cards the bot's deck."""
    state.bot.deck = state.random.shuffled("deck", cards) if state.deck_keeper == "bot" else sorted(cards)


def set_up(turn: DrillersTurn) -> None:
    state = turn.state
    turn.begin("", f"Set-up: the {state.stars}-star Corporate Bot")
    if not state.has_table:
        turn.note("You need no box. The bot's board is made up, and I shuffle the corridor tiles.")
        turn.note(f"{mine.holdings(state.floors)} The floors below it are closed.")
        turn.note("Your own cards are not modelled: report any turn you like, and see what the bot does.")
    else:
        turn.do("Set up the mine and the shops as for several players.")
        turn.do(f"Turn a dashboard to its bot side with {plural(state.stars, 'star')}.", "BOT-1")
        turn.do("Put the matching mech on the surface.", "BOT-1")
        turn.do("Take the eight starting cards of its colour and one Damage. Add no TORSO or card stand.", "BOT-2")
    deal(state, turn.value(DECK))
    cards = plural(len(state.bot.deck), "card")
    if state.deck_keeper == "table":
        turn.do(f"Shuffle the bot's {cards} face down. I will ask what each one shows.", "BOT-2")
    else:
        turn.note(f"I shuffle and reveal the bot's {cards} myself.", "BOT-2")
    if state.has_table:
        turn.do("Take 2 credits and 3 cards. You go first.", "BOT-1")
    state.refill_due = state.shop is not None
    state.phase = HUMAN
