import pytest

from engine.core.events import Event
from engine.core.positions import decide, read_position
from engine.games import GAMES, find_game
from engine.last_light.model.pieces import CARDS, CENTRE, WINNING_LIGHT
from engine.last_light.model.state import Ship
from engine.simulation.batch import play_many
from engine.simulation.compare import compare
from engine.simulation.last_light.watch import HOPELESS, IDLE, IDLE_ROUNDS, SHUTTLE, SWAP, Watch
from engine.simulation.moments import position_of
from engine.simulation.play import advance
from engine.simulation.setting import Setting
from engine.simulation.summary import Summary
from engine.simulation.tables import open_table

USUAL = Setting.usual(GAMES["last-light"])
COMMAND = [Event("automa", "", "red", tag="played:command")]


def seated(seats):
    return USUAL.changed("seats", seats)


@pytest.fixture(scope="module")
def self_play():
    return Summary(play_many(USUAL, 20))


@pytest.fixture
def state():
    state = advance(open_table(USUAL, 1), 3).state
    for sector in state.sectors.values():
        sector.token = False
    return state


def commands_to(state, *sectors):
    """Red's first ship goes to each sector in turn, one a round. The kinds of suspicion that this raises."""
    watch, found = Watch(state), []
    for sector in sectors:
        state.round += 1
        found += watch.step([])
        state.seat("red").ships[0].sector = sector
        found += watch.step(COMMAND)
    return [suspicion.kind for suspicion in found if suspicion.seat == "red"]


def test_self_play_reaches_twenty_light_with_every_card_and_with_battles(self_play):
    assert self_play.finished == self_play.games
    assert min(self_play.winning_scores) >= WINNING_LIGHT
    assert set(self_play.counts()["played"]) == set(CARDS)
    assert self_play.with_battle > self_play.games / 2


def test_the_sources_of_light_add_up_to_the_scores(self_play):
    assert sum(self_play.counts()["light"].values()) == sum(wins.score for _, wins in self_play.ranked("seat"))


def test_each_player_takes_each_seat_in_turn():
    tables = [open_table(seated("Greedy, hard random"), number) for number in (1, 2, 3)]
    assert [next(iter(table.players())) for table in tables] == ["red", "blue", "white"]
    assert [(seat.human, seat.difficulty) for seat in tables[1].state.seats] == [
        (True, "normal"),
        (True, "normal"),
        (False, "hard"),
    ]


@pytest.mark.parametrize("player", ["normal", "greedy"])
def test_it_beats_random_seats_beyond_the_interval(player):
    wins = Summary(play_many(seated(f"{player},random,random,random"), 10)).wins["difficulty"][player]
    assert wins.games == 10
    assert wins.rate.low > wins.even


def test_hard_is_stronger_than_easy():
    easy, hard = (play_many(seated(f"{level},normal,normal,normal"), 20) for level in ("easy", "hard"))
    assert compare(easy, hard).as_json()["measures"]["followed seat's light"]["interval"][0] > 0


def test_going_straight_back_for_nothing_is_a_shuttle(state):
    assert commands_to(state, "Planet 1", "red-home") == [SHUTTLE]


def test_going_back_is_no_shuttle_after_a_token_or_an_enemy(state):
    state.sectors["Planet 1"].token = True
    state.seat("blue").ships[0].sector = "Planet 2"
    assert commands_to(state, "Planet 1", "red-home", "Planet 2", "red-home") == []


@pytest.mark.parametrize(("rounds", "kinds"), [(IDLE_ROUNDS, []), (IDLE_ROUNDS + 1, [IDLE]), (IDLE_ROUNDS * 3, [IDLE])])
def test_a_seat_that_gets_nowhere_is_reported_once(state, rounds, kinds):
    assert commands_to(state, *["red-home"] * rounds) == kinds


@pytest.mark.parametrize(("enemy", "kinds"), [(["small"], []), (["large", "large"], [HOPELESS])])
def test_entering_a_sector_outgunned_is_hopeless(state, enemy, kinds):
    state.seat("blue").ships = [Ship(size, CENTRE) for size in enemy]
    assert commands_to(state, CENTRE, CENTRE) == kinds


@pytest.mark.parametrize(
    ("sizes", "before", "after", "kinds"),
    [
        ("small large", (CENTRE, "Planet 1"), ("Planet 1", CENTRE), [SWAP]),
        ("small small", (CENTRE, "Inner 1"), ("Planet 1", CENTRE), [SWAP]),
        ("small small", (CENTRE, "Inner 3"), ("Planet 1", CENTRE), []),
        ("small small", (CENTRE, "Inner 2"), ("Planet 2", CENTRE), [SWAP]),
        ("large small", (CENTRE, "Inner 2"), ("Planet 2", CENTRE), []),
    ],
)
def test_taking_the_place_of_a_ship_whose_errand_it_could_have_run_is_a_swap(state, sizes, before, after, kinds):
    red, watch = state.seat("red"), Watch(state)
    red.ships, red.faction = list(map(Ship, sizes.split(), before)), ""
    state.seat("blue").ships = [Ship("small", "Planet 2")]
    state.round += 1
    watch.step([])
    red.ships[0].sector, red.ships[1].sector = after
    assert [suspicion.kind for suspicion in watch.step(COMMAND)] == kinds


def test_the_usual_rules_make_next_to_no_suspicious_moves(self_play):
    assert sum(len(self_play.moments[kind]) for kind in (HOPELESS, SHUTTLE, SWAP)) <= 2


def test_a_saved_moment_plays_the_suspicious_move_again():
    careless = USUAL.changed("helpers_must_come", "no")
    moment = next(one for record in play_many(careless, 40) for one in record.moments if one.suspicion.kind == HOPELESS)
    position = read_position(position_of(careless, moment).encode(), find_game)
    decide(position)
    after = advance(open_table(careless, moment.number), moment.step + 1).state
    assert position.about.startswith(moment.suspicion.text)
    assert position.command.seat == moment.suspicion.seat
    assert USUAL.game.write_position(position.state) == USUAL.game.write_position(after)
