"""This module holds every number, order and reading in the automa's rules that a variant may change. The defaults are
the usual rules.
"""

from collections.abc import Iterable
from typing import Annotated

from engine.core import settings
from engine.core.phrases import _
from engine.core.settings import About, Ranking
from engine.last_light.model.pieces import WORTH

BIGGEST_FIRST = ("large", "medium", "small")


# fmt: off
class Settings(settings.Settings, frozen=True):
    # Choosing a card
    aggressive_fleet: Annotated[int, About("DECK-3", _("Ships that it needs to be aggressive"), 1, 11)] = 3
    aggressive_draws: Annotated[int, About("DECK-3", _("Acceptable cards that it looks at when aggressive"), 1, 6)] = 2
    spare_refresh_goes_under: Annotated[bool, About("REF-2",
        _("A Refresh that an aggressive automa leaves goes under the deck, and is not shuffled in"))] = True
    last_resort_is_refresh: Annotated[bool, About("DECK-7",
        _("With no acceptable card it plays Refresh, and not the first card drawn"))] = True

    # Research
    research_colours: Annotated[int, About("RES-1",
        _("Colours of resource that make Research worth playing"), 0, 4)] = 2
    research_counts_powers: Annotated[bool, About("RES-1", _("Light from a power makes Research worth playing"))] = True
    cheap_tech_pieces: Annotated[int, About("RES-2",
        _("A tech of up to so many pieces is discarded as cheap"), 1, 5)] = 1
    costs_compare_by_piece: Annotated[bool, About("RES-2",
        _("Techs' costs are compared piece by piece, here and in RES-3, and not by total worth"))] = True
    discard_order: Annotated[Ranking, About("RES-2", _("Which drawn tech it discards"))] = (
        "not_buildable", "few_pieces", "cheapest", "drawn_last")
    tech_order: Annotated[Ranking, About("RES-3", _("Which tech it builds"))] = (
        "most_pieces", "dearest", "mod", "civilization", "ability", "newest")
    fitting_order: Annotated[Ranking, About("RES-4", _("Which size of ship gets a tech"))] = ("most_ships", "smaller")
    hangar_bay_only_large: Annotated[bool, About("RES-5", _("Hangar Bay waits for a slot on large ships"))] = False
    warp_order: Annotated[Ranking, About("RES-7", _("Where Link Warp sends a ship"))] = (
        "own_extractor", "innermost", "beside_enemies", "colour")
    warp_spares_posts: Annotated[bool, About("RES-7", _("Link Warp leaves defenders and ships in the centre"))] = True
    warp_avoids_defeat: Annotated[bool, About("RES-7", _("Link Warp sends no ship to where it is outgunned"))] = True
    warp_sends_outermost: Annotated[bool, About("RES-7",
        _("Of equally big ships Link Warp sends the outermost, and not the innermost"))] = True
    warp_waits: Annotated[bool, About("RES-7", _("Link Warp waits while that ship is on a best planet"))] = True

    # Mine
    mine_pieces: Annotated[int, About("MINE-1", _("Pieces that make Mine worth playing"), 1, 9)] = 2
    mine_counts_light: Annotated[bool, About("MINE-1", _("Light counts among those pieces"))] = True
    mine_counts_powers: Annotated[bool, About("MINE-1", _("What powers add counts among those pieces"))] = True

    # Construct
    construct_ships: Annotated[int, About("CON-1", _("Ships, none large, that make Construct worth playing"), 1, 9)] = 2
    construct_larges: Annotated[int, About("CON-1", _("Large ships that make Construct worth playing"), 1, 3)] = 1
    construct_ships_with_slot: Annotated[int, About("CON-1",
        _("Ships that make Construct worth playing when its extractor could only go on a grey colony slot"), 0, 9)] = 1
    ship_order: Annotated[Ranking, About("CON-2", _("Which ships it builds first"))] = BIGGEST_FIRST
    size_before_source: Annotated[bool, About("CON-3",
        _("It buys a ship back from a graveyard before it builds a later size from its supply"))] = True
    graveyard_order: Annotated[Ranking, About("CON-3",
        _("From whom it buys a ship back: the rival with the least of the first thing "
          "listed. The rest break ties"))] = (
        "light", "resources")
    site_order: Annotated[Ranking, About("CON-4", _("Where it places an extractor"))] = (
        "new_yield", "colour", "innermost", "worth", "colony_slot")
    light_worth: Annotated[int, About("CON-4", _("A light's worth in grey, here and in TRD-1"), 0, 10)] = WORTH["light"]

    # Trade
    trade_greys: Annotated[int, About("TRD-1", _("Grey resources that make Trade worth playing"), 0, 9)] = 2
    trade_fleet: Annotated[int, About("TRD-1",
        _("With less grey, it skips Trade once it has so many ships"), 0, 11)] = 3
    better_mine_pieces: Annotated[int, About("TRD-1", _("Pieces from Mine that are better than any Trade"), 1, 9)] = 3
    better_mine_by_worth: Annotated[bool, About("TRD-1",
        _("Mine also counts as better than Trade if it yields more worth than the trades would add"))] = True
    trade_order: Annotated[Ranking, About("TRD-2", _("Which trade it makes"))] = (
        "not_produced", "more_colours", "take_grey", "highest")
    trades_only_up: Annotated[bool, About("TRD-2", _("It trades only upwards for a colour it does not produce"))] = True
    keeps_last_grey: Annotated[bool, About("TRD-2", _("It keeps a grey in trading for such a colour"))] = True
    trades_back: Annotated[bool, About("TRD-2", _("Its second trade may undo the first"))] = False
    gift_order: Annotated[Ranking, About("TRD-3",
        _("Who gets Trade's gift: the rival with the least of the first thing listed. The rest break ties"))] = (
        "light", "resources", "ships", "extractors")

    # Refresh
    refresh_spent: Annotated[int, About("REF-1",
        _("How many of Mine, Construct and Command must be spent before it plays Refresh"), 0, 3)] = 2
    refresh_light: Annotated[int, About("REF-1",
        _("Light that alone makes Refresh worth playing (it matters only if refresh_spent is 0)"), 1, 9)] = 3

    # Moving
    goal_order: Annotated[Ranking, About("MOV-2", _("The goals of a ship that is not defending"))] = (
        "attack", "desperate", "colour", "centre", "unexplored", "token")
    moving_order: Annotated[Ranking, About("MOV-2", _("Which ship moves first, of those with the same goal"))] = (
        BIGGEST_FIRST)
    later_goals_narrow: Annotated[bool, About("MOV-2",
        _("If a goal offers several destinations, a ship prefers one that serves its later "
          "goals to the nearest"))] = True
    trades_places: Annotated[bool, About("MOV-2", _("A ship may trade places with one that has just moved"))] = False
    defends_only_under_attack: Annotated[bool, About("MOV-3",
        _("A ship stays with its extractor only while an enemy ship is there"))] = True
    attack_fleet: Annotated[int, About("MOV-4", _("Ships that it needs before any moves to attack"), 1, 11)] = 1
    enough_firepower: Annotated[float, About("MOV-4",
        _("It sends no more ships to a fight once its dice there are this many times the enemy's"), 0.5, 10)] = 2.0
    counts_only_finished: Annotated[bool, About("MOV-4",
        _("“Already has” counts the ships that have finished their move there, not all that stand there"))] = True
    one_bombarder_is_enough: Annotated[bool, About("MOV-4", _("An unguarded extractor draws only one ship"))] = True
    least_firepower: Annotated[float, About("MOV-4",
        _("It avoids a fight, as outgunned, if it cannot bring this many times the enemy's dice"), 0, 3)] = 0.5
    firepower_is_dice: Annotated[bool, About("MOV-4", _("Firepower is counted in dice, and not in ships"))] = True
    enemies_add_up: Annotated[bool, About("MOV-4",
        _("Enemy firepower is that of all opponents there, and not of the strongest"))] = True
    helpers_make_equal: Annotated[bool, About("MOV-4",
        _("Ships that could still come count as equal firepower"))] = True
    helpers_must_come: Annotated[bool, About("MOV-4", _("Ships that an attack counted on must join it"))] = True
    attack_order: Annotated[Ranking, About("MOV-4", _("Which target a ship attacks"))] = (
        "own_extractor", "equal_firepower", "planet", "bombard", "innermost")
    raid_lead: Annotated[int, About("MOV-4",
        _("The lead in light that makes a rival's planets targets. With 0 they always are"), 0, 20)] = 0
    attacks_elsewhere: Annotated[bool, About("MOV-4", _("It attacks where there is no extractor at all"))] = True
    stays_in_the_centre: Annotated[bool, About("MOV-4", _("A ship in the centre never leaves it"))] = False
    sites_wanted: Annotated[int, About("MOV-5",
        _("Planets to build on that it goes for, and holds (MOV-11)"), 1, 4)] = 1
    slots_are_sites: Annotated[bool, About("MOV-5", _("A free colony slot spares it the search for a planet"))] = True
    colour_needs_bombarder: Annotated[bool, About("MOV-6",
        _("A rival's planet of its colour draws only a ship that can bombard"))] = True
    lone_ship_stays: Annotated[bool, About("MOV-6", _("A lone ship stays on a planet of its colour"))] = True
    own_planets_draw_ships: Annotated[bool, About("MOV-7", _("Its own planets are destinations too"))] = False
    centre_beats_planets: Annotated[bool, About("MOV-7",
        _("The centre comes before the inner ring's planets, and is not level with them"))] = True
    crowd: Annotated[int, About("MOV-10",
        _("Crowding: a ship ignores a destination if this many of the automa's other ships "
          "are closer to it"), 1, 10)] = 2
    crowd_by_home: Annotated[int, About("MOV-10",
        _("Crowding: a ship ignores the distant planet beside its home if this many others "
          "are closer to it"), 1, 10)] = 1
    crowding_limits_attacks: Annotated[bool, About("MOV-10", _("Crowding also keeps a ship from attacking"))] = False
    home_ignores_crowding: Annotated[bool, About("MOV-10",
        _("A ship at home that crowding would leave with no goal ignores it"))] = True
    turns_back: Annotated[bool, About("MOV-10", _("A ship may go straight back to the place that it left"))] = False
    hold_ignores_grey_slot: Annotated[bool, About("MOV-11",
        _("A ship stays on the only planet where the automa could build, even while a grey "
          "colony slot is free"))] = True
    hold_limits_attacks: Annotated[bool, About("MOV-11",
        _("A ship on the only planet where the automa could build does not leave it to attack"))] = False
    route_order: Annotated[Ranking, About("MOV-12", _("Where a ship stops on its way"))] = (
        "best_token", "new_site", "innermost")
    stops_for_tokens: Annotated[bool, About("MOV-12", _("A fast ship may stop early on a face-down token"))] = False
    stops_short_of_enemies: Annotated[bool, About("MOV-12", _("A ship never stops where it is outgunned"))] = True

    # Combat
    firing_order: Annotated[Ranking, About("CMB-1", _("Which size fires first"))] = ("small", "medium", "large")
    kill_order: Annotated[Ranking, About("CMB-2", _("Which ships its hits destroy"))] = ("most_ships", "largest")
    spare_hits_on_largest: Annotated[bool, About("CMB-2",
        _("Hits left over go on the largest survivor, and not on the one nearest destruction"))] = True
    spare_hit_bombards: Annotated[bool, About("CMB-2",
        _("Where the pack allows it, a spare hit goes on a guarded extractor"))] = True
    opponent_order: Annotated[Ranking, About("CMB-3",
        _("On whom it fires: the rival with the most of the first thing listed. The rest break ties"))] = (
        "light", "ships", "resources", "extractors")
    kills_before_opponent: Annotated[bool, About("CMB-3",
        _("It looks at all opponents' ships together, and not at one opponent after another"))] = True
# fmt: on

    def worth(self, pieces: Iterable[str]) -> int:
        return sum(self.light_worth if piece == "light" else WORTH[piece] for piece in pieces)


USUAL = Settings()
