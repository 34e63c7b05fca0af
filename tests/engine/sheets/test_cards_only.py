from types import SimpleNamespace

import pytest

from engine import api
from engine.last_light.model.settings import USUAL
from engine.last_light.players import deck
from engine.sheets.game import GAME, sheets_in
from tests.support.sheets import Sitting

SHIPPED = sheets_in("shipped")
LIGHT, DRILLERS = SHIPPED["Last Light, cards only"], SHIPPED["Drillers, cards only"]
CARDS = ["research", "mine", "construct", "trade", "refresh", "command"]


def owner(skips=(), aggressive=False):
    def answer(question):
        labels = [option.label for option in question.fields[0].options]
        if "Skip it?" not in question.text:
            return "Yes" if aggressive else "No"
        if any(f"draws {card.capitalize()}." in question.text for card in skips):
            return labels[0]
        return labels[-1] if aggressive else "No"

    return answer


def seated(order, discard=(), out=(), **options):
    game = Sitting(LIGHT, **{"automas": 1, "humans": 2} | options)
    piles = game.state.automas[0].piles
    copies = {copy.partition("#")[0]: copy for copy in piles["deck"]}
    piles |= {
        name: [copies[card] for card in cards] for name, cards in [("deck", order), ("discard", discard), ("out", out)]
    }
    game.state.turns["automa1"] = 3
    return game


class Told(deck.Reveal):
    """The full automa's draw, with the same verdicts from the table."""

    def __init__(self, order, playable, random, verdicts):
        self.seat = SimpleNamespace(name="Red", deck=order)
        self.turn = SimpleNamespace(why=lambda *_, **__: None, explain=False, shuffle_in=self.shuffle_in)
        self.playable, self.judged, self.reasons, self.random = playable, [], {}, random
        self.skips, self.aggressive = verdicts
        self.settings = USUAL

    def shuffle_in(self, seat, cards):
        seat.deck = self.random.shuffled("cards", seat.deck + cards)

    def _reason_to_skip(self, card):
        return "the table says so" if card in self.skips else None


def test_last_light_draws_as_the_full_automa_does():
    for seed in range(400):
        random = api.Random(seed)
        cards = random.shuffled("", CARDS)
        order = cards[: 1 + random.below("", 6)]
        out = [card for card in cards if card not in order and card == "refresh"]
        discard = [card for card in cards if card not in order + out]
        skips = [card for card in CARDS if card != "refresh" and random.below("", 2)]
        aggressive, humans = bool(random.below("", 2)), 1 + random.below("", 2)
        game = seated(order, discard, out, humans=humans, seed=seed)
        early = ["refresh"] * (len({"mine", "construct", "command"} & {*discard}) < 2)
        playable = [card for card in order if card != "refresh" or discard or humans > 1]
        full = Told(list(order), playable, GAME.copy(game.state).random, (skips + early, aggressive))
        if not playable:
            continue
        played = full.draw()
        game.next(owner(skips, aggressive))
        assert game.state.automas[0].played == played, seed
        assert played == "refresh" or game.pile("deck") == full.seat.deck, seed


def test_refresh_renews_the_deck_and_comes_back_at_the_rotation():
    game = seated(["refresh", "trade"], ["mine", "command", "construct", "research"]).next()
    assert (len(game.pile("deck")), game.pile("discard"), game.pile("out")) == (5, [], ["refresh"])
    played = game.next(owner()).pile("discard")
    game.press("We rotated: reveal", owner())
    assert ("refresh" in game.pile("deck"), game.pile("discard")[1:]) == (True, played)


def test_a_returned_card_is_shuffled_in_and_an_empty_deck_passes():
    game = seated([], ["mine", "command"], ["refresh"])
    assert game.next().notes == ["Red has no card left, and passes."]
    assert game.press("A card returns", "Command").pile("deck") == ["command"]


@pytest.mark.parametrize(("sheet", "option"), [(LIGHT, 3), (DRILLERS, "Nine with TORSO")], ids=["light", "drillers"])
def test_the_first_card_is_shown_two_presses_after_start(sheet, option):
    game = Sitting(sheet, option)
    result = GAME.step(game.state, GAME.prompts(game.state)[0].offers[0].command)
    assert len(game.asked) == 1
    assert any(event.card for event in result.events)


@pytest.mark.parametrize(("one_skip_in", "most"), [(1000, 1.3), (4, 1.6)])
def test_a_last_light_turn_is_about_one_press(one_skip_in, most):
    presses = turns = 0
    for seed in range(5):
        game, random = Sitting(LIGHT, automas=3, seed=seed), api.Random(seed)
        for _ in range(15):
            skips = [card for card in CARDS if not random.below("", one_skip_in)]
            game.press("We rotated: reveal" if "We rotated: reveal" in game.offers else None, owner(skips))
        presses, turns = presses + 15 + len(game.asked), turns + 15 * 3
    assert presses / turns <= most


def test_a_drillers_turn_is_one_press_and_its_last_card_gives_one_more():
    game = Sitting(DRILLERS, cards="eight").next()
    assert "Return its mech to the surface." in game.press("Underground").said
    assert (len(game.pile("deck")), "Underground" in game.offers) == (7, False)
    for _ in range(7):
        game.next()
    assert (game.asked, game.offers) == ([], ["Final score"])
    assert game.next([50, 50]).state.winners == ["automa1"]


@pytest.mark.parametrize(("track", "turns"), [("Mine", 1), ("The bot's, in its turn", 0), ("The bot's, in my turn", 1)])
def test_a_complete_track_ends_drillers(track, turns):
    game = Sitting(DRILLERS, cards="nine").press("A track is complete", track)
    while game.offers:
        game.next(lambda _: [1, 2])
    assert (len(game.pile("discard")), game.state.presses) == (turns, 3 if "my turn" in track else 2)
