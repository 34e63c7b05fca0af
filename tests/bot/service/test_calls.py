"""Posted buttons carry a call's key, so it never changes."""

from hashlib import blake2s
from types import SimpleNamespace

from bot.service.play.calls import open_calls
from engine.core.prompts import Menu, Prompt
from engine.core.questions import Choice, Option, Question
from engine.core.state import Command

OPTIONS = (Option("a", "A", "near", "A group"),)


def key_of(identity):
    return blake2s(identity, digest_size=5).hexdigest()


def test_a_question_has_the_key_that_it_was_first_posted_with():
    question = Question("Where?", (Choice("where", "Where", OPTIONS),))
    pending = SimpleNamespace(automatic=True, started=3, command=Command("resolve"))
    asking = SimpleNamespace(pending=pending, ask=SimpleNamespace(question=question))
    (call,) = open_calls(None, SimpleNamespace(stalled=False, asking=[asking]))
    assert call.key == key_of(b'[3,true,[["where",[["a","A","near"]]]]]')


def test_and_so_has_a_prompt_with_a_list():
    prompt = Prompt("pick", "Pick.", ("red",), (), (Menu("Cards", Command("pick"), OPTIONS),))
    game = SimpleNamespace(prompts=lambda state: [prompt])
    (call,) = open_calls(game, SimpleNamespace(stalled=False, asking=[], state=None))
    menu = b'{"label":"Cards","command":{"name":"pick","seat":"","args":{}},"options":[["a","A","near"]],"most":1}'
    assert call.key == key_of(b'["pick",[],[%s]]' % menu)
