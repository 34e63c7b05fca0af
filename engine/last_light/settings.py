"""Every number, order and reading in the automa's rules that a variant may change. The defaults are the usual rules."""

from typing import Annotated

from engine.core import settings
from engine.core.settings import About, Order

BIGGEST_FIRST = ("large", "medium", "small")


# fmt: off
class Settings(settings.Settings, frozen=True):
    # Choosing a card
    aggressive_fleet: Annotated[int, About("DECK-3", "Ships that it needs to be aggressive", 1, 11)] = 3
    aggressive_draws: Annotated[int, About("DECK-3", "Acceptable cards that it looks at when aggressive", 1, 6)] = 2
    spare_refresh_goes_under: Annotated[bool, About(
        "REF-2", "A Refresh that an aggressive automa leaves goes under the deck, and is not shuffled in")] = True
    last_resort_is_refresh: Annotated[bool, About(
        "DECK-7", "With no acceptable card it plays Refresh, and not the first card drawn")] = True

    # Research
    research_colours: Annotated[int, About("RES-1", "Colours of resource that make Research worth playing", 0, 4)] = 2
    research_counts_powers: Annotated[bool, About("RES-1", "Light from a power makes Research worth playing")] = True
    cheap_tech_pieces: Annotated[int, About("RES-2", "A tech of up to so many pieces is discarded as cheap", 1, 5)] = 1
    costs_compare_by_piece: Annotated[bool, About(
        "RES-2", "Techs' costs are compared piece by piece, here and in RES-3, and not by total worth")] = True
    discard_order: Annotated[Order, About("RES-2", "Which drawn tech it discards")] = (
        "not_buildable", "few_pieces", "cheapest", "drawn_last")
    tech_order: Annotated[Order, About("RES-3", "Which tech it builds")] = (
        "most_pieces", "dearest", "mod", "civilization", "ability", "newest")
    fitting_order: Annotated[Order, About("RES-4", "Which size of ship gets a tech")] = ("most_ships", "smaller")
    warp_order: Annotated[Order, About("RES-7", "Where Link Warp sends a ship")] = (
        "own_extractor", "innermost", "beside_enemies", "colour")
    warp_spares_posts: Annotated[bool, About("RES-7", "Link Warp leaves defenders and ships in the centre")] = True
    warp_avoids_defeat: Annotated[bool, About("RES-7", "Link Warp sends no ship to where it is outgunned")] = True

    # Mine
    mine_pieces: Annotated[int, About("MINE-1", "Pieces that make Mine worth playing", 1, 9)] = 2
    mine_counts_light: Annotated[bool, About("MINE-1", "Light counts among those pieces")] = True
    mine_counts_powers: Annotated[bool, About("MINE-1", "What powers add counts among those pieces")] = True

    # Construct
    construct_ships: Annotated[int, About("CON-1", "Ships, none large, that make Construct worth playing", 1, 9)] = 2
    ship_order: Annotated[Order, About("CON-2", "Which ships it builds first")] = BIGGEST_FIRST
    size_before_source: Annotated[bool, About(
        "CON-3", "It buys a ship back from a graveyard before it builds a later size from its supply")] = True
    graveyard_order: Annotated[Order, About("CON-3", "From whom it buys a ship back: the least of each")] = (
        "light", "resources")
    site_order: Annotated[Order, About("CON-4", "Where it places an extractor")] = (
        "new_yield", "colour", "innermost", "worth", "colony_slot")

    # Trade
    trade_greys: Annotated[int, About("TRD-1", "Grey resources that make Trade worth playing", 0, 9)] = 2
    trade_fleet: Annotated[int, About("TRD-1", "With less grey, it skips Trade once it has so many ships", 0, 11)] = 3
    better_mine_pieces: Annotated[int, About("TRD-1", "Pieces from Mine that are better than any Trade", 1, 9)] = 3
    trade_order: Annotated[Order, About("TRD-2", "Which trade it makes")] = (
        "not_produced", "more_colours", "take_grey", "highest")
    trades_only_up: Annotated[bool, About("TRD-2", "It trades only upwards for a colour it does not produce")] = True
    keeps_last_grey: Annotated[bool, About("TRD-2", "It keeps a grey in trading for such a colour")] = True
    gift_order: Annotated[Order, About("TRD-3", "Who gets the gift: the least of each")] = (
        "light", "resources", "ships", "extractors")

    # Refresh
    refresh_spent: Annotated[int, About(
        "REF-1", "How many of Mine, Construct and Command must be spent before it plays Refresh", 0, 3)] = 2
    refresh_light: Annotated[int, About(
        "REF-1", "Light that alone makes Refresh worth playing (it matters only if refresh_spent is 0)", 1, 9)] = 3

    # Moving
    goal_order: Annotated[Order, About("MOV-2", "The goals of a ship that is not defending")] = (
        "attack", "desperate", "colour", "centre", "unexplored", "token")
    moving_order: Annotated[Order, About("MOV-2", "Which ship moves first, of those with the same goal")] = (
        BIGGEST_FIRST)
    trades_places: Annotated[bool, About("MOV-2", "A ship may trade places with one that has just moved")] = False
    defends_only_under_attack: Annotated[bool, About(
        "MOV-3", "A ship stays with its extractor only while an enemy ship is there")] = True
    attack_fleet: Annotated[int, About("MOV-4", "Ships that it needs before any moves to attack", 1, 11)] = 1
    enough_firepower: Annotated[float, About(
        "MOV-4", "No more ships are sent where it has so many times the enemy's dice", 0.5, 10)] = 2.0
    least_firepower: Annotated[float, About(
        "MOV-4", "It is outgunned where it cannot bring so many times the enemy's dice", 0, 3)] = 0.5
    helpers_must_come: Annotated[bool, About("MOV-4", "Ships that an attack counted on must join it")] = True
    attack_order: Annotated[Order, About("MOV-4", "Which target a ship attacks")] = (
        "own_extractor", "equal_firepower", "planet", "bombard", "innermost")
    raid_lead: Annotated[int, About(
        "MOV-4", "The lead in light that makes a rival's planets targets. With 0 they always are", 0, 20)] = 0
    attacks_elsewhere: Annotated[bool, About("MOV-4", "It attacks where there is no extractor at all")] = True
    stays_in_the_centre: Annotated[bool, About("MOV-4", "A ship in the centre never leaves it")] = False
    sites_wanted: Annotated[int, About("MOV-5", "Planets to build on that it goes for, and holds (MOV-11)", 1, 4)] = 1
    slots_are_sites: Annotated[bool, About("MOV-5", "A free colony slot spares it the search for a planet")] = True
    colour_needs_bombarder: Annotated[bool, About(
        "MOV-6", "A rival's planet of its colour draws only a ship that can bombard")] = True
    centre_beats_planets: Annotated[bool, About(
        "MOV-7", "The centre comes before the inner ring's planets, and is not level with them")] = True
    crowd: Annotated[int, About("MOV-10", "Nearer ships of its own that close a destination", 1, 10)] = 2
    crowd_by_home: Annotated[int, About("MOV-10", "The same for the distant planet beside its home", 1, 10)] = 1
    crowding_limits_attacks: Annotated[bool, About("MOV-10", "Crowding closes targets too")] = False
    home_ignores_crowding: Annotated[bool, About(
        "MOV-10", "A ship at home that crowding would leave with no goal ignores it")] = True
    turns_back: Annotated[bool, About("MOV-10", "A ship may go straight back to the place that it left")] = False
    hold_ignores_grey_slot: Annotated[bool, About(
        "MOV-11", "A ship keeps the only site on a planet even while a grey colony slot is free")] = True
    hold_limits_attacks: Annotated[bool, About("MOV-11", "A ship that keeps the only site does not attack")] = False
    route_order: Annotated[Order, About("MOV-12", "Where a ship stops on its way")] = (
        "best_token", "new_site", "innermost")
    stops_short_of_enemies: Annotated[bool, About("MOV-12", "A ship never stops where it is outgunned")] = True

    # Combat
    firing_order: Annotated[Order, About("CMB-1", "Which size fires first")] = ("small", "medium", "large")
    kill_order: Annotated[Order, About("CMB-2", "Which ships its hits destroy")] = ("most_ships", "largest")
    spare_hits_on_largest: Annotated[bool, About(
        "CMB-2", "Hits left over go on the largest survivor, and not on the one nearest destruction")] = True
    opponent_order: Annotated[Order, About("CMB-3", "On whom it fires: the most of each")] = (
        "light", "ships", "resources", "extractors")
    kills_before_opponent: Annotated[bool, About(
        "CMB-3", "It looks at all opponents' ships together, and not at one opponent after another")] = True
# fmt: on


USUAL = Settings()
