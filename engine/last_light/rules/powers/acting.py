"""Cards act at their events (CARD-1), if their owners use them (CARD-2), and within their limits (CARD-5)."""

from collections.abc import Iterable

from engine.core.phrases import Words, _, n_, sentences
from engine.last_light.cards import using
from engine.last_light.cards.kinds import effects, events
from engine.last_light.cards.power import Effects
from engine.last_light.model import names
from engine.last_light.model.state import Seat
from engine.last_light.rules import gift
from engine.last_light.rules.combat import assign, damage, dice
from engine.last_light.rules.facts import of_size
from engine.last_light.rules.happening import Happening, Salvo
from engine.last_light.rules.kit import HeldPower
from engine.last_light.rules.player import DECLINE, AskHuman
from engine.last_light.rules.powers import at_table
from engine.last_light.rules.powers.scene import PowerScene
from engine.last_light.rules.turn import Turn

MAX_USES = 30
"""A power acts no more often than this in one step, since mistyped cards could set each other off for ever."""
MAX_EFFECTS = 60
"""No card of a seat begins to act after so many effects in one step. Each may be a question, which runs it again."""
_ATTACKS, _ATTACKED, _SYMBOL = events.Attacks(), events.Attacked(), events.Symbol()
_BOOKED_FOR_HUMANS = (
    *(events.Attacked(), events.Loses(unit="any"), events.RivalAction()),
    *(events.Rotation(), events.RoundStart(), events.RoundEnd()),
    *(events.Action(card="mine"), events.Action(card="refresh")),
)
"""A human with a box enters nothing at these events, so the bot books what their known cards do."""


# Limits


def is_available(turn: Turn, seat: Seat, held: HeldPower, sector: str = "") -> bool:
    if held.exhausts and held.name in seat.exhausted:
        return False
    if (limit := held.power.limit) is None:
        return True
    if limit.period == "battle":
        return turn.uses[seat.id, held.key, sector] < limit.number
    return seat.uses.get(f"{limit.period}:{held.key}", 0) < limit.number


def _count_use(turn: Turn, seat: Seat, held: HeldPower, sector: str) -> None:
    turn.uses[seat.id, held.key, sector] += 1
    turn.uses[seat.id, held.key] += 1
    limit, is_spent = held.power.limit, held.exhausts
    if held.kind == "token":
        return
    turn.uses["effects", seat.id] += held.length
    if limit and limit.period != "battle":
        key = f"{limit.period}:{held.key}"
        seat.uses[key] = seat.uses.get(key, 0) + 1
        is_spent &= limit.period != "refresh" or seat.uses[key] >= limit.number
    if is_spent and held.name not in seat.exhausted:
        seat.exhausted.append(held.name)
        if turn.explain:
            text = _("{seat} exhausts {card}, which is spent until its Refresh.", seat=seat.label, card=held.name)
            turn.detail(seat, text, "" if seat.human else "DECK-6")


def _has_done_too_much(turn: Turn, seat: Seat, held: HeldPower) -> bool:
    if turn.uses["effects", seat.id] < MAX_EFFECTS:
        return False
    if turn.unique(key := f"too much:{seat.id}") == key:
        text = _(
            "The cards of {seat} have had {most} effects at once, so I stop at {card}. Check them with /pack show."
        )
        turn.note(text.filled(seat=seat.label, most=MAX_EFFECTS, card=held.name), "CARD-5", ruling=True)
    return True


def _has_run_away(turn: Turn, seat: Seat, held: HeldPower) -> bool:
    if held.kind == "token":
        return False
    if turn.uses[seat.id, held.key] < MAX_USES:
        return _has_done_too_much(turn, seat, held)
    if turn.unique(f"runaway:{seat.id}:{held.name}").endswith(f":{held.name}"):
        text = _("{card} has acted {times} times in a row, so I stop it here. Check its text with /pack show.")
        turn.note(text.filled(card=held.name, times=MAX_USES), "CARD-5", ruling=True)
    return True


# Using one power


def useful_options(scene: PowerScene) -> list[Effects]:
    """Return the options that would do something. A human's hand is secret, so any tech in it is taken to serve."""
    return [
        option
        for option in scene.held.power.options
        if any(one.worth(scene).total or (isinstance(one, effects.BuildTech) and scene.seat.hand) for one in option)
    ]


def _humans_choice(scene: PowerScene, ask: AskHuman, *, wanted: bool) -> Effects | None:
    power = scene.held.power
    if not power.options or not power.holds(scene) or using.price_of(power, scene) is None:
        return None
    options = useful_options(scene)
    if power.prices:
        options = [option for option in options if any(effect.worth(scene).total for effect in option)]
    if not options:
        return None if power.may_be_declined or power.limit else power.options[0]
    costs_nothing = not (power.prices or power.exhausts or power.limit)
    only_helps = costs_nothing and all(one.worth(scene).total >= 0 for option in options for one in option)
    labels: dict[str, Words] = {str(number): power.button(option) for number, option in enumerate(options)}
    if power.may_be_declined and not wanted and not only_helps:
        labels[DECLINE] = _("Do not use it")
    text = sentences(_("What do you do?"), power.words(scene.held.kind))
    chosen = scene.ask(ask, f"use:{scene.held.name}", text, labels)
    return None if chosen == DECLINE else options[int(chosen)]


def _grounds(scene: PowerScene, option: Effects) -> Words:
    """Say why the card acts, for Why?."""
    power, said = scene.held.power, scene.held.power.words(scene.held.kind)
    if scene.seat.human or not power.prices or (price := using.price_of(power, scene)) is None:
        return _("This is what it does: {reading}", reading=said)
    weighed = _(
        "{seat} pays, since it gives up the worth of {price} grey and gets the worth of {gain} grey.",
        seat=scene.seat.label,
        price=price.total,
        gain=using.worth_of(option, scene).total,
    )
    return sentences(_("This is what it does: {reading}", reading=said), weighed)


def _follow(scene: PowerScene, *, wanted: bool) -> bool:
    turn, power = scene.turn, scene.held.power
    option = turn.player(scene.seat).decide(
        lambda: using.automa_choice(power, scene), lambda ask: _humans_choice(scene, ask, wanted=wanted)
    )
    if option is None:
        return False
    if not turn.explain:
        using.carry_out(power, option, scene)
        return scene.acted
    rule = "EXP-5" if scene.held.kind == "token" else "CARD-2" if power.may_be_declined else "CARD-1"
    with turn.caused_by(scene.source, rule, _grounds(scene, option)):
        using.carry_out(power, option, scene)
    return scene.acted


def use(scene: PowerScene, *, wanted: bool = False) -> bool:
    """Offer a power to its owner, and return whether it acted. A human has already chosen one that is `wanted`."""
    turn, seat, held = scene.turn, scene.seat, scene.held
    if not is_available(turn, seat, held, scene.sector) or _has_run_away(turn, seat, held):
        return False
    if turn.state.gift_presumed and held.reads_books and not held.power.at_table:
        gift.confirm(turn)
    joins_an_attack = scene.salvo is not None
    is_followed = not held.power.at_table and (turn.state.keeps_books(seat) or not held.reads_books)
    if not (_follow(scene, wanted=wanted) if is_followed else at_table.carry_out(scene)):
        return False
    _count_use(turn, seat, held, scene.sector)
    if scene.salvo:
        if scene.salvo.sweeps:
            with turn.caused_by(scene.source, "CARD-5"):
                _sweep(turn, scene.salvo)
        if not joins_an_attack:
            land(turn, scene.salvo)
    return True


# Events


def _is_booked(turn: Turn, held: HeldPower, happening: Happening) -> bool:
    """A human with a box plays their own cards, but for those that act while the bot has the turn."""
    if turn.state.keeps_books(happening.seat):
        return True
    is_plain = not (held.reads_books or held.power.at_table)
    return is_plain and any(event.covers(happening.event) for event in _BOOKED_FOR_HUMANS)


def _waiting(turn: Turn, happening: Happening) -> list[HeldPower]:
    event, found = happening.event, []
    for held in happening.token or turn.kit(happening.seat).at.get(type(event), ()):
        if type(event) is events.EntersPlay:
            is_meant = bool(happening.token) or held.name == happening.card
        else:
            is_meant = held.name != happening.card and held.power.acts_at(event)
        if is_meant and held.serves(happening.size) and _is_booked(turn, held, happening):
            found.append(held)
    return found


def settle(turn: Turn) -> None:
    """Let the cards act on all that has happened, and on all that this leads to."""
    while turn.happenings:
        happening = turn.happenings.pop(0)
        for held in _waiting(turn, happening):
            use(PowerScene(turn, held, happening))


# Battles


def _defenders(turn: Turn, seat: Seat, sector: str) -> list[Seat]:
    """Return the opponents that a seat fires on: those with ships there, or else the extractor's owner."""
    present = turn.state.enemies_at(seat, sector)
    if not present and (owner := damage.rival_extractor(turn, seat, sector)):
        return [owner]
    return [enemy for enemy in present if enemy is not turn.state.lumos] if turn.state.lumos else present


def _is_there(held: HeldPower, seat: Seat, sector: str) -> bool:
    return held.size is None or any(ship.size == held.size for ship in seat.ships_at(sector))


def open_battle(turn: Turn, seat: Seat, sector: str) -> None:
    """Let the cards act that wait for their owner to be attacked."""
    for defender in _defenders(turn, seat, sector):
        happening = Happening(defender, _ATTACKED, sector, rivals=[seat])
        for held in _waiting(turn, happening):
            if _is_there(held, defender, sector):
                use(PowerScene(turn, held, happening))
    settle(turn)


def raise_defences(turn: Turn, seat: Seat, sector: str, hits: int, defenders: Iterable[Seat] | None = None) -> None:
    """Offer each defence to its owner, until enough hits would be ignored. One acts once a battle, unless it says."""
    for defender in _defenders(turn, seat, sector) if defenders is None else defenders:
        for held in turn.kit(defender).defences:
            is_used = turn.uses[defender.id, held.key, sector] and not held.power.limit
            is_asked = held.power.at_table and turn.uses["asked", defender.id, held.key, sector]
            if is_used or is_asked or not _is_there(held, defender, sector):
                continue
            scene = PowerScene(turn, held, Happening(defender, _ATTACKED, sector, rivals=[seat]))
            scene.coming = max(0, hits - shields(turn, defender, sector))
            turn.uses["asked", defender.id, held.key, sector] += 1
            if scene.coming or held.power.at_table:
                use(scene)


def shields(turn: Turn, defender: Seat, sector: str) -> int:
    """Return how many more hits a seat will ignore in this battle."""
    return sum(turn.shields.get((defender.id, sector), {}).values())


def _defend(turn: Turn, seat: Seat, sector: str, hits: int, defenders: list[Seat]) -> int:
    """Return the hits that are left once those that are ignored have been taken off."""
    raise_defences(turn, seat, sector, hits, defenders)
    for defender in defenders:
        left = turn.shields.get((defender.id, sector), {})
        for card in left:
            if ignored := min(hits, left[card]):
                left[card], hits = left[card] - ignored, hits - ignored
                text = n_("{seat} ignores {count} hit.", "{seat} ignores {count} hits.", ignored, seat=defender.label)
                with turn.caused_by(card, "CARD-5", _("Hits that are ignored are taken off before any is assigned.")):
                    turn.tell(defender, text, on_board=False)
    return hits


def _sweep(turn: Turn, salvo: Salvo) -> None:
    """Deal the hits that a card gives to every enemy ship of a size."""
    while salvo.sweeps:
        size, number = salvo.sweeps.pop(0)
        for owner in turn.state.enemies(salvo.seat):
            for ship in of_size(owner.ships_at(salvo.sector), size):
                hits = _defend(turn, salvo.seat, salvo.sector, number, [owner])
                if hits and ship in owner.ships:
                    target = damage.Target(owner, ship, damage.left(turn, owner, ship))
                    damage.hit_ship(turn, salvo.seat, target, hits, salvo=salvo)


def _in_attack(turn: Turn, salvo: Salvo, event: events.CardEvent) -> Happening:
    return Happening(salvo.owner, event, salvo.sector, salvo.size, _defenders(turn, salvo.seat, salvo.sector))


def _roll_on(turn: Turn, salvo: Salvo, symbol: Happening) -> None:
    """Let each symbol act, and roll the dice that cards add, until nothing is left of either."""
    abilities = _waiting(turn, symbol) if salvo.size else []
    while salvo.symbols or salvo.dice:
        if not salvo.symbols:
            dice.roll_more(turn, salvo)
            continue
        salvo.symbols -= 1
        for held in abilities:
            use(PowerScene(turn, held, symbol, salvo))


def land(turn: Turn, salvo: Salvo) -> None:
    """Let the attacker's cards add to a roll and the defenders' take from it, and then assign its hits."""
    seat, sector, waiting = salvo.seat, salvo.sector, turn.kit(salvo.owner).at
    if salvo.symbols or salvo.dice or events.Attacks in waiting:
        symbol = _in_attack(turn, salvo, _SYMBOL)
        for held in waiting.get(events.Attacks, ()) if salvo.size and turn.state.keeps_books(salvo.owner) else ():
            if held.serves(salvo.size) and not turn.uses["attack", held.key, sector]:
                acted = use(PowerScene(turn, held, _in_attack(turn, salvo, _ATTACKS), salvo))
                turn.uses["attack", held.key, sector] += acted or not held.has(effects.Reroll)
        _roll_on(turn, salvo, symbol)
    if salvo.hits:
        salvo.hits = _defend(turn, seat, sector, salvo.hits, _defenders(turn, seat, sector))
    if salvo.hits:
        assign.assign(turn, salvo)


def before_table_attack(turn: Turn, seat: Seat, sector: str) -> None:
    """A human at the table assigns their own hits, so they are told what the automas' cards take off."""
    open_battle(turn, seat, sector)
    automas = [defender for defender in _defenders(turn, seat, sector) if not defender.human]
    raise_defences(turn, seat, sector, 1, automas)
    for defender in automas:
        for card, number in turn.shields.get((defender.id, sector), {}).items():
            text = n_(
                "{card}: {seat} ignores the first hit at {place}. Take it off before you assign your hits.",
                "{card}: {seat} ignores the first {count} hits at {place}. Take them off before you assign your hits.",
                number,
            )
            turn.do(text.filled(card=card, seat=defender.label, place=names.sector(sector)), "CARD-5")
    settle(turn)
