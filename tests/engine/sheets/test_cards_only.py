import re
from types import SimpleNamespace

import pytest

from engine import api
from engine.core import languages
from engine.core.events import TOLD
from engine.games import GAMES
from engine.last_light.model.settings import USUAL
from engine.last_light.players import deck
from engine.sheets.checking.doubts import doubts_of
from engine.sheets.game import GAME, sheets_in
from engine.sheets.reading.source import sheet_of
from engine.sheets.synopsis import Synopsis
from tests.support import made_up_language
from tests.support.sheets import Sitting

SHIPPED = sheets_in("shipped")
LIGHT, DRILLERS = SHIPPED["Last Light, cards only"], SHIPPED["Drillers, cards only"]
CARDS = ["research", "mine", "construct", "trade", "refresh", "command"]


def owner(skips=(), aggressive=False):
    def answer(question):
        labels = [option.label for option in question.fields[0].options]
        if "may skip it" not in str(question.text):
            return "Yes" if aggressive else "No"
        if any(f"draws {card.capitalize()}," in str(question.text) for card in skips):
            return labels[0]
        return labels[-1] if aggressive else labels[1]

    return answer


def seated(order, discard=(), out=(), **options):
    game = Sitting(LIGHT, "Red", **{"automas": 1, "humans": 2} | options)
    piles = game.state.automas[0].piles
    copies = {copy.partition("#")[0]: copy for copy in piles["deck"]}
    piles |= {
        name: [copies[card] for card in cards] for name, cards in [("deck", order), ("discard", discard), ("out", out)]
    }
    game.state.round = 3
    return game


class Told(deck.Reveal):
    """The full automa's draw, with the same verdicts from the table."""

    def __init__(self, order, playable, random, verdicts):
        self.seat = SimpleNamespace(name="Red", label="Red", deck=order)
        self.turn = SimpleNamespace(why=lambda *_, **__: None, explain=False, shuffle_in=self.shuffle_in)
        self.playable, self.reasons, self.random = playable, {}, random
        self.wanted = next((card for card in ("command", "refresh") if card in playable), None)
        self.skips, self.aggressive = verdicts
        self.settings = USUAL

    def shuffle_in(self, seat, cards):
        seat.deck = self.random.shuffled("cards", seat.deck + cards)

    def _objection(self, card):
        skipped = card in self.skips and not (card == "refresh" and self.aggressive)
        return ("", "the table says so") if skipped or card not in self.playable else None

    def _pass_over(self, card, _rule, reason):
        self.reasons[card] = reason


def test_last_light_draws_as_the_full_automa_does():
    for seed in range(100):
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
        full = Told(list(order), playable, GAME.saves.copy(game.state).random, (skips + early, aggressive))
        if not playable:
            continue
        played = full.draw()
        game.next(owner(skips, aggressive))
        assert game.state.automas[0].played == played, seed
        assert played == "refresh" or game.pile("deck") == full.seat.deck, seed


def test_a_skipped_refresh_is_told():
    game = seated(["refresh", "trade", "mine", "command", "construct", "research"]).next(owner())
    assert "Red skips Refresh, which is shuffled back into its deck." in game.notes


def test_refresh_renews_the_deck_and_comes_back_at_the_rotation():
    game = seated(["refresh", "trade"], ["mine", "command", "construct", "research"]).next()
    assert (len(game.pile("deck")), game.pile("discard"), game.pile("out")) == (5, [], ["refresh"])
    played = game.next(owner()).pile("discard")
    game.press("We rotated: reveal", owner())
    assert ("refresh" in game.pile("deck"), game.pile("discard")[1:]) == (True, played)


def test_a_returned_card_is_shuffled_in_and_an_empty_deck_passes():
    game = seated([], ["mine", "command"], ["refresh"])
    assert game.next().notes[:1] == ["Red has no card left, and passes."]
    assert game.press("An automa takes a card back", "Command").pile("deck") == ["command"]


def revealing(*cards):
    """Three automas, each with only one card left to draw."""
    game = Sitting(LIGHT, "White, Yellow, Purple", automas=3)
    for automa, card in zip(game.state.automas, cards, strict=True):
        deck = automa.piles["deck"]
        automa.piles |= {
            "deck": [copy for copy in deck if card in copy],
            "box": [copy for copy in deck if card not in copy],
        }
    return game.next(owner())


def test_all_cards_are_revealed_and_then_resolve_by_number_with_the_human_in_between():
    game = revealing("command", "research", "construct")
    told = [str(event.text) for event in game.events if event.kind == "do" or event.tag.startswith("played:")]
    assert [line.partition(":")[0] for line in told] == [
        "White plays Command.",
        "Yellow plays Research.",
        "Purple plays Construct.",
        "If you played Research, resolve it now.",
        "Research for Yellow",
        "If you played Mine or Construct, resolve it now.",
        "Construct for Purple",
        "If you played Trade or Refresh, resolve it now.",
        "If you played Command, move your ships now, but do not fire yet.",
        "Turn White's achievement face up, since this is its first Command.",
        "Command for White",
        "Now everybody who played Command fires. An automa fires its smallest ships first.",
    ]


def test_a_human_whose_card_comes_last_is_called_last():
    said = revealing("mine", "mine", "trade").said
    assert str(said[-1]) == "If you played Refresh or Command, resolve it now."


def test_an_achievement_is_turned_up_only_once():
    game = seated(["command"]).next(owner()).press("An automa takes a card back").next(owner())
    assert [sum(words in line for line in game.log) for words in ("Command for Red", "face up")] == [2, 1]


@pytest.mark.parametrize(("sheet", "game"), [(LIGHT, "last-light"), (DRILLERS, "drillers")], ids=["light", "drillers"])
def test_the_rule_texts_are_the_games_own(sheet, game):
    assert len(sheet.cited) > 10
    assert not sheet.written.rules
    assert set(sheet.cited) == set(sheet.rules) & set(GAMES[game].rules)


@pytest.mark.parametrize("sheet", [LIGHT, DRILLERS], ids=["light", "drillers"])
def test_the_bots_catalogue_translates_all_that_they_say(sheet, monkeypatch):
    monkeypatch.setitem(languages.CATALOGUES, made_up_language.CODE, made_up_language.catalogue_file())
    monkeypatch.delitem(vars(sheet_of(GAME.pack_of(sheet))), "faces", raising=False)  # They were worded without it.
    assert doubts_of(sheet) == []
    state, random, said = GAME.new(GAME.pack_of(sheet), 1, {}), api.Random(1), []

    def answer(question):
        said.extend([question.text, *(one.label for one in getattr(question.fields[0], "options", ()))])
        return GAME.stand_in.answer(state, question, random)

    while len(said) < 1000 and not GAME.standing(state).over:
        done = GAME.step(state, GAME.follow_up(state) or GAME.stand_in.act(state, random), answerer=answer)
        state = done.state
        said += [event.text for event in done.events if event.kind in TOLD]
        said += [one for prompt in GAME.prompts(state) for one in (prompt.text, *(o.label for o in prompt.offers))]
    with languages.speaking(made_up_language.CODE):
        assert {text for text in map(str, said) if re.search("[A-Za-z]", text)} == set()


def test_the_start_panel_leaves_the_drillers_deck_to_be_asked():
    assert Synopsis.of(DRILLERS).options == []
    assert "TORSO" in str(Sitting(DRILLERS, "Eight without").asked[0].text)


@pytest.mark.parametrize(("one_skip_in", "most"), [(1000, 1.3), (4, 1.6)])
def test_a_last_light_turn_is_about_one_press(one_skip_in, most):
    presses = turns = 0
    for seed in range(5):
        game, random = Sitting(LIGHT, "Red, Blue, White", automas=3, seed=seed), api.Random(seed)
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


@pytest.mark.parametrize(
    ("track", "turns"), [("My track", 1), ("The bot's, in its turn", 0), ("The bot's, in my turn", 1)]
)
def test_a_complete_track_ends_drillers(track, turns):
    game = Sitting(DRILLERS, cards="nine").press("A track is complete", track)
    while game.offers:
        game.next(lambda _: [1, 2])
    assert (len(game.pile("discard")), game.state.presses) == (turns, 3 if "my turn" in track else 2)
