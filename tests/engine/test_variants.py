"""Every setting changes play, and any variant can be played. VARIANT_GAMES=50 draws so many more."""

import os
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine.core.errors import Refused
from engine.core.positions import decide, read_position
from engine.core.random import Random as Seeded
from engine.games import GAMES, find_game, shipped_variants
from engine.last_light.game import GAME
from engine.last_light.model.settings import USUAL
from engine.last_light.model.values import BOMBARD_WHEN
from engine.last_light.players import stand_in
from engine.simulation.play import commands, play, run
from engine.simulation.setting import Setting
from engine.simulation.tables import open_table
from tests.support.scripted import twins
from tests.support.scripted.table import ScriptedTable, learnt_pack
from tests.support.variants import drawn_variant, other_values, variant_of

SEEDS = range(1 + int(os.environ.get("VARIANT_GAMES", "1")))
LAST_LIGHT = 'game = "last-light"\nstep = "{}"\n{}'.format
DRILLERS = 'game = "drillers"\nstep = "turn"\n{}'.format
WARP = (
    '[sectors]\nA = { depth = 2, planet = "jade" }\nB = { depth = 1, planet = "rust" }\n'
    '[seats.red]\ntechs = { "Link Warp" = "civilization" }\n'
)
RARE = {
    # Position, variant, where to look afterwards, the usual outcome and the variant's.
    "last_resort_is_refresh": (
        LAST_LIGHT("reveal", '[seats.red]\ndeck = ["mine", "refresh"]\ndiscard = ["research", "trade", "command"]'),
        {"last_resort_is_refresh": False},
        ("seats.red.card", "refresh", "mine"),
    ),
    "research_counts_powers": (
        LAST_LIGHT(
            "reveal",
            '[techs]\nLab = { kind = "civilization", effect = "research: gain light" }\n'
            '[seats.red]\ntechs = { Lab = "civilization" }',
        ),
        {"research_counts_powers": False},
        ("seats.red.card", "research", "construct"),
    ),
    "costs_compare_by_piece": (
        LAST_LIGHT(
            "research",
            'draw = ["A", "B", "C"]\n[techs]\nA = { kind = "mod", cost = "grey orange" }\n'
            'B = { kind = "mod", cost = "purple purple" }\nC = { kind = "mod", cost = "orange orange" }',
        ),
        {"costs_compare_by_piece": False},
        ("seats.red.hand", ["B", "C"], ["A", "C"]),
    ),
    "mine_counts_light": (
        LAST_LIGHT("reveal", '[sectors]\nA = { planet = "jade", yields = "light" }\n[seats.red]\nplanets = "A"'),
        {"mine_counts_light": False},
        ("seats.red.card", "mine", "construct"),
    ),
    "refresh_light": (
        LAST_LIGHT(
            "reveal",
            '[sectors]\nA = { planet = "jade" }\n[seats.red]\nplanets = "A"\n'
            'deck = ["refresh", "mine", "research", "construct", "trade", "command"]',
        ),
        {"refresh_spent": 0, "refresh_light": 1},
        ("seats.red.card", "mine", "refresh"),
    ),
    "hangar_bay_only_large": (
        LAST_LIGHT(
            "research",
            'draw = ["A", "B", "C"]\n[techs]\n"Hangar Bay" = { kind = "ability" }\nRam = { kind = "ability" }\n'
            'A = { cost = "orange" }\nB = { cost = "orange" }\nC = { cost = "orange" }\n'
            '[seats.red]\nhand = ["Hangar Bay"]\ntechs = { Ram = "large" }',
        ),
        {"hangar_bay_only_large": True},
        ("seats.red.techs", {"Ram": "large", "Hangar Bay": "medium"}, {"Ram": "large"}),
    ),
    "spare_hit_bombards": (
        LAST_LIGHT(
            "attack",
            f'hits = {{ large = 1 }}\nvalues.{BOMBARD_WHEN.key()} = "always"\nsectors.A.planet = "jade"\n'
            'seats.red.ships.A = "large"\nseats.blue = { planets = "A", ships = { A = "large" } }',
        ),
        {"spare_hit_bombards": False},
        ("seats.blue.planets", "", "A"),
    ),
    "warp_avoids_defeat": (
        LAST_LIGHT("powers", f'{WARP}planets = "A"\nships.red-home = "small"\n[seats.blue]\nships.A = "large"'),
        {"warp_avoids_defeat": False},
        ("seats.red.ships", {"B": "small"}, {"A": "small"}),
    ),
    "warp_waits": (
        LAST_LIGHT("powers", f'{WARP}ships.B = "small"'),
        {"warp_waits": False},
        ("seats.red.ships", {"B": "small"}, {"A": "small"}),
    ),
    "light_worth": (
        LAST_LIGHT(
            "construct",
            '[sectors]\nA = { planet = "jade", yields = "light" }\nB = { planet = "jade", yields = "purple" }\n'
            '[seats.red]\nships = { A = "small", B = "small" }',
        ),
        {"light_worth": 0},
        ("seats.red.planets", "A", "B"),
    ),
    "better_mine_pieces": (
        LAST_LIGHT(
            "reveal",
            '[sectors]\nA = { planet = "jade", yields = "grey" }\n[seats.red]\nplanets = "A"\nresources = "grey"\n'
            'deck = ["trade", "mine", "research", "construct", "refresh", "command"]',
        ),
        {"better_mine_pieces": 2},
        ("seats.red.card", "trade", "mine"),
    ),
    "spare_drills_take_silver": (
        DRILLERS('board = { priorities = ["ruby"], rows = { 1 = ["1", "1"] } }\nfloors.2.minerals = ""'),
        {"spare_drills_take_silver": True},
        ("bot.buffer", "", "silver"),
    ),
    "overflow_counts_singly": (
        DRILLERS(
            'board = { columns = [1], milestones = [1, 2, 3, 6], rubies = [], rows = { 1 = ["2"] } }\n'
            'floors.2.minerals = ""\nhuman.milestones = [1, 2, 3]\n'
            'bot = { slots = ["ruby"], tiles = ["corridor 2", "corridor 2"] }'
        ),
        {"overflow_counts_singly": False},
        ("bot.milestones", [4], []),
    ),
    "milestones_at_once": (
        DRILLERS(
            'board = { priorities = ["corridor", "emerald"], rows = { 1 = ["3", "3"] } }\n'
            'floors.2 = { minerals = "emerald", corridors = [""] }\nbot.tiles = ["corridor 2", "corridor 2"]'
        ),
        {"milestones_at_once": False},
        ("bot.slots", ["ruby", "emerald"], ["emerald", "ruby"]),
    ),
    "last_card_earns_token": (
        DRILLERS('board.rows = { 6 = ["1", "1"] }\nbot.deck = [6]'),
        {"last_card_earns_token": True},
        ("bot.milestones", [], [4]),
    ),
    "jackpot_draws_mech": (
        'game = "drillers"\nstep = "turn"\n[board]\npriorities = ["silver"]\nrows = { 1 = ["1 move", "1 move"] }\n'
        '[floors]\n3 = { minerals = "", jackpot = true }\n4 = { minerals = "" }',
        {"jackpot_draws_mech": True},
        ("bot.floor", 4, 3),
    ),
    "discards_in_turn": (
        'game = "drillers"\nstep = "turn"\nshop = [1, 2, 3]\nbot.floor = 2\nfloors.2.minerals = "gold gold"',
        {"discards_in_turn": False},
        ("shop", "3", "2 3"),
    ),
}
BETWEEN_TURNS = ("refills_once", "human_answers_own_turn")
"""These need the table's word, and are tried in the tests of Drillers."""
COMMON = [
    pytest.param(game, one, id=one.name)
    for game in (GAME, GAMES["drillers"])
    for one in game.settings.declared().values()
    if one.name not in {*RARE, *BETWEEN_TURNS}
]


GAMES_TRIED = 60


@cache
def usual_steps(game, number):
    """Returns each step of a game by the usual rules: its state before and after, and the rules that it cited."""
    table, steps = open_table(Setting.usual(game), number), []
    for command in commands(table):
        before = game.saves.dump(table.state)
        turn = run(table, command, explain=True)
        cited = {event.rule for event in turn.events}
        cited |= {line.rule for event in turn.events if event.sieve for line in event.sieve.lines}
        if any(event.kind == "automa" or event.rule for event in turn.events):
            steps.append((before, command, turn.used, game.saves.dump(table.state), cited))
    return steps


def changes_a_decision(game, rule, variant, games=GAMES_TRIED):
    """Each step is played again from the same state, so a difference is that step's own and no echo of another."""
    pack, family = game.packs["practice"], rule.partition("-")[0]
    for number in range(1, games + 1):
        for before, command, answers, after, cited in usual_steps(game, number):
            if not any(one.startswith(family) for one in cited):
                continue
            state = game.saves.load(before, pack)
            state.variant = variant
            game.run(game.turn_type(state, answers, explain=False), command)
            state.variant = None
            if game.saves.dump(state) != after:
                return True
    return False


@pytest.mark.parametrize(("game", "one"), COMMON)
def test_a_setting_changes_a_decision_of_its_own_kind(game, one):
    variants = [variant_of(game, **{one.name: value}) for value in other_values(one)]
    assert any(changes_a_decision(game, one.about.rule, variant) for variant in variants)


@pytest.mark.parametrize(
    ("game", "rule", "settings"),
    [
        (GAME, "MOV-4", {}),
        (GAME, "MOV-4", {"gift_order": "extractors"}),
        (GAMES["drillers"], "RST-1", {"free_pickups": 4}),
    ],
)
def test_that_fails_for_a_setting_that_does_nothing_there(game, rule, settings):
    assert not changes_a_decision(game, rule, variant_of(game, **settings), games=1)


@pytest.mark.parametrize(("text", "changes", "expected"), RARE.values(), ids=list(RARE))
def test_a_setting_that_seldom_matters_changes_its_position(text, changes, expected):
    path, *outcomes = expected
    for variant, outcome in zip(({}, changes), outcomes, strict=True):
        position = read_position(text.encode(), find_game)
        position.state.variant = variant_of(position.game, **variant)
        found = decide(position).after
        for key in path.split("."):
            found = found[key]
        assert found == outcome


def test_a_seats_own_settings_lie_over_the_variant_and_no_human_is_bound():
    state = GAME.new(GAME.packs["practice"], 1, {"crowding_limits_attacks": True})
    human, own, other, _ = state.seats
    state.variant, own.settings = variant_of(GAME, crowd=3, attack_fleet=2), {"crowd": 4}
    read = [GAME.turn_type(state).settings(seat) for seat in (own, other)]
    assert [(one.crowd, one.attack_fleet, one.crowding_limits_attacks) for one in read] == [(4, 2, True), (3, 2, True)]
    assert GAME.turn_type(state).settings(human) == USUAL
    assert "crowding_limits_attacks" in GAME.variant(state).settings


def test_the_rules_as_written_can_be_played_to_the_end():
    (variant,) = shipped_variants(GAME)
    assert (variant.name, variant.settings["turns_back"]) == ("as-written", True)
    assert play(replace(Setting.usual(GAME), variant=variant), 1).standing.over


def test_a_state_from_a_file_is_refused_for_a_bad_setting():
    state = GAME.new(GAME.packs["practice"], 1, {})
    tables = GAME.saves.write(state) | {"variant": {"name": "x", "settings": {"crowd": 0}}}
    with pytest.raises(Refused, match="from 1 to 10"):
        GAME.saves.read(tables, state.pack)
    state.seats[1].settings = {"crowd": 0}
    assert "from 1 to 10" in GAME.saves.audit(state)[0]


@pytest.mark.parametrize("seed", SEEDS)
def test_drillers_ends_under_any_variant(seed):
    game = GAMES["drillers"]
    for number in range(1, 9):
        variant = drawn_variant(game, Random(seed * 10 + number))
        assert play(replace(Setting.usual(game), variant=variant), number).standing.over


@pytest.mark.parametrize("seed", SEEDS)
def test_a_variant_decides_alike_with_a_box_and_without(seed):
    assert twins.play_twins(learnt_pack(mapped=True), seed, 3, drawn_variant(GAME, Random(seed)))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_variant_can_be_played_by_eye(seed):
    state, table = GAME.new(learnt_pack(), seed, {"humans": 0, "moves": "eye"}), ScriptedTable(seed)
    state.variant = drawn_variant(GAME, Random(seed))
    while state.round < 20 and not state.winners:
        command = GAME.follow_up(state) or stand_in.act(state, Seeded(seed))
        GAME.run(GAME.turn_type(state, answerer=lambda question: table.answer(state, question)), command)
    assert GAME.saves.audit(state) == []
