"""The fix_* commands."""

from contextlib import suppress

import pytest

from engine.core.errors import Refused
from engine.core.game import Ask
from engine.core.random import Random
from engine.core.state import PICK, SET_VALUE, TAKE_OVER, Command
from engine.last_light.cards.values import FACTION_EFFECT
from engine.last_light.game import GAME
from engine.last_light.model import values
from engine.last_light.players.corrections import FIXES
from engine.last_light.rules.legality import problems
from tests.support.last_light_games import Session, fleet
from tests.support.scripted.table import ScriptedTable, learnt_pack


@pytest.fixture
def game():
    return Session().plain()


@pytest.fixture
def box():
    """A mapless game at its first pick."""
    table = ScriptedTable(1)

    class Box(Session):
        def _answer(self, question):
            return self.table.get(question.topic, lambda _: table.answer(self.state, question))(question)

    return Box("box", values=learnt_pack().values).to_first_pick()


def fix(game, fact, /, by="red", **args):
    """What the correction said."""
    game.run(Command(f"fix_{fact}", by, args))
    return "\n".join(str(event.text) for event in game.events[-3:])


def tech_of(game, kind):
    pack = game.state.pack
    return next(name for name in game.state.tech_deck if pack.get(values.TECH_KIND, name) == kind)


def test_ships_are_set_damaged_and_moved(game):
    said = fix(game, "ships", seat="Blue", sector="7", ships="2 Large, small")
    assert "Blue's ships at Planet 7: 2 large ships and 1 small ship (was no ships)." in said
    fix(game, "damage", seat="blue", sector="planet 7", size="large", damage="1, 2")
    fix(game, "move", seat="blue", origin="7", destination="center", ships="1 large")
    fix(game, "move", seat="blue", origin="home", destination="Red's home")
    fix(game, "ships", seat="blue", sector="7", ships="large")
    assert fleet(game.seat("blue")) == [("Centre", "large", 1), ("Planet 7", "large", 2), ("red-home", "small", 0)]
    assert [move.destination for move in game.state.moves] == ["Centre", "red-home"]


def test_light_and_resources_are_set_or_changed(game):
    for typed, light in [("7", 7), ("+2", 9), ("\N{MINUS SIGN}4", 5)]:
        fix(game, "light", light=typed)
        assert game.seat().light == light
    for typed in ("purple 2 gray", "+ orange", "-1 grey"):
        fix(game, "resources", resources=typed)
    assert game.seat().resources == ["grey", "purple", "orange"]


def test_an_extractor_changes_hands_and_may_meet_an_achievement(game):
    colour = game.seat("blue").achievement
    planets = [name for name, sector in game.state.sectors.items() if sector.planet == colour][:3]
    for name in planets:
        fix(game, "planet", planet=name, yields="1 purple")
        fix(game, "extractor", planet=name)
        fix(game, "extractor", planet=name, seat="blue")
    assert (game.seat().planets, game.seat("blue").planets) == ([], planets)
    assert (game.seat("blue").achieved, game.seat("blue").light) == (True, 3)
    assert "none (was Blue's)" in fix(game, "extractor", planet=planets[0], seat="Nobody")


def test_the_other_facts(game):
    fix(game, "colony", slots="purple, 2 grey")
    fix(game, "graveyard", owner="white", units="extractor, 2 small")
    fix(game, "token", sector="Outer 1", state="flipped")
    fix(game, "rotation", count=3)
    fix(game, "first", seat="yellow")
    fix(game, "faction", faction="glass choir")
    fix(game, "exhausted", card="Glass Choir", state="exhausted")
    state, red = game.state, game.seat()
    assert (red.colony, red.graveyard) == (["grey", "grey", "purple"], {"white": ["small", "small", "extractor"]})
    assert (state.sectors["Outer 1"].token, state.rotations, state.first) == (False, 3, "yellow")
    assert (red.faction, red.exhausted) == ("Glass Choir", ["Glass Choir"])


def test_a_corrected_discard_keeps_all_six_cards(game):
    fix(game, "discard", seat="blue", cards="mine, trade")
    fix(game, "discard", seat="blue", cards="Command Mine")
    assert game.seat("blue").discard == ["command", "mine"]
    assert sorted(game.seat("blue").deck) == ["construct", "refresh", "research", "trade"]


def test_a_corrected_discard_says_and_leaves_the_same_whatever_was_picked():
    seen = set()
    for pick in ("construct", "mine", None):
        game = Session(humans=2).to_first_pick()
        game.seat().pick = pick
        seen.add((fix(game, "discard", by="blue", seat="red", cards="construct"), game.prompt().done))
    assert len(seen) == 1


def test_a_lone_player_is_told_that_their_pick_is_taken_back(box):
    box.seat().pick = "mine"
    assert "taken back" in fix(box, "discard", cards="trade")


def test_a_pick_that_is_being_revealed_outlasts_a_corrected_discard(box):
    box.seat().pick, box.state.agenda = "mine", []
    fix(box, "discard", cards="trade")
    assert box.seat().pick == "mine"
    with pytest.raises(Refused, match="is playing Mine"):
        fix(box, "discard", cards="mine")


def test_a_tech_moves_between_deck_hand_play_and_discard(game):
    name, cards = tech_of(game, "mod"), len(game.state.tech_deck)
    fix(game, "tech", seat="blue", tech=name.upper(), where="in hand")
    assert game.seat("blue").hand[-1] == name
    fix(game, "tech", seat="blue", tech=name, where="medium")
    assert (game.seat("blue").techs, len(game.seat("blue").hand)) == ({name: "medium"}, 1)
    fix(game, "tech", seat="blue", tech=name, where="gone")
    assert (game.seat("blue").techs, game.state.tech_discard, len(game.state.tech_deck)) == ({}, [name], cards - 1)


def test_a_humans_secrets_are_corrected_by_them_alone_and_in_private(game):
    name = tech_of(game, "civilization")
    for fact, args in [("tech", {"tech": name, "where": "in hand"}), ("achievement", {"colour": "Rust"})]:
        with pytest.raises(Refused, match="Only Red can"):
            fix(game, fact, by="", seat="red", **args)
        fix(game, fact, **args)
        assert all(event.secret and event.seat == "red" for event in game.events[-2:])
    assert (game.seat().hand[-1], game.seat().achievement, game.seat().shown) == (name, "rust", False)


def test_an_achievement_marked_as_met_pays_nothing(game):
    game.seat("white").light = 0
    assert "light is unchanged" in fix(game, "achievement", seat="white", colour="jade", state="met")
    assert (game.seat("white").achieved, game.seat("white").light) == (True, 0)


@pytest.mark.parametrize(
    ("fact", "args", "said"),
    [
        ("ships", {"sector": "1", "ships": "3 large"}, "Red owns 2 large ships"),
        ("ships", {"sector": "Plnet 1", "ships": "small"}, "Did you mean Planet 1?"),
        ("ships", {"sector": "home", "ships": "1 small"}, "how I have it already"),
        ("ships", {"sector": "1", "ships": "-1 small"}, "cannot be negative"),
        ("move", {"origin": "1", "destination": "2"}, "Its ships are at Red's home"),
        ("move", {"origin": "home", "destination": "2", "ships": "large"}, "ships at Red's home: 1 small"),
        ("damage", {"sector": "home", "size": "small", "damage": "1"}, "destroyed by 1 hit"),
        ("extractor", {"planet": "Outer 1"}, "Outer 1 has no planet"),
        ("extractor", {"planet": "1"}, "Give its yield"),
        ("colony", {"slots": "orange"}, "slots are 2 grey and 1 purple"),
        ("planet", {"planet": "1", "ring": "outer"}, "The map puts Planet 1"),
        ("planet", {"planet": "1"}, "colour, ring or yields"),
        ("token", {"sector": "Centre", "state": "face down"}, "No token lies"),
        ("light", {"light": "-1"}, "Red has 0"),
        ("light", {"light": "many"}, "whole number"),
        ("light", {"light": "3", "seat": "green"}, "no seat in this game"),
        ("resources", {"resources": "-2 grey"}, "holds 1 grey"),
        ("graveyard", {"owner": "red", "units": "small"}, "its own units"),
        ("graveyard", {"owner": "blue", "units": "5 small"}, "1 on the board and 5 in graveyards"),
        ("discard", {"cards": "mine mine"}, "one Mine card"),
        ("tech", {"tech": "Link Warp", "where": "small"}, "goes on no ship"),
        ("tech", {"tech": "Hangar Bay", "where": "built"}, "Say which size"),
        ("tech", {"tech": "Perpetual Motion", "where": "built"}, "no tech in the practice pack"),
        ("exhausted", {"card": "Link Warp", "state": "exhausted"}, "no faction or built tech"),
        ("rotation", {"count": -1}, "from 0 to 999"),
        ("weather", {}, "no correction"),
    ],
)
def test_an_impossible_correction_says_what_is_there(game, fact, args, said):
    with pytest.raises(Refused) as refusal:
        fix(game, fact, **args)
    assert said in str(refusal.value)


def test_nothing_is_corrected_before_the_set_up_is_done():
    with pytest.raises(Refused, match="Finish the set-up"):
        fix(Session(), "light", light="3")


def test_without_a_map_planets_are_added_moved_and_removed(box):
    fix(box, "planet", planet="17", colour="Teal", ring="outer")
    fix(box, "planet", planet="17", ring="inner", yields="orange")
    sector = box.state.sectors["Planet 17"]
    assert (sector.planet, sector.depth, sector.yields) == ("teal", 1, ["orange"])
    fix(box, "move", origin="home", destination="17")
    with pytest.raises(Refused, match="Take the ships"):
        fix(box, "planet", planet="17", ring="remove")
    fix(box, "move", origin="17", destination="An empty sector")
    fix(box, "planet", planet="17", ring="remove")
    assert fleet(box.seat()) == [("elsewhere", "small", 0)]
    assert "Planet 17" not in box.state.sectors


def test_a_human_with_a_box_keeps_their_own_resources(box):
    with pytest.raises(Refused, match="keeps their own resources"):
        fix(box, "resources", resources="grey")


@pytest.mark.parametrize("which", ["game", "box"])
def test_a_game_plays_on_after_any_corrections(which, request):
    game, random, accepted = request.getfixturevalue(which), Random(5), set()
    for _ in range(70):
        state = game.state
        sectors = [*state.sectors, *(ship.sector for seat in state.seats for ship in seat.ships * 3)]
        words = dict.fromkeys(["origin", "destination", "sector", "planet"], sectors) | {
            "seat": ["red", "blue", "white"], "owner": ["red", "blue"], "ships": ["none", "small", "medium large"],
            "size": ["medium", "large"], "damage": ["0", "1"], "slots": ["none", "grey purple"], "count": [0, 1, 2],
            "yields": ["light", "none", "purple"], "ring": ["", "", "inner", "remove"], "light": ["0", "+1"],
            "state": ["face down", "flipped", "ready", "exhausted", "met", "secret"], "resources": ["none", "+orange"],
            "units": ["none", "small"], "cards": ["none", "mine refresh", "command"], "colour": ["jade", "rust"],
            "tech": state.pack.names(values.TECH_KIND)[:6], "where": ["in hand", "built", "small", "gone"],
            "faction": state.pack.names(FACTION_EFFECT), "card": [seat.faction for seat in state.seats],
        }  # fmt: skip
        for name in random.shuffled("fixes", list(FIXES))[:6]:
            args = {key: random.choice(key, options) for key, options in words.items()}
            if which == "box" and name in ("fix_planet", "fix_rotation", "fix_move", "fix_ships", "fix_token"):
                continue  # The scripted table's own board would not follow.
            with suppress(Refused):
                game.run(Command(name, "red", args))
                accepted.add(name)
        game.go_on()
        assert problems(game.state) == []
        GAME.view(game.state)
        if game.state.winners:
            break
        game.act()
    assert len(accepted) >= (15 if which == "game" else 10)


def in_the_reveal(pick):
    """Both have picked, and Blue's faction asks its player something as the round starts."""
    game = Session(humans=2).plain()
    game.seat("blue").faction = "Iron Tide"
    game.send(
        SET_VALUE, "", key="factions.Iron Tide.effect", value="At the start of each round, gain 1 grey or 1 purple."
    )
    game.pick(pick)
    game.run(Command(PICK, "blue", {"card": "trade"}))
    assert isinstance(GAME.step_in_place(game.state, GAME.follow_up(game.state)), Ask)
    return game


@pytest.mark.parametrize("turned_up", [False, True])
def test_nobody_learns_a_pick_before_the_cards_are_announced(turned_up):
    seen = []
    for pick in ("mine", "construct"):
        game = in_the_reveal(pick)
        if turned_up:
            game.seat().card, game.seat().pick = pick, None
        with pytest.raises(Refused) as refusal:
            fix(game, "discard", by="blue", seat="red", cards="mine")
        seen.append((str(refusal.value), GAME.view(game.state)))
    assert seen[0] == seen[1]


def test_nobody_learns_the_techs_of_a_player_who_left(game):
    name = tech_of(game, "mod")
    fix(game, "tech", tech=name, where="in hand")
    game.run(Command(TAKE_OVER, "red"))
    with pytest.raises(Refused, match="has no"):
        fix(game, "tech", by="blue", seat="red", tech=name, where="gone")


def test_a_card_that_is_corrected_to_ready_acts_again(game):
    words = "When you Mine, you may exhaust this card to gain 2 light."
    game.table["choice"], game.seat().faction = "0", "Iron Tide"
    game.send(SET_VALUE, "", key="factions.Iron Tide.effect", value=words)
    for _ in range(2):
        game.pick("mine")
        assert game.seat().exhausted == ["Iron Tide"]
        fix(game, "exhausted", card="Iron Tide", state="ready")
        fix(game, "discard", cards="none")
    assert game.seat().light == 4


def test_a_command_skips_no_ship_when_one_that_has_moved_is_taken_off(game):
    fix(game, "ships", sector="Centre", ships="large")
    game.pick("command")
    game.press("It stays")
    fix(game, "ships", sector="home", ships="none")
    assert "1 large ship from Centre" in str(game.prompt().text)
