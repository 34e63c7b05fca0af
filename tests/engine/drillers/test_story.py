"""A practice game of Drillers is told as a story."""

import re

from engine.core.events import blocks
from engine.core.random import Random
from engine.core.telling import instructions
from engine.drillers import stand_in
from engine.games import GAMES

GAME = GAMES["drillers"]
ORDER = re.compile(r"\d+\. |(^|[:,] )(move|put|add|give|discard|refill|fill) ", re.IGNORECASE)


def test_a_whole_game_gives_no_order():
    state, random, lines = GAME.new(GAME.packs["practice"], 1, {"difficulty": 4}), Random(1), []
    while not GAME.standing(state).over:
        command = GAME.follow_up(state) or stand_in.act(state, random)
        done = GAME.step(state, command, answerer=lambda question, now=state: stand_in.answer(now, question, random))
        state = done.state
        lines += [line for block in blocks(done.events) for line in instructions(block)]
    assert [line for line in lines if ORDER.match(line) or ": move " in line] == []
    assert "The bot returns to the surface." in lines
