from io import BytesIO

import pytest
from PIL import Image

from bot.commands.replies.payloads import payloads
from bot.games import drillers, last_light
from bot.views.card_art import HEIGHT, WIDTH, PlayedCard, plain_card
from bot.views.message import Card, Message
from engine.core.events import Block, Event, Revealed
from engine.last_light.model import names
from engine.last_light.model.pieces import CARDS


@pytest.mark.parametrize("title", ["", "7", "Storm", "W" * 5000, "two\nlines", "🐖 {x}"])
def test_any_card_gets_a_small_drawing(title):
    art = plain_card(PlayedCard(Revealed(title, title * 3), title, 0x3E8BFF))
    assert Image.open(BytesIO(art.png)).size == (WIDTH, HEIGHT)
    assert len(art.png) < 10_000


def test_cards_differ_by_their_action_and_seats_by_more_than_colour():
    played = [PlayedCard(Revealed(names.card(card)), seat, 0) for card in CARDS for seat in ("Red", "Green")]
    assert len({last_light.FACE.draw_card(one).png for one in played}) == len(played)


@pytest.mark.parametrize("face", [last_light.FACE, drillers.FACE])
@pytest.mark.parametrize("numbers", [(), (1, 1, 10**9, 1, 1)])
def test_a_card_that_a_face_does_not_know_is_left_to_the_plain_drawing(face, numbers):
    assert face.draw_card(PlayedCard(Revealed("Other", "", numbers), "Red", 0)) is None


def test_a_turn_shows_the_last_card_given_and_a_stored_turn_may_have_none():
    head = Event("automa", "It plays", card=Revealed("First"))
    assert Block(head, [Event("note", "", card=Revealed("Second")), Event("do", "")]).card.title == "Second"
    assert Block(Event("automa", "It plays")).card is None


@pytest.mark.parametrize(
    ("face", "line", "shown"),
    [
        (last_light.FACE, "Pay 2 grey for 1 large ship.", "Pay ⚪ 2 grey for 🛸 1 large ship."),
        (last_light.FACE, "Purple holds 3 purple planets and Light Siphon.", None),
        (drillers.FACE, "2 rubies and a gold", "♦️ 2 rubies and a 🟨 gold"),
        (drillers.FACE, "“my gold deck” by Ruby, golden, boards.gold", None),
    ],
)
def test_an_icon_stands_by_its_word_and_leaves_names_alone(face, line, shown):
    assert face.icons.put_in(line).replace("\N{NO-BREAK SPACE}", " ") == (shown or line)


def test_every_picture_has_alt_text_and_goes_with_its_page_of_ten_at_most():
    cards = [Card(f"Turn {number}", image=f"{number}.png") for number in range(25)]
    sends = payloads(Message(cards=cards, files={card.image: b"png" for card in cards}), None)
    assert sum(len(send["files"]) for send in sends) == 25
    for send in sends:
        assert len(send["files"]) <= 10
        assert [file.description for file in send["files"]] == [f"Picture: {one.title}" for one in send["embeds"]]


@pytest.mark.parametrize("length", [10, 700, 3000])
def test_a_question_shares_its_page_with_the_turn_that_may_grow(length):
    for count in range(1, 25):
        turns = [Card("Turn", ["x" * 100] * (length // 100)) for _ in range(count)]
        assert len(Message(cards=[*turns, Card(lines=["?" * 800])]).pages(plain=False)[-1]) > 1
