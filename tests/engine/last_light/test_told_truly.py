"""Whole games with several humans, orders and battles are told in the order, and under the cards, that caused them."""

from collections import Counter
from functools import cache

import pytest

from engine.core.errors import Refused
from engine.core.events import LINES, TABLE, blocks, visible
from engine.core.orders import CardOrder
from engine.core.questions import Several
from engine.core.random import Random
from engine.last_light.game import GAME
from engine.last_light.players import stand_in

SEEDS = range(3)


def by_order(state, random):
    """Return the command of a random order for some human whose card is in play, if the game takes one."""
    for prompt in GAME.prompts(state):
        for seat in prompt.waiting:
            details, card = {}, GAME.orders.picked(state, seat)[1]
            for field in (one for one in GAME.orders.details(state, seat, card) if one.options) if card else ():
                chosen = random.choice("order", [option.id for option in field.options])
                details[field.id] = [chosen] if isinstance(field, Several) else chosen
            order = CardOrder(state.round, card, details, GAME.orders.watch(state, seat))
            try:
                if command := GAME.orders.carry_out(state, seat, prompt, order):
                    GAME.step(state, command)
                    return command
            except Refused:
                continue
    return None


@cache
def played(seed):
    """Return each round's public events with the card that each seat played in it, and how many orders ran."""
    options = {"humans": 2 + seed % 2, "automas": 2 - seed % 2, "difficulty": "hard"}
    state, random, rounds, orders = GAME.new(GAME.packs["practice"], seed, options), Random(seed), {}, 0
    while not state.winners:
        events, cards = rounds.setdefault(state.round, ([], {}))
        cards |= {seat.id: seat.card for seat in state.seats if seat.card}
        ordered = None if GAME.follow_up(state) or state.round % 2 else by_order(state, random)
        orders += bool(ordered)
        turn = GAME.turn_type(state, answerer=lambda question: stand_in.answer(state, question, random))
        GAME.run(turn, GAME.follow_up(state) or ordered or stand_in.act(state, random))
        events += visible(turn.events)
    return [rounds[number] for number in rounds if number], orders


@pytest.mark.parametrize("seed", SEEDS)
def test_each_line_stands_under_the_seat_and_card_that_caused_it(seed):
    rounds, orders = played(seed)
    caused_by = {"mines": "mine", "builds": "construct research", "trades": "trade", "moves": "command"}
    seen = Counter()
    for events, cards in rounds:
        for block in blocks(events):
            lines = [str(event.text) for event in block.events if event.kind in LINES]
            assert lines, f"Nothing is said under {block.head and block.head.text}"
            assert block.head, lines
            if block.turn == TABLE:
                continue
            name, _, title = str(block.head.text).partition(" ")
            assert name.lower() == block.turn
            if title.startswith("plays "):
                assert title.lower() == f"plays {cards[block.turn]}"
            for subject, verb in (line.split()[:2] for line in lines):
                if verb in caused_by:
                    seen[cards[block.turn] in caused_by[verb]] += 1
                    assert subject == name, lines
    assert orders > 3
    assert seen[True] > 50 > 10 > seen[False], "Only a card's power builds, trades or moves outside its own action"


def test_no_loss_is_told_before_its_roll():
    losses = 0
    for block in (block for seed in SEEDS for events, _cards in played(seed)[0] for block in blocks(events)):
        hits = 0
        for event in (event for event in block.events if event.kind in LINES):
            text = str(event.text)
            hits += (" rolls " in text and ": 0 hits." not in text) or event.rule.startswith("CARD")
            if event.tag.startswith("destroyed:"):
                losses += 1
                assert hits, text
    assert losses > 5
