"""A call's key is made of ids, so that no change of wording or language outdates a button."""

from types import SimpleNamespace

import pytest

from bot.service.play.calls import open_calls
from engine.core.prompts import Menu, Offer, Prompt
from engine.core.questions import Choice, Option, Question
from engine.core.state import Command


def question_key(id, words):
    question = Question(words, (Choice("where", words, (Option(id, words, words, words),)),))
    pending = SimpleNamespace(automatic=True, started=3, command=Command("resolve"))
    asking = SimpleNamespace(pending=pending, ask=SimpleNamespace(question=question))
    return open_calls(None, SimpleNamespace(stalled=False, asking=[asking]))[0].key


def prompt_key(id, words):
    menu = Menu(words, Command("pick"), (Option(id, words, words),))
    game = SimpleNamespace(prompts=lambda state: [Prompt("pick", words, (), (Offer(words, Command("next")),), (menu,))])
    return open_calls(game, SimpleNamespace(stalled=False, asking=[], state=None))[0].key


@pytest.mark.parametrize("key", [question_key, prompt_key])
def test_a_key_follows_ids_and_not_words(key):
    assert key("a", "Type my turn") == key("a", "Type your turn") != key("b", "Type your turn")
