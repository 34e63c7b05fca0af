"""Some powers are used when their owner likes, before or after an action (DECK-6)."""

from engine.last_light.cards import using
from engine.last_light.cards.kinds import events
from engine.last_light.model.state import Seat
from engine.last_light.rules.happening import Happening
from engine.last_light.rules.kit import HeldPower
from engine.last_light.rules.powers import acting, at_table
from engine.last_light.rules.powers.scene import PowerScene
from engine.last_light.rules.turn import Turn

_EXHAUST = events.Exhaust()


def _available(turn: Turn, seat: Seat, card: str = "") -> list[HeldPower]:
    """Return the powers that are not spent, of one card or of all."""
    if not (turn.state.keeps_books(seat) and (powers := turn.kit(seat).exhaustible)):
        return []
    return [held for held in powers if card in ("", held.name) and acting.is_available(turn, seat, held)]


def _could_help(scene: PowerScene) -> bool:
    """This asks the table nothing, so without a map a power that can be paid for is taken to help."""
    power = scene.held.power
    if using.price_of(power, scene) is None or at_table.is_waived(scene):
        return False
    if not scene.state.has_map:
        return True
    if power.at_table or scene.seat.human:
        return power.holds(scene) and (power.at_table or bool(acting.useful_options(scene)))
    return using.automa_choice(power, scene) is not None


def ready(turn: Turn, seat: Seat) -> list[str]:
    """Return the cards that a seat could use now to some effect."""
    scenes = (PowerScene(turn, held, Happening(seat, _EXHAUST)) for held in _available(turn, seat))
    return list(dict.fromkeys(scene.held.name for scene in scenes if _could_help(scene)))


def exhaust(turn: Turn, seat: Seat, name: str) -> bool:
    """Use every such power of one card, and return whether it did anything. If not, it stays ready."""
    acted = is_spent = False
    for held in _available(turn, seat, name):
        if is_spent and name in seat.exhausted:
            seat.exhausted.remove(name)
        acted |= acting.use(PowerScene(turn, held, Happening(seat, _EXHAUST)), wanted=True)
        is_spent |= name in seat.exhausted
    if is_spent and name not in seat.exhausted:
        seat.exhausted.append(name)
    acting.settle(turn)
    return acted


def use_all(turn: Turn, seat: Seat) -> None:
    """Use each card that helps. One may give another its chance, so they are all tried again after each."""
    while available := _available(turn, seat):
        for name in dict.fromkeys([held.name for held in available]):
            if exhaust(turn, seat, name):
                break
        else:
            return
