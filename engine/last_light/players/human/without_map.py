"""A human's Command without a map: they move on the table, and report only tokens and fights."""

from engine.core.errors import Illegal
from engine.core.phrases import _, n_
from engine.core.prompts import Offer, Prompt
from engine.core.questions import Text
from engine.core.state import NEXT, Command
from engine.last_light.model import names
from engine.last_light.model.pieces import CARDS, SIZES
from engine.last_light.model.state import LastLight, Seat, Ship
from engine.last_light.players.human import forms
from engine.last_light.players.human.opening import commanded
from engine.last_light.rules import building
from engine.last_light.rules.actions import fight
from engine.last_light.rules.places.at_table import lose_track
from engine.last_light.rules.turn import Turn

TOKEN, FIGHT, DESCRIBE = "token", "fight", "describe"
MOST_LIGHT = 3


def prompt(state: LastLight, seat: Seat, id: str) -> Prompt:
    offers = [
        Offer(_("Done"), Command(NEXT), primary=True),
        Offer(_("I flipped a token"), Command(TOKEN)),
        Offer(_("There is a fight"), Command(FIGHT)),
    ]
    if state.keeps_others_waiting:
        offers.append(Offer(_("Have my ships moved for me"), Command(DESCRIBE)))
    text = _(
        "{seat}, move your ships on the table, and flip the tokens where they stand. I need to hear only of a token"
        " that gives light, a ship, an extractor, a ship tech or an action card, and of a fight.",
        seat=seat.label,
    )
    return Prompt(id, text, (seat.id,), tuple(offers))


def act(turn: Turn, seat: Seat, command: Command) -> bool:
    """Carry out a press, and return whether the seat's moves are over."""
    for owner in {owner.id: owner for owner, _ship in commanded(turn.state, seat)}.values():
        lose_track(turn.state, owner)
    if command.name == TOKEN:
        _flip(turn, seat)
    elif command.name == DESCRIBE:
        text = _("Write your moves for whoever keeps the board.")
        field = Text("moves", _("Your moves"), hint=_("such as: both small ships to Planet 4"), long=True)
        describe(turn, seat, turn.ask(text, field, seat=seat.id, topic="report"))
    elif command.name == FIGHT:
        fight.announce(turn)
    else:
        turn.note(_("{seat} has moved its ships.", seat=seat.label))
    return command.name in (NEXT, FIGHT)


def describe(turn: Turn, seat: Seat, moves: str) -> None:
    if not moves:
        raise Illegal(_("Write where your ships go."))
    turn.do(_("Move {seat}'s ships as its player asks: {moves}", seat=seat.label, moves=moves))


def _flip(turn: Turn, seat: Seat) -> None:
    """Ask only for what the bot books. A human keeps their own resources and techs."""
    state = turn.state
    sites, cards = building.sites(turn, seat), [card for card in CARDS if card in seat.discard and card != "refresh"]
    options = {f"light:{count}": names.amount(count, "light") for count in range(1, MOST_LIGHT + 1)}
    for size in (size for size in SIZES if state.supply(seat, size) > 0):
        options[f"ship:{size}"] = _("A free {size} ship", size=names.size(size))
    options |= {"extractor": _("A free extractor")} if sites else {}
    options |= {f"card:{card}": _("{card} back into my hand", card=names.card(card)) for card in cards}
    options |= {"tech": _("I built a ship tech"), "other": _("Something else")}
    given = turn.choose("token", _("What did the token give you?"), options, seat=seat.id, topic="report")
    kind, _colon, what = given.partition(":")
    if kind == "light":
        turn.gain_light(seat, int(what), "tokens")
        one = n_("{seat} gains {count} light from a token.", "{seat} gains {count} light from a token.", int(what))
        turn.note(one.filled(seat=seat.label))
    elif kind == "ship":
        seat.ships.append(Ship(next(size for size in SIZES if size == what), seat.home))
        turn.note(_("{seat} gets {ships} from a token.", seat=seat.label, ships=names.ships(1, what)))
    elif kind == "extractor":
        site = turn.choose("site", _("Where did you put the extractor?"), sites, seat=seat.id, topic="report")
        building.place_extractor(turn, seat, site)
    elif kind == "card":
        card = next(card for card in cards if card == what)
        seat.discard.remove(card)
        turn.shuffle_in(seat, [card])
        turn.note(_("{seat} takes {card} back, with a token.", seat=seat.label, card=names.card(card)))
    elif kind == "tech":
        forms.report_techs(turn, seat)
    else:
        turn.note(_("{seat} flips a token that changes nothing in my books.", seat=seat.label))
