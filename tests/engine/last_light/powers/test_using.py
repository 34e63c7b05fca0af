"""Events, prices, limits and choices that no shared position covers, for automas and for humans."""

import pytest

from engine.core.errors import Refused
from engine.last_light.cards import exact_form, stored
from engine.last_light.cards.power import Reading
from engine.last_light.game import GAME
from engine.last_light.model import values
from engine.last_light.model.state import Ship
from engine.last_light.players.seating import SeatedTurn
from engine.last_light.rules import tokens
from engine.last_light.rules.actions import attack
from engine.last_light.rules.facts import SeatFacts
from tests.support.card_notation import powers
from tests.support.last_light_games import Played, Session, fleet


def written(notation):
    return exact_form.written(Reading("Its words.", powers(notation)))


def played(step, notation, red="", rest="", top="", holder="red", **pack):
    """Red or blue has a faction with these powers."""
    seats = {"red": red, "blue": ""}
    seats[holder] += '\nfaction = "Oru"'
    text = f"{top}\n[factions.Oru]\neffect = '{written(notation)}'"
    text += f"\n[seats.red]\n{seats['red']}\n[seats.blue]\n{seats['blue']}\n{rest}"
    return Played(step, text, **pack)


def game_with(notation, holder="blue", table=None, pack_values=None, **options):
    known = {"factions.Oru.effect": written(notation), "factions.Plain.effect": "none", **(pack_values or {})}
    game = Session(table=table, values=known, **{"automas": 2, **options}).plain()
    game.seat(holder).faction = "Oru"
    for seat in game.state.seats:
        seat.hand, seat.light, seat.ships = [], 0, [Ship("small", seat.home)]
        seat.deck = seat.deck if seat.human else ["mine"]
    return game


@pytest.mark.parametrize(
    ("notation", "held", "after"),
    [
        ("exhaust; pay 2 grey; gain 1 purple", "grey grey", ["purple"]),
        ("exhaust; pay 1 purple; gain 2 grey", "purple", ["purple"]),
        ("exhaust; pay 1 any; gain 1 purple", "grey orange", ["purple", "orange"]),
        ("exhaust; pay 2 any; gain 1 purple", "grey orange", ["grey", "orange"]),
    ],
)
def test_a_price_is_paid_only_for_more_worth_or_as_much_in_a_dearer_colour(notation, held, after):
    assert played("powers", notation, f'resources = "{held}"').red.resources == after


def test_an_automa_gives_up_its_smallest_ship_but_never_its_last():
    notation = "exhaust; pay_ship any; gain 1 light"
    assert fleet(played("powers", notation, 'ships = { A = "small large" }').red) == [("A", "large", 0)]
    assert played("powers", notation, 'ships = { A = "small" }').red.light == 0


@pytest.mark.parametrize(("sector", "holds"), [("Centre", True), ("Inner 1", False), ("red-home", False)])
def test_only_the_centre_is_in_the_centre(sector, holds):
    state = Session().state
    assert SeatFacts(SeatedTurn(state), state.seat("red"), sector).is_at("centre") is holds


def test_a_harm_happens_and_takes_no_more_than_the_seat_holds():
    assert played("mine", "action mine; lose 3 light", "light = 1").red.light == 0


@pytest.mark.parametrize(
    ("which", "light"), [("ring=inner", 1), ("ring=outer", 2), ("jade outer", 1), ("ring=distant", 0)]
)
def test_planets_are_counted_by_their_ring(which, light):
    planets = {"A": (1, "jade"), "B": (2, "jade"), "C": (2, "rust")}
    rest = "".join(f'[sectors.{name}]\ndepth = {depth}\nplanet = "{hue}"\n' for name, (depth, hue) in planets.items())
    assert (
        played("powers", f"exhaust; gain 1 light per planets {which}", 'planets = ["A", "B", "C"]', rest).red.light
        == light
    )


def test_it_steals_from_the_leader_among_those_who_have_something():
    after = played("powers", "exhaust; steal 1 any one", rest='light = 9\n[seats.white]\nresources = "grey orange"')
    assert (after.red.resources, after.state.seat("white").resources) == (["orange"], ["grey"])


def test_two_cards_that_ready_others_do_not_ready_each_other():
    cards = {"A": "exhaust; ready_card", "B": "exhaust; ready_card", "C": "exhaust; gain 1 light"}
    text = "".join(f"[techs.{name}]\neffect = '{written(one)}'\n" for name, one in cards.items())
    built = ", ".join(f'{name} = "civilization"' for name in cards)
    assert Played("powers", f"{text}[seats.red]\ntechs = {{ {built} }}").red.light == 3


@pytest.mark.parametrize(("which", "light"), [("card", 1), ("tech", 0)])
def test_a_card_that_readies_a_tech_does_not_ready_a_faction(which, light):
    red = 'techs = { A = "civilization" }\nexhausted = ["Oru"]'
    tech = f"[techs.A]\neffect = '{written(f'exhaust; ready_card {which}')}'"
    assert played("powers", "exhaust; gain 1 light", red, tech).red.light == light


@pytest.mark.parametrize(
    ("words", "damage", "left"),
    [
        ("Repair this ship.", "medium", {"A large": 1, "B large": 2}),
        ("Repair this ship.", "", {"A large": 1, "B large": 2}),
        ("Repair all your ships in this sector.", "medium", {"B large": 2}),
        ("Repair one of your ships.", "medium", {"A medium": 1, "A large": 1}),
    ],
)
def test_a_repair_reaches_only_the_ships_that_the_card_names(words, damage, left):
    after = Played(
        "attack",
        f"""symbols = {{ medium = 1 }}
        techs.Welders = {{ kind = "ability", effect = "{words}" }}
        seats.blue.ships = {{ A = "large" }}
        [seats.red]
        techs = {{ Welders = "medium" }}
        ships = {{ A = "medium large", B = "large" }}
        damage = {{ A = "large {damage}", B = "large large" }}""",
    )
    assert {f"{ship.sector} {ship.size}": ship.damage for ship in after.red.ships if ship.damage} == left


def test_what_a_ship_pays_back_is_spent_on_the_next_ship():
    after = played("construct", "builds large; gain 1 grey", 'resources = "orange"')
    assert sorted(ship.size for ship in after.red.ships) == ["large", "small"]


def test_ignored_hits_carry_over_to_the_next_size_and_come_off_a_cards_hits_too():
    top, ships = "hits = { small = 1, medium = 2 }", 'ships = { A = "small medium" }'
    after = played("attack", "attacked; ignore_hits 2", ships, 'ships = { A = "large" }', top, "blue")
    assert fleet(after.blue) == [("A", "large", 1)]


def test_a_card_for_the_attack_acts_once_in_a_sector_whatever_sizes_fire():
    top, ships = "hits = { small = 0, medium = 0 }", 'ships = { A = "small medium" }'
    after = played("attack", "attacks; hits 1", ships, 'ships = { A = "large" }', top)
    assert fleet(after.blue) == [("A", "large", 1)]


def test_an_extractors_damage_adds_up_within_a_battle():
    top = 'hits = { medium = 1, large = 1 }\nsectors.A = { planet = "jade" }'
    red = 'ships = { A = "medium large" }'
    after = played(
        "attack", "extractor_health 1", red, 'planets = "A"', top, "blue", bombard__sizes=["medium", "large"]
    )
    assert after.blue.planets == []


def test_symbols_are_shown_even_when_no_card_cares():
    text = "hits = { large = 1 }\nsymbols = { large = 2 }"
    text += '\n[seats.red]\nships = { A = "large" }\n[seats.blue]\nships = { A = "large" }'
    assert "1 hit and 2 ability symbols" in Played("attack", text).text


@pytest.mark.parametrize(("period", "light"), [("round", 2), ("game", 1), ("refresh", 1)])
def test_a_limit_is_renewed_only_with_its_period(period, light):
    game = game_with(f"rival_action any; limit 1 {period}; gain 1 light")
    game.pick("mine")
    game.seat("blue").deck, game.seat("blue").discard = ["mine"], []
    game.pick("refresh")
    assert game.seat("blue").light == light


@pytest.mark.parametrize(
    "event", ["round_start", "round_end", "before_action mine", "action any", "rival_action refresh"]
)
def test_an_event_of_the_round_is_raised_once_and_its_light_has_a_reason(event):
    game = game_with(f"{event}; gain 1 light")
    game.pick("refresh")
    assert game.seat("blue").light == 1
    assert "CARD-1  Oru: Blue gains 1 light. This is what it does" in game.text


def test_light_at_the_end_of_the_game_can_change_the_winner():
    game = game_with("game_end; gain 3 light")
    game.seat().light, game.seat("blue").light = 20, 18
    game.pick("mine")
    assert game.state.winners == ["blue"]


@pytest.mark.parametrize(("answer", "light"), [("0", 1), ("-", 0)])
def test_a_human_is_asked_before_they_pay(answer, light):
    game = game_with("action mine; pay 1 grey; gain 1 light", "red", {"red:use:Oru": answer})
    game.pick("mine")
    assert (game.seat().light, len(game.seat().resources)) == (light, 2 - light)


def test_a_human_is_not_asked_about_a_price_that_they_cannot_pay():
    game = game_with("action mine; pay 1 orange; gain 1 light", "red")
    game.pick("mine")
    assert game.asked == []


@pytest.mark.parametrize(("answer", "left"), [(attack.ALL, 0), ("-", 1)])
def test_a_human_may_decline_to_roll(answer, left):
    game = game_with("speed 1", table={"target:red:Centre:fire": answer}, pack_values={"die": ["hit"] * 6})
    game.state.sectors["Centre"].token = False
    game.seat().ships, game.seat("blue").ships = [Ship("small", "Centre")], [Ship("small", "Centre")]
    game.pick("command")
    game.send("stay")
    assert len(game.seat("blue").ships) == left


def test_a_lumos_ship_that_leaves_a_graveyard_leaves_the_game():
    text = '[seats.red]\ngraveyard = { lumos = "small", blue = "small" }\n[seats.lumos]'
    state = Played("refresh", text, graveyard__release="refresh").state
    assert (state.supply(state.lumos, "small"), state.supply(state.seat("blue"), "small")) == (4, 5)


@pytest.mark.parametrize(
    "typed", ["3 hits, 1 double hit, 1 ability, 1 blank", "3 hit, one Double-Hit, 1 ability symbol, 1 miss"]
)
def test_a_die_is_read_and_said_back_face_by_face(typed):
    said = "The die has 6 faces: 3 with one hit, 1 with two hits, 1 with the ability symbol and 1 blank."
    assert str(values.DIE.say(values.DIE.read(typed))) == said


def test_a_die_with_one_face_is_refused():
    with pytest.raises(Refused, match="2 to 20 faces"):
        values.DIE.read("1 double hit")


def test_the_practice_packs_cards_are_kept_as_their_words_are_read():
    pack = GAME.packs["practice"].values
    cards = [
        (one, pack.get(key.removesuffix("effect") + "kind", "faction"))
        for key, one in pack.items()
        if key.endswith("effect")
    ]
    cards += [(one, "token") for key, pile in pack.items() if key.startswith("tokens.flip") for one in pile]
    readings = [(exact_form.read(text), kind) for text, kind in cards if exact_form.is_exact(text)]
    assert len(readings) > 15
    assert all(stored.reading_of(reading.text, kind) == reading for reading, kind in readings)


def flipped(words, sector, *ships):
    """Blue flips a token with these words."""
    game = game_with("")
    blue = game.seat("blue")
    blue.ships += [Ship(size, sector) for size in ships]
    game.state.sectors[sector].token, game.state.sectors[sector].effect = True, words
    tokens.explore(SeatedTurn(game.state), blue, sector)
    return blue


def test_a_token_damages_each_ship_in_its_sector_and_no_other():
    blue = flipped("Each of your ships here takes 1 damage.", "Planet 3", "small", "large", "large")
    assert sorted(fleet(blue)) == [("Planet 3", "large", 1), ("Planet 3", "large", 1), (blue.home, "small", 0)]


def test_an_extractor_on_this_planet_goes_there_or_nowhere():
    assert flipped("Place an extractor on this planet.", "Planet 3", "small").planets == ["Planet 3"]
    in_space = flipped("Place an extractor on this planet.", "Centre", "small")
    assert (in_space.planets, len(in_space.colony)) == ([], 1)
