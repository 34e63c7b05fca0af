"""What a player may say ahead about each card."""

from collections import Counter
from contextlib import suppress

from engine.core.questions import Choice, Option, Several, Unanswered, as_options
from engine.core.words import counted, plural
from engine.last_light.board import board
from engine.last_light.board.geometry import by_name
from engine.last_light.model.pieces import SHIP_COST, SIZES, place
from engine.last_light.model.state import LastLight, Seat, Ship
from engine.last_light.players.human.guided import MAX_OPTIONS, describe, tech_option
from engine.last_light.players.human.opening import commanded
from engine.last_light.rules import building, choices, techs, trading
from engine.last_light.rules.turn import Turn

Fields = list[Choice | Several]

SHIPS, SITE, GIFT, REST, HITS, ASK_IF = "ships", "site", "gift", "rest", "hits", "ask if"
TRADES = ("first trade", "second trade")
MOVE = "move:"
NONE, STAY, RULES, EXTRACTOR = "none", "stay", "rules", "extractor"
TECHS, DISCARD, FITTING, DEAREST = "techs", "discard", "fitting", "dearest"
TECH = "tech:"
NEAR, IN_THE_WAY, GOOD_DRAW = "near", "in the way", "good draw"
MOST_OF_A_SIZE = 4

_NEAR = Option(NEAR, "An enemy moved next to my ships")
_CONDITIONS = {
    "command": (_NEAR, Option(IN_THE_WAY, "An enemy moved to where I am going")),
    "research": (Option(GOOD_DRAW, "I could build a tech that I draw"), _NEAR),
}


def fields(turn: Turn, seat: Seat, card: str) -> Fields:
    """Mine and Refresh leave no choice. A box may not have told the bot enough yet."""
    with suppress(Unanswered):
        if card in _FIELDS and (found := _FIELDS[card](turn, seat)):
            conditions = _CONDITIONS.get(card, (_NEAR,))
            return found + [Several(ASK_IF, "Ask me first if", conditions)] * board.is_mapped(turn.state)
    return []


def _holding(state: LastLight, seat: Seat) -> str:
    return f"You hold {counted(seat.resources)} now" * state.keeps_books(seat)


def _research(turn: Turn, seat: Seat) -> Fields:
    """With a box, the hand and the draw are on the table."""
    if turn.state.has_table:
        return []
    names = [name for name in dict.fromkeys(seat.hand) if name not in seat.techs and techs.places_for(turn, seat, name)]
    builds = (
        *(tech_option(turn, TECH + name, name) for name in names[2 - MAX_OPTIONS :]),
        Option(RULES, "Whatever I can pay for", "After any that you name, and drawn techs too. By the automa's rules"),
        Option(NONE, "No techs", _holding(turn.state, seat)),
    )
    discards = (
        Option(RULES, "By the automa's rules", "One that you cannot build now, and then the cheapest"),
        Option(DEAREST, "The dearest"),
    )
    found: Fields = [Several(TECHS, "Techs to build", builds), Choice(DISCARD, "Discard from the draw", discards)]
    if any(techs.kind_of(turn, name) != "civilization" for name in names):
        sizes = {RULES: "By the automa's rules"} | {size: f"My {size} ships" for size in SIZES}
        found.append(Choice(FITTING, "Where the ship techs that I name go", as_options(sizes), RULES))
    return found


def _construct(turn: Turn, seat: Seat) -> Fields:
    state = turn.state
    held = _holding(state, seat)
    ships = [
        Option(f"{count} {size}", plural(count, f"{size} ship"), f"Pay {counted([*SHIP_COST[size]] * count)}. {held}")
        for size in SIZES
        for count in range(1, min(building.available(state, seat, size), MOST_OF_A_SIZE) + 1)
    ]
    now = building.sites(turn, seat)
    later = by_name(name for name, one in state.sectors.items() if one.planet and not state.controller(name))
    sites = [Option(site, site[0].upper() + site[1:], describe(state, site)) for site in now]
    sites += [Option(site, site, "Only if you hold it by then") for site in later if site not in now]
    return [
        Several(SHIPS, "Ships to build", (*ships, Option(NONE, "No ships"))),
        Choice(SITE, "Site of the extractor", (*sites[: MAX_OPTIONS - 1], Option(NONE, "No extractor"))),
    ]


def _trade(turn: Turn, seat: Seat) -> Fields:
    state = turn.state
    gift = Choice(GIFT, "Who gets the gift", as_options({rival.id: rival.name for rival in state.opponents(seat)}))
    if not state.keeps_books(seat):
        return [gift]
    trades = tuple(
        Option(id, choices.trade_label(turn, one), _holding(state, seat)) for id, one in trading.TRADES.items()
    )
    first, second = TRADES
    return [Choice(first, "First trade", trades), Choice(second, "Second trade", trades), gift]


def fleet(state: LastLight, seat: Seat) -> dict[str, tuple[Seat, Ship]]:
    """The ships that it commands, each under its field's id: `move:small ship 2 in Outer 1`."""
    found, seen = {}, Counter[tuple[str, str, str]]()
    for owner, ship in commanded(state, seat):
        seen[alike := (owner.id, ship.size, ship.sector)] += 1
        words = [owner.name] * (owner is not seat) + [ship.size, "ship"] + [str(seen[alike])] * (seen[alike] > 1)
        found[f"{MOVE}{' '.join(words)} in {place(ship.sector)}"] = owner, ship
    return found


def _command(turn: Turn, seat: Seat) -> Fields:
    state = turn.state
    if not board.is_mapped(state):
        return []
    found: Fields = []
    for id, (owner, ship) in fleet(state, seat).items():
        reach = board.reachable(turn.state, ship.sector, turn.speed(owner, ship.size))[: MAX_OPTIONS - 1]
        options = (Option(STAY, "It stays"), *(Option(name, place(name), describe(state, name)) for name in reach))
        named = id.removeprefix(MOVE)
        found.append(Choice(id, f"{named[0].upper()}{named[1:]} goes to", options))
    found.append(Choice(REST, "Any other ships", as_options({STAY: "They stay", "ask": "Ask me"})))
    if state.has_table:
        return found
    first = [Option(enemy.id, f"{enemy.name}'s ships first") for enemy in state.enemies(seat)]
    hits = (Option(RULES, "By the automa's rules"), *first, Option(EXTRACTOR, "An extractor first"))
    return [*found, Choice(HITS, "Assign my hits", hits)]


_FIELDS = {"research": _research, "construct": _construct, "trade": _trade, "command": _command}
