"""Orders and the automa's rules in a human's seat, against the engine."""

import pytest

from engine.core.errors import Illegal, Refused
from engine.core.events import visible
from engine.core.game import Ask
from engine.core.orders import CardOrder
from engine.core.questions import Option
from engine.core.state import PICK, Command
from engine.last_light.board import board
from engine.last_light.game import GAME
from engine.last_light.model.names import by_name
from engine.last_light.model.state import Ship
from engine.last_light.players import stand_in
from engine.last_light.players.by_post import details
from tests.support.last_light_games import Session

HOOKS = GAME.orders
RED_SHIP = "move:small ship in Red's home"


def send(game, command):
    game.run(command)
    game.go_on()


def at_the_pick(humans=2, automas=1, **options):
    game = Session(humans=humans, automas=automas, **options)
    while not GAME.prompts(game.state)[0].id.endswith(":pick"):
        send(game, stand_in.act(game.state, game.random))
    for seat in game.state.seats:
        seat.faction = "Cinder Guild"
    return game


def revealed(*cards, game=None):
    game = game or at_the_pick(len(cards))
    for seat, card in zip(game.state.seats, cards, strict=False):
        send(game, Command(PICK, seat.id, {"card": card}))
    return game


def follow(game, card, details, seen=None):
    order = CardOrder(1, card, details, HOOKS.watch(game.state, "red") if seen is None else seen)
    send(game, HOOKS.carry_out(game.state, "red", GAME.prompts(game.state)[0], order))


def next_door(state):
    return by_name(board.chart_of(state).neighbours["red-home"])[0]


def test_an_order_moves_the_ships_that_it_names():
    game = revealed("command", "mine")
    goal = next_door(game.state)
    assert RED_SHIP in [field.id for field in HOOKS.details(game.state, "red", "command")]
    game.state.seat("red").ships.append(Ship("large", game.state.seat("red").home))
    follow(game, "command", {RED_SHIP: goal, "rest": "stay"})
    assert [ship.sector for ship in game.state.seat("red").ships] == [goal, game.state.seat("red").home]


@pytest.mark.parametrize(
    ("card", "details", "reason"),
    [
        ("command", {RED_SHIP: "Centre"}, "cannot reach"),
        ("command", {"move:large ship in Centre": "Inner 1"}, "no longer where it was"),
        ("command", {"rest": "ask"}, "needs “Where Red's small ship"),
        ("construct", {"ships": ["4 small"], "site": "none"}, "cannot pay 1 grey for 1 small ship"),
        ("construct", {"ships": ["1 small"], "site": "Planet 1"}, "cannot place an extractor on Planet 1"),
        ("construct", {"ships": ["1 small"]}, "needs “Where the extractor goes”"),
        ("trade", {"gift": "red", "first trade": "take grey", "second trade": "take grey"}, "must go to an opponent"),
        ("trade", {"gift": 3}, "cannot read"),
    ],
)
def test_an_order_that_is_not_legal_says_why(card, details, reason):
    game = revealed(card, "refresh")
    game.state.seat("red").resources = ["grey"]
    with pytest.raises(Refused, match=reason):
        follow(game, card, details)


@pytest.mark.parametrize(("condition", "reason"), [("near", "next to your ships"), ("in the way", "you were going")])
def test_a_condition_counts_only_enemies_that_came_after_the_order(condition, reason):
    game = revealed("command", "mine")
    goal, seen = next_door(game.state), HOOKS.watch(game.state, "red")
    game.state.seat("blue").ships[0].sector = goal
    details = {RED_SHIP: goal, "ask if": [condition]}
    with pytest.raises(Refused, match=reason):
        follow(game, "command", details, seen)
    follow(game, "command", details)
    assert game.state.moves[0].destination == goal


def a_battle():
    """Red is asked where one hit goes: on Blue's large ship or on White's small one."""
    state = revealed("command", "mine").state
    state.seats[2].ships = [Ship("small", "Centre")]
    state.seat("red").ships, state.seat("blue").ships = [Ship("small", "Centre")], [Ship("large", "Centre")]
    state.hits, state.commanders = {"small": 1}, ["red"]
    state.agenda = [task for task in state.agenda if task.seat in ("red", "")]
    state = GAME.step(state, Command("order", "red", {"details": {"rest": "stay"}, "seen": {}})).state
    while not isinstance(result := GAME.step(state, GAME.follow_up(state)), Ask):
        state = result.state
    return state, result.question


@pytest.mark.parametrize(("hits", "damage", "survivors"), [("blue", 1, 1), ("rules", 0, 0), ("extractor", 0, 0)])
def test_hits_go_as_ordered_and_otherwise_by_the_rules(hits, damage, survivors):
    state, question = a_battle()
    answers = HOOKS.carry_out(state, "red", question, CardOrder(1, "command", {"hits": hits}))
    while isinstance(done := GAME.step(state, GAME.follow_up(state), answers), Ask):
        answers |= HOOKS.carry_out(state, "red", done.question, CardOrder(1, "command", {"hits": hits}))
    after = done.state
    assert (after.seat("blue").ships[0].damage, len(after.seats[2].ships)) == (damage, survivors)


def test_hits_are_left_to_the_rules_only_by_a_standing_answer_for_hits():
    state, question = a_battle()
    assert HOOKS.by_habit(state, "red", question, {"choices": "rules"}) is None
    assert HOOKS.by_habit(state, "red", question, {"hits": "rules"}) == HOOKS.by_rules(state, "red", question)


@pytest.mark.parametrize(("humans", "automas"), [(2, 0), (3, 1)])
def test_the_rules_can_make_every_decision_of_a_game_and_show_no_secret(humans, automas):
    state = Session(humans=humans, automas=automas).state
    while not state.winners:
        prompt = None if (command := GAME.follow_up(state)) else GAME.prompts(state)[0]
        if prompt:
            command = HOOKS.by_rules(state, prompt.waiting[0], prompt) if prompt.seats else Command("next")
        answers = {}
        while isinstance(done := GAME.step(state, command, answers), Ask):
            answers |= HOOKS.by_rules(state, done.question.seat, done.question)
        state, told = done.state, repr(visible(done.events))
        assert GAME.saves.audit(state) == []
        for seat in state.seats[:humans]:
            assert seat.human
            assert seat.shown == seat.achieved
            if command.seat == seat.id:
                assert not [name for name in seat.hand if name in told and name not in seat.techs]
                assert not seat.pick or seat.pick.capitalize() not in told


@pytest.mark.parametrize(
    ("cards", "awaited"),
    [
        (("research", "construct", "trade"), ["red", "blue"]),
        (("trade", "trade", "mine"), ["red"]),
        (("construct", "command", "command"), ["red"]),
    ],
)
def test_only_steps_that_cannot_affect_each_other_are_open_together(cards, awaited):
    assert [seat for prompt in GAME.prompts(revealed(*cards).state) for seat in prompt.waiting] == awaited


def test_a_construct_that_could_pay_the_researcher_waits():
    game = at_the_pick()
    game.state.seat("red").graveyard = {"blue": ["small"]}
    assert [prompt.seats for prompt in GAME.prompts(revealed("research", "construct", game=game).state)] == [("red",)]


def at_a_token(text):
    """Red's order takes one of two ships to a token."""
    game = revealed("command", "mine")
    state, red = game.state, game.state.seat("red")
    red.ships.append(Ship("large", red.home))
    goal = next(name for name in by_name(board.chart_of(state).neighbours[red.home]) if not state.sectors[name].planet)
    state.sectors[goal].token = True
    state.sectors[goal].effect = text
    order = CardOrder(1, "command", {RED_SHIP: goal, "rest": "stay"})
    return state, goal, HOOKS.carry_out(state, "red", GAME.prompts(state)[0], order)


@pytest.mark.parametrize(("habits", "arrived"), [({}, 2), ({"optional": "never", "choices": "rules"}, 1)])
def test_a_wormhole_that_an_order_finds_holds_nobody_up(habits, arrived):
    state, goal, command = at_a_token("jump ship")
    answers = HOOKS.by_habit(state, "red", GAME.step(state, command).question, habits)
    assert len(GAME.step(state, command, answers).state.seat("red").ships_at(goal)) == arrived


@pytest.mark.parametrize(("token", "asked"), [("build tech", False), ("trade", True)])
def test_only_a_tokens_optional_choice_is_made_without_a_standing_answer(token, asked):
    state, _, command = at_a_token(token)
    state.seat("red").resources, state.seat("red").hand = ["grey", "purple", "orange"] * 4, [state.tech_deck.pop()]
    assert (HOOKS.by_habit(state, "red", GAME.step(state, command).question, {}) is None) == asked


def test_a_decision_left_to_the_rules_never_answers_a_later_prompt():
    game = at_the_pick()
    late = HOOKS.by_rules(game.state, "red", GAME.prompts(game.state)[0])
    with pytest.raises(Refused, match="Nothing waits"):
        GAME.step(revealed("trade", "mine", game=game).state, late)


def researching(hand, drawn, resources):
    game = revealed("research", "refresh")
    red = game.state.seat("red")
    red.hand, red.drawn, red.resources = hand, drawn, resources
    return game


DRAW = ["Nova Battery", "Ore Sifters", "Twin Lances"]


@pytest.mark.parametrize(
    ("details", "built", "hand"),
    [
        ({"techs": ["none"], "discard": "dearest"}, {}, ["Ion Wake", "Ore Sifters", "Twin Lances"]),
        (
            {"techs": ["tech:Ion Wake"], "discard": "rules", "fitting": "large"},
            {"Ion Wake": "large"},
            ["Ore Sifters", "Twin Lances"],
        ),
        (
            {"techs": ["tech:Ion Wake", "rules"], "discard": "rules"},
            {"Ion Wake": "small", "Twin Lances": "medium"},
            ["Ore Sifters"],
        ),
    ],
)
def test_a_research_order_discards_and_builds_and_shows_only_what_is_built(details, built, hand):
    game = researching(["Ion Wake"], list(DRAW), ["grey", "purple"])
    command = HOOKS.carry_out(game.state, "red", GAME.prompts(game.state)[0], CardOrder(1, "research", details))
    done = GAME.step(game.state, command)
    red = done.state.seat("red")
    assert (red.techs, red.hand, red.drawn, done.state.tech_discard) == (built, hand, [], ["Nova Battery"])
    assert not [name for name in [*hand, "Nova Battery"] if name in repr(done.events)]


@pytest.mark.parametrize(
    ("details", "reason"),
    [
        ({"discard": "rules"}, "needs “Techs to build”"),
        ({"techs": ["none"]}, "needs “Which drawn tech to discard”"),
        ({"techs": ["tech:Leadership"], "discard": "rules"}, "no longer have Leadership"),
        ({"techs": ["tech:Ion Wake", "tech:Shard Burst"], "discard": "rules"}, "cannot pay 1 grey for Shard Burst"),
        ({"techs": ["tech:Ion Wake"], "discard": "rules", "fitting": "small"}, "small ships have no free slot"),
        ({"techs": ["none"], "discard": "rules", "ask if": ["good draw"]}, "You drew Ore Sifters, which you could"),
    ],
)
def test_a_research_order_that_cannot_run_says_why(details, reason):
    game = researching(["Ion Wake", "Shard Burst"], list(DRAW), ["grey"])
    game.state.seat("red").techs = {"Slag Armour": "small"}
    with pytest.raises(Refused, match=reason):
        follow(game, "research", details, seen={})


@pytest.mark.parametrize("why", ["nothing can be built", "the draw has been seen"])
def test_a_research_order_that_would_ask_about_a_good_draw_runs_if(why):
    seen = why == "the draw has been seen"
    game = researching([], list(DRAW), ["grey"] * seen)
    follow(game, "research", {"techs": ["none"], "discard": "dearest", "ask if": ["good draw"]}, None if seen else {})
    assert game.state.seat("red").hand == DRAW[1:]


def test_a_research_order_lists_a_large_hand_and_nothing_of_a_rivals():
    state = at_the_pick().state
    state.seat("red").hand = list(state.tech_deck)
    fields = HOOKS.details(state, "red", "research")
    assert len(fields[0].options) == 25
    state.seat("blue").hand, state.tech_deck = ["Leadership"], []
    assert HOOKS.details(state, "red", "research") == fields


@pytest.mark.parametrize(("habits", "techs"), [({}, 1), ({"optional": "never"}, 0)])
def test_a_token_won_by_hand_is_asked_about_and_can_be_settled_without_its_player(habits, techs):
    state, goal, _ = at_a_token("build tech")
    state.seat("red").resources, state.seat("red").hand = ["grey"], ["Ion Wake"]
    command = Command("move_stack", "red", {"chosen": [goal]})
    question = GAME.step(state, command).question
    assert HOOKS.by_habit(state, "red", question, habits) is None
    answers = HOOKS.if_unanswered(state, "red", question, habits)
    assert len(GAME.step(state, command, answers).state.seat("red").techs) == techs
    begun = GAME.step(state, command, {question.id: "Ion Wake"})
    answers = begun.answers | HOOKS.if_unanswered(state, "red", begun.question, habits)
    assert GAME.step(state, command, answers).state.seat("red").techs == {"Ion Wake": "small"}


@pytest.mark.parametrize("ticked", [["2 small", "none"], ["1 small", "2 small"]])
def test_ships_to_build_refuses_ticks_that_contradict_each_other(ticked):
    ships = details.SomeOrNone(details.SHIPS, "Ships", tuple(Option(id, id) for id in ("1 small", "2 small", "none")))
    assert ships.read(ticked[:1]) == ticked[:1]
    with pytest.raises(Illegal, match="Tick"):
        ships.read(ticked)
