"""A game that imports only `engine.api` gets queued picks, deadlines and time away from its hooks."""

from dataclasses import dataclass, field

import pytest

from bot.service.actor import Actor
from bot.service.starting import lobby
from engine import api
from engine.games import GAMES
from tests.support.orders import queue

SEATS, CARDS = ("north", "south"), ("low", "high")


@dataclass(kw_only=True)
class Bids(api.State):
    picks: dict[str, str] = field(default_factory=dict)
    played: list[list[str]] = field(default_factory=list)


class BidOrders(api.Orders):
    stands_in = True

    def picked(self, state, seat):
        return len(state.played) + (seat in state.picks), state.picks.get(seat, "")

    def cards(self, state, seat, queued):
        return [api.Option(card, card.capitalize()) for card in CARDS]

    def by_rules(self, state, seat, asked):
        return api.Command(api.PICK, seat, {"card": "low"})


class Bidding(api.Game):
    """Two players pick a card in secret, five times."""

    id, title, credit = "bidding", "Bidding", "Made up for this test."
    rules = (api.Rule("BID-1", "Bids", "Both pick a card."),)
    options, state_type, orders = api.Model, Bids, BidOrders()

    def new(self, pack, seed, options):
        return Bids(pack=pack, random=api.Random(seed))

    def prompts(self, state):
        offers = tuple(api.Offer(card.capitalize(), api.Command(api.PICK, args={"card": card})) for card in CARDS)
        return [api.Prompt(f"{len(state.played)}", "Pick.", SEATS, offers, done=tuple(state.picks), standing=True)]

    def follow_up(self, state):
        return None

    def play(self, turn, command):
        state = turn.state
        state.picks[command.seat] = command.args["card"]
        if len(state.picks) == len(SEATS):
            state.played.append([state.picks.pop(seat) for seat in SEATS])
            turn.note(f"The bids are {api.listed(state.played[-1])}.", reveals=True)

    def standing(self, state):
        seats = tuple(api.SeatStanding(seat, seat.capitalize(), True, 0) for seat in SEATS)
        return api.Standing(len(state.played), seats, "normal", len(state.played) == 5)

    def view(self, state):
        return {"rounds": len(state.played)}

    def change_secrets(self, state):
        state.picks = dict.fromkeys(state.picks, "low")


@pytest.fixture
async def bidding(table, monkeypatch):
    """Ada is North, and Ben is South."""
    monkeypatch.setitem(GAMES, "bidding", Bidding())
    await lobby.new(table.db, Actor(table.ada.id, table.channel.id, table.guild.id, 0), lobby.Plan(Bidding(), api.BOX))
    await table.slash("game join", by=table.ben)
    return table


async def played(table):
    return (await table.match()).scene.state.played


async def test_queued_cards_are_played_and_then_a_deadline_picks(bidding):
    for _ in range(2):
        await queue(bidding, bidding.ben, "High")
    await bidding.slash("game pick", card="low")
    await bidding.slash("game pick", card="high")
    assert await played(bidding) == [["low", "high"], ["high", "high"]]
    await bidding.slash("game deadline", hours=1)
    await bidding.slash("game pick", card="high")
    await bidding.wait(hours=1.1)
    assert (await played(bidding))[2:] == [["high", "low"]]


async def test_its_rules_cover_for_a_player_who_is_away(bidding):
    await bidding.slash("game away", days=1, by=bidding.ben)
    await bidding.slash("game pick", card="high")
    assert await played(bidding) == [["high", "low"]]
