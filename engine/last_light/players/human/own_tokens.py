"""A human with a box carries out their own tokens. The bot asks only for what it books."""

from typing import Any

from engine.core.phrases import Words, _
from engine.last_light.model import names
from engine.last_light.model.pieces import CARDS, SIZES, UNKNOWN
from engine.last_light.model.state import Seat, Ship
from engine.last_light.rules import building, fitting, ship_words
from engine.last_light.rules.combat import damage
from engine.last_light.rules.movement import telling
from engine.last_light.rules.turn import Turn

TOPIC = "own token"
OTHER = "other"
MOST_LIGHT = 3


def _options(turn: Turn, seat: Seat, sector: str) -> dict[str, Words]:
    options: dict[str, Words] = {OTHER: _("Resources, or something else")}
    options |= {f"light:{count}": names.amount(count, "light") for count in range(1, MOST_LIGHT + 1)}
    for size in (size for size in SIZES if turn.state.supply(seat, size) > 0):
        options[f"ship:{size}"] = _("A free {size} ship", size=names.size(size))
    if turn.state.supply(seat, "extractor") > 0:
        options["extractor"] = _("A free extractor")
    for card in (card for card in CARDS if card in seat.discard and card != "refresh"):
        options[f"card:{card}"] = _("{card} back into the hand", card=names.card(card))
    if sector != UNKNOWN and any(ship.sector != sector for ship in seat.ships):
        options["move"] = _("Another ship moves here")
    if seat.ships:
        options["damage"] = _("1 damage to a ship")
    return options | {"tech": _("A ship tech was built")}


def _which_ship(turn: Turn, id: str, text: Words, ships: list[Ship], asked: dict[str, Any]) -> Ship:
    """Ships that are alike are one option, so the question is often not needed."""
    kinds = {f"{ship.size}:{ship.damage}:{ship.sector}": ship for ship in ships}
    options = {kind: ship_words.placed(ship) for kind, ship in kinds.items()}
    return kinds[turn.choose(f"{id}:ship", text, options, **asked)]


def _take_damage(turn: Turn, seat: Seat, ship: Ship) -> None:
    if (left := damage.left(turn, seat, ship)) > 1:
        ship.damage += 1
        turn.note(ship_words.damaged(seat, ship, 1, left - 1))
        return
    seat.ships.remove(ship)
    text = _("A token destroys {seat}'s {size} ship, which goes back to its supply.")
    turn.note(text.filled(seat=seat.label, size=names.size(ship.size)))


def ask(turn: Turn, seat: Seat, sector: str = UNKNOWN, *, of: Seat | None) -> None:
    """Book one token. It is asked `of` the seat's player, or else of whoever keeps the board."""
    text = _("What did the token give {seat}?", seat=seat.label)
    if sector != UNKNOWN:
        text = _("Flip the token at {place}. What does it give {seat}?", place=names.sector(sector), seat=seat.label)
    id, asked = turn.unique("token"), {"seat": of and of.id, "topic": TOPIC, "about": {"sector": sector}}
    kind, _colon, what = turn.choose(id, text, _options(turn, seat, sector), **asked).partition(":")
    said = _("{seat} flips a token that changes nothing that I keep track of.")
    if kind == "light":
        turn.gain_light(seat, int(what), "tokens")
        said = _("{seat} gets {pieces} from a token.", pieces=names.amount(int(what), "light"))
    elif kind == "ship":
        berths: dict[str, Words] = {seat.home: _("At home")}
        berths[sector] = _("Where the token was") if sector == UNKNOWN else names.sector(sector)
        berth = turn.choose(f"{id}:berth", _("Where does the free ship go?"), berths, **asked)
        seat.ships += [Ship(size, berth) for size in SIZES if size == what]
        said = _("{seat} gets {ships} at its home from a token.", ships=names.ships(1, what))
        if berth != seat.home:
            said = _("{seat} gets {ships} from a token, in that token's sector.", ships=names.ships(1, what))
    elif kind == "card":
        turn.shuffle_in(seat, [card for card in seat.discard if card == what])
        seat.discard = [card for card in seat.discard if card != what]
        said = _("{seat} takes {card} back, with a token.", card=names.card(what))
    elif kind == "extractor" and (sites := {site: building.site_label(site) for site in building.sites(turn, seat)}):
        site = turn.choose(f"{id}:site", _("Where does the free extractor go?"), sites, **asked)
        building.place_extractor(turn, seat, site, "EXP-4")
        return
    elif kind == "move":
        others = [ship for ship in seat.ships if ship.sector != sector]
        telling.move(turn, seat, _which_ship(turn, id, _("Which ship moves?"), others, asked), sector)
        return
    elif kind == "damage":
        there = seat.ships_at(sector) or seat.ships
        _take_damage(turn, seat, _which_ship(turn, id, _("Which ship takes the damage?"), there, asked))
        return
    elif kind == "tech":
        text = _("Which ship tech was built, and on which ships?")
        fitting.book(turn, seat, turn.ask(text, fitting.BUILT, title=_("A ship tech"), **asked))
        return
    turn.note(said.filled(seat=seat.label))
