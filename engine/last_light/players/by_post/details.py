"""The details of an order are what a player may say ahead about a card."""

from collections.abc import Callable, Sequence

from engine.core.errors import Illegal
from engine.core.orders import Details
from engine.core.phrases import Words, _, sentences
from engine.core.questions import Choice, Option, Several, as_options
from engine.last_light.model import names
from engine.last_light.model.names import by_name
from engine.last_light.model.pieces import SIZES
from engine.last_light.model.state import LastLight, Seat
from engine.last_light.players.by_post import ask_first
from engine.last_light.players.human import wording
from engine.last_light.rules import building, reach, techs, trading
from engine.last_light.rules.movement import telling
from engine.last_light.rules.places.at_table import MAX_OPTIONS
from engine.last_light.rules.turn import Turn

Fields = list[Choice | Several]

SHIPS, SITE, GIFT, REST, HITS, ASK_IF = "ships", "site", "gift", "rest", "hits", "ask if"
TRADES = ("first trade", "second trade")
_TRADE_LABELS = dict(zip(TRADES, (_("First trade"), _("Second trade")), strict=True))
MOVE, TECH = "move:", "tech:"
NONE, STAY, RULES, EXTRACTOR = "none", "stay", "rules", "extractor"
TECHS, DISCARD, FITTING, DEAREST = "techs", "discard", "fitting", "dearest"
BY_RULES = _("By the automa's rules")


def _is_both(chosen: str | list[str]) -> bool:
    return isinstance(chosen, list) and NONE in chosen and len(chosen) > 1


class SomeOrNone(Several):
    """In this list, the option for none cannot be ticked together with another."""

    def read(self, raw: object) -> list[str]:
        chosen = super().read(raw)
        if _is_both(chosen):
            raise Illegal(_("Tick either “{none}” or what you want to build.", none=self.options[-1].label))
        wording.new_ships(chosen)  # This refuses two numbers for one size.
        return chosen


def trade_ids(turn: Turn, seat: Seat) -> list[str]:
    steps = turn.trade_steps(seat) if turn.state.keeps_books(seat) else 0
    return [TRADES[step] if step < len(TRADES) else f"trade {step + 1}" for step in range(steps)]


def site_ids(turn: Turn, seat: Seat) -> list[str]:
    return [f"{SITE} {number + 1}" if number else SITE for number in range(turn.extractors_placed(seat))]


def fleet(state: LastLight, seat: Seat) -> dict[str, wording.Movable]:
    """Return the ships that a seat commands, each under its field's id: `move:small ship 2 in Outer 1`."""
    found = {}
    for one in wording.movables(state, seat):
        owner, ship, number = one
        parts = [owner.id.capitalize()] * (owner is not seat) + [ship.size, "ship"] + [str(number)] * (number > 1)
        found[f"{MOVE}{' '.join(parts)} in {telling.stored_name(ship.sector)}"] = one
    return found


def fields(turn: Turn, seat: Seat, card: str) -> Fields:
    """Mine and Refresh leave no choice."""
    if found := _FIELDS[card](turn, seat) if card in _FIELDS else []:
        found += [Several(ASK_IF, _("Ask me first if"), ask_first.offered(card))] * turn.state.has_map
    return found


def lacking(offered: Sequence[Choice | Several], given: Details) -> Fields:
    """Return the lists in which the player must still choose, for the order to run without them."""
    settled = {id for id, chosen in given.items() if chosen and not _is_both(chosen)} | {ASK_IF, HITS, FITTING}
    moves = {field.id for field in offered if field.id.startswith(MOVE)} - settled
    if not moves or given.get(REST) == STAY:
        settled |= {*moves, REST}
    elif REST not in given:
        settled |= moves  # One word on the other ships is enough.
    return [field for field in offered if field.id not in settled]


def _holding(state: LastLight, seat: Seat) -> Words:
    return wording.holding(seat) if state.keeps_books(seat) else ""


def _research(turn: Turn, seat: Seat) -> Fields:
    """With a box, the hand and the draw are on the table."""
    if turn.state.has_table:
        return []
    hand = [name for name in dict.fromkeys(seat.hand) if name not in seat.techs and techs.places_for(turn, seat, name)]
    builds = (
        *(wording.tech_option(turn, seat, TECH + name, name) for name in hand[2 - MAX_OPTIONS :]),
        Option(RULES, _("Whatever I can pay for"), _("The automa's rules choose, after any techs that you tick")),
        Option(NONE, _("No techs"), _holding(turn.state, seat)),
    )
    discards = (
        Option(RULES, BY_RULES, _("One that you cannot build now, and then the cheapest")),
        Option(DEAREST, _("The dearest")),
    )
    found: Fields = [SomeOrNone(TECHS, _("Techs to build"), builds)]
    found.append(Choice(DISCARD, _("Which drawn tech to discard"), discards))
    if any(techs.kind_of(turn, name) != "civilization" for name in hand):
        sizes = {RULES: BY_RULES} | {size: _("My {size} ships", size=names.size(size)) for size in SIZES}
        found.append(Choice(FITTING, _("Where the ship techs that I tick go"), as_options(sizes), RULES))
    return found


def _construct(turn: Turn, seat: Seat) -> Fields:
    state, ships = turn.state, []
    for size in SIZES:
        for count in range(1, seat.off_board(size) + 1):
            cost = _("Pay {cost}.", cost=names.pieces([*building.cost_of(turn, seat, size)] * count))
            ships.append(wording.batch_option(count, size)._replace(detail=sentences(cost, _holding(state, seat))))
    now = building.sites(turn, seat)
    later = by_name(name for name, one in state.sectors.items() if one.planet and not state.controller(name))
    sites = [wording.site_option(state, site) for site in now]
    unheld = _("Only if you hold it by then")
    sites += [wording.site_option(state, site)._replace(detail=unheld) for site in later if site not in now]
    options = (*sites[: MAX_OPTIONS - 1], Option(NONE, _("No extractor")))
    return [
        SomeOrNone(SHIPS, _("Ships to build"), (*ships, Option(NONE, _("No ships")))),
        *(
            Choice(id, _("Where the extractor goes") if id == SITE else _("Where a further extractor goes"), options)
            for id in site_ids(turn, seat)
        ),
    ]


def _trade(turn: Turn, seat: Seat) -> Fields:
    state, ids = turn.state, trade_ids(turn, seat)
    possible = trading.TRADES if ids else {}
    trades = tuple(Option(id, trading.describe(turn, one), _holding(state, seat)) for id, one in possible.items())
    rivals = as_options({rival.id: rival.label for rival in state.opponents(seat)})
    steps = [Choice(id, _TRADE_LABELS.get(id, _("A further trade")), trades) for id in ids]
    return [*steps, Choice(GIFT, _("Who gets the gift"), rivals)]


def _command(turn: Turn, seat: Seat) -> Fields:
    """Without a map, the player writes their moves when their Command comes."""
    state = turn.state
    if not state.has_map:
        return []
    found: Fields = []
    for id, one in fleet(state, seat).items():
        in_reach = reach.reachable(turn, one.owner, one.ship)[: MAX_OPTIONS - 1]
        sectors = (wording.sector_option(state, name) for name in in_reach)
        found.append(Choice(id, _("Where {ship} goes", ship=one.label), (Option(STAY, _("It stays")), *sectors)))
    found.append(Choice(REST, _("Any other ships"), as_options({STAY: _("They stay"), "ask": _("Ask me")})))
    if state.has_table:
        return found
    first = [Option(enemy.id, _("{seat}'s ships first", seat=enemy.label)) for enemy in state.enemies(seat)]
    hits = (Option(RULES, BY_RULES), *first, Option(EXTRACTOR, _("An extractor first")))
    return [*found, Choice(HITS, _("Where my hits go in a fight"), hits)]


_FIELDS: dict[str, Callable[[Turn, Seat], Fields]] = {
    "research": _research,
    "construct": _construct,
    "trade": _trade,
    "command": _command,
}
