"""This module makes a new game, and the instructions for setting it up (BOT-1 and BOT-2)."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from engine.api import Model, Pack, Random, Ties, _, n_, reading, sentences
from engine.drillers import mine, wording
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
    )
    mine.uncover(state)
    return state


def deal(state: DrillersState, cards: Sequence[int]) -> None:
    """Make these cards the bot's deck."""
    state.bot.deck = state.random.shuffled("deck", cards) if state.deck_keeper == "bot" else sorted(cards)


def set_up(turn: DrillersTurn) -> None:
    state = turn.state
    turn.begin("", _("Set-up: the {stars}-star Corporate Bot", stars=state.stars))
    if not state.has_table:
        turn.note(_("You need no box. The bot's board is made up, and I shuffle the corridor tiles."))
        turn.note(sentences(mine.holdings(state.floors), _("The floors below it are closed.")))
        turn.note(_("You have no cards here: make up any turn that you like, and see what the bot does."))
    else:
        turn.do(_("Set up the mine and the shops as for several players."))
        turn.do(
            n_(
                "Turn a dashboard to its bot side with {count} star.",
                "Turn a dashboard to its bot side with {count} stars.",
                state.stars,
            ),
            "BOT-1",
        )
        turn.do(_("Put the matching mech on the surface."), "BOT-1")
        turn.do(_("Take the eight starting cards of its colour and one Damage. The bot needs no card stand."), "BOT-2")
    deal(state, turn.value(DECK))
    cards = wording.cards(len(state.bot.deck))
    if state.deck_keeper == "table":
        turn.do(_("Shuffle the bot's {cards} face down. I will ask what each one shows.", cards=cards), "BOT-2")
    else:
        turn.note(_("I shuffle and reveal the bot's {cards} myself.", cards=cards), "BOT-2")
    if state.has_table:
        turn.do(_("Take 2 credits and 3 cards. You go first."), "BOT-1")
    state.refill_due = state.shop is not None
    state.phase = HUMAN
