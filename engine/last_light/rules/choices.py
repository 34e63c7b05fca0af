"""The choices that a card's effect leaves to a human in a practice game."""

from engine.core.words import counted
from engine.last_light.board.geometry import by_name
from engine.last_light.cards.effect_words import in_words
from engine.last_light.model import values
from engine.last_light.model.pieces import CARDS, SIZES, Card, Size, place
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules import building, ship_words, techs, trading
from engine.last_light.rules.player import DECLINE, Ask
from engine.last_light.rules.turn import Turn


def card_to_return(ask: Ask, seat: Seat, cards: list[Card]) -> Card:
    chosen = ask(
        f"{seat.id}:Which card do you take back?",
        "Which card do you take back?",
        {card: card.capitalize() for card in cards},
    )
    return next(card for card in CARDS if card == chosen)


def site(ask: Ask, seat: Seat, sites: list[str]) -> str:
    return ask(
        f"{seat.id}:Where does the extractor go?", "Where does your free extractor go?", {name: name for name in sites}
    )


def holder(turn: Turn, seat: Seat, size: Size) -> Seat | None:
    """None for the seat's own supply, else the rival from whom it buys the ship back."""
    if turn.state.supply(seat, size) > 0:
        return None
    rivals = {rival.id: rival.name for rival in turn.state.holders(seat, size)}
    text = f"From whose graveyard do you buy the {size} ship?"
    return turn.player(seat).decide(
        lambda: building.choose_source(turn, seat, size),
        lambda ask: turn.state.seat(ask(f"{seat.id}:graveyard:{size}", text, rivals)),
    )


def trade_label(turn: Turn, trade: trading.Trade) -> str:
    return f"{'' if trade.give else 'Take '}{trading.describe(turn, trade)}"


def trade(turn: Turn, ask: Ask, seat: Seat) -> None:
    options = {str(one): trade_label(turn, one) for one in trading.possible(seat.resources)}
    text = f"Make one trade. You hold {counted(seat.resources)}."
    trading.make(turn, seat, trading.TRADES[ask(f"{seat.id}:trade", text, options)])


def _where_to_fit(turn: Turn, seat: Seat, name: str) -> str:
    text = f"Which ships get {name}?"
    if not turn.narrates:
        return text
    sizes = [size for size in SIZES if size in techs.places_for(turn, seat, name)]
    ships = [f"{size.capitalize()}: {ship_words.stats(turn, seat, size)}" for size in sizes]
    return "\n".join([f"{text} ({in_words(turn.value(values.TECH_EFFECT, name))})", *ships])


def build_tech(turn: Turn, seat: Seat, name: str) -> None:
    places = techs.places_for(turn, seat, name)
    options: dict[str, str] = {size: size.capitalize() for size in places}
    chosen = turn.player(seat).decide(
        lambda: str(techs.choose_place(turn, seat, name)),
        lambda ask: ask(
            f"{seat.id}:Which ships get it?", _where_to_fit(turn, seat, name), options, secret=True, optional=True
        ),
    )
    techs.build(turn, seat, name, next(size for size in places if size == chosen))


def any_tech(turn: Turn, ask: Ask, seat: Seat) -> str | None:
    """Build a tech from hand, or decline."""
    names = [name for name in seat.hand if techs.buildable(turn, seat, name)]
    options = {name: f"{name} ({counted(techs.cost_of(turn, name))})" for name in names} | {DECLINE: "None"}
    if (
        name := ask(f"{seat.id}:You may build a tech. Which?", "You may build a tech. Which?", options, secret=True)
    ) == DECLINE:
        return None
    build_tech(turn, seat, name)
    return name


def _kinds(turn: Turn, ships: list[Ship]) -> dict[str, Ship]:
    """The first ship of each size in each sector, and after it any whose damage differs."""
    found: dict[str, Ship] = {}
    for ship in ships:
        first = found.setdefault(key := f"{ship.size}:{ship.sector}", ship)
        if ship.damage != first.damage and turn.state.brisk:
            found.setdefault(f"{key}:{ship.damage}", ship)
    return found


def jump(turn: Turn, ask: Ask, seat: Seat, destinations: list[str]) -> bool:
    """Send one ship to one of these sectors, or decline."""
    ships = _kinds(turn, [ship for ship in seat.ships if [ship.sector] != destinations])
    options = {
        key: f"{ship_words.named(ship.size, ship.damage * turn.state.brisk).capitalize()} at {place(ship.sector)}"
        for key, ship in sorted(ships.items())
    }
    target = place(destinations[0]) if len(destinations) == 1 else "any planet"
    if (key := ask(f"{seat.id}:jump", f"A ship may jump to {target}. Which?", options | {DECLINE: "None"})) == DECLINE:
        return False
    ship = ships[key]
    goals = {name: place(name) for name in destinations if name != ship.sector}
    text = f"Where does your {ship.size} ship in {place(ship.sector)} jump?"
    goal = ask(f"{seat.id}:Where does it jump?", text, goals)
    turn.tell(seat, f"{seat.name}'s {ship.size} ship jumps from {place(ship.sector)} to {place(goal)}.")
    turn.move_ship(seat, ship, goal)
    return True


def jump_to_a_planet(turn: Turn, ask: Ask, seat: Seat) -> bool:
    planets = [name for name, sector in turn.state.sectors.items() if sector.planet]
    return bool(planets) and jump(turn, ask, seat, by_name(planets))
