"""The table carries out a power that the bot does not follow, and the bot books what changed (CARD-6)."""

from collections.abc import Mapping
from dataclasses import replace

from engine.core.errors import Refused
from engine.core.phrases import Words, _, on_lines, sentences
from engine.core.questions import Answers
from engine.last_light.cards import exact_form, using
from engine.last_light.cards.kinds import events
from engine.last_light.cards.kinds.prices import offered
from engine.last_light.cards.power import Power, Reading
from engine.last_light.model import names
from engine.last_light.rules import building, card_questions, card_words, gift
from engine.last_light.rules.happening import Happening
from engine.last_light.rules.powers import panel
from engine.last_light.rules.powers.panel import Booking, Books
from engine.last_light.rules.powers.scene import PowerScene

TOPIC = "at table"
NOTHING, WAIVE, BOOK = "nothing", "waive", "book"
"""The first of these is always the first option, and leaves the game as it is."""


def _waiver(scene: PowerScene) -> str:
    return f"round:waived:{scene.held.key}"


def is_waived(scene: PowerScene) -> bool:
    """Return whether the table has said that it will not use this power in this round."""
    return _waiver(scene) in scene.seat.uses


def _occasion(scene: PowerScene) -> Words:
    """Say what has just happened, and where."""
    happening, power = scene.happening, scene.held.power
    said = [
        next((event for event in power.events if event.covers(happening.event)), power.events[0]).words_on(
            scene.held.kind
        )
    ]
    if scene.sector in scene.state.sectors:
        said.append(_("The sector is {place}.", place=names.sector(scene.sector)))
    if scene.coming or scene.salvo:
        said.append(_("Hits so far: {hits}.", hits=scene.coming or (scene.salvo.hits if scene.salvo else 0)))
    return sentences(*said)


def _advice(scene: PowerScene) -> Words:
    """Say how CARD-2 and CARD-3 would decide."""
    if scene.seat.human:
        return ""
    return _(
        "An automa uses a free power whenever it does something, and pays a price only for something that is worth"
        " more: grey is worth 1, purple 2, orange 4 and light 5. Of several things it takes the one that is worth most."
        " It harms the opponent with the most light, and helps the one with the least."
    )


def _price(scene: PowerScene) -> Words:
    if not (prices := scene.held.power.prices):
        return ""
    return sentences(offered(prices), _("I take that price myself if the card is used."))


def _card(scene: PowerScene) -> Words:
    held = scene.held
    return card_words.quoted(held.reading) or held.power.words(held.kind)


def _whether(scene: PowerScene, id: str, about: Mapping[str, object]) -> str:
    seat, at_will = scene.seat, isinstance(scene.happening.event, events.Exhaust)
    lead = _("Decide whether {seat} uses {card} now.") if at_will else _("Carry out {card} for {seat} now.")
    if scene.held.kind == "token":
        lead = _("Carry out the token for {seat} now.")
    text = on_lines(
        sentences(lead.filled(seat=seat.label, card=scene.held.name), _("I cannot play it myself.")),
        _card(scene),
        sentences(_occasion(scene), _price(scene)),
        panel.holdings(scene, seat),
        _advice(scene),
    )
    options = {NOTHING: _("Not now"), WAIVE: _("Not this round")} if at_will else {NOTHING: _("Nothing changes")}
    options[BOOK] = _("Enter what changes")
    return scene.turn.choose(id, text, options, seat=seat.id if seat.human else None, topic=TOPIC, about=about)


def _is_open(scene: PowerScene) -> bool:
    """Return whether it is worth asking. A power that was put off comes up again only once something has changed."""
    power, seat = scene.held.power, scene.seat
    is_standing = power.changes and isinstance(scene.happening.event, events.EntersPlay)
    if is_waived(scene) or not (is_standing or power.holds(scene)):
        return False
    if scene.state.keeps_books(seat) and using.price_of(power, scene) is None:
        return False
    if not seat.human and using.takes_last_ship(power, scene):
        return False
    if not isinstance(scene.happening.event, events.Exhaust):
        return True
    fleet = [(ship.size, ship.sector, ship.damage) for ship in seat.ships]
    books = repr((seat.light, seat.resources, seat.hand, seat.discard, seat.planets, seat.exhausted, fleet))
    scene.turn.uses[seat.id, scene.held.key, books] += 1
    return scene.turn.uses[seat.id, scene.held.key, books] == 1


def carry_out(scene: PowerScene) -> bool:
    """Ask the table, book its answer, and return whether the power was used."""
    turn, seat, held = scene.turn, scene.seat, scene.held
    if held.power.prices:
        gift.confirm(turn)
    if not _is_open(scene):
        return False
    gift.confirm(turn)
    id = turn.unique(f"table:{seat.id}:{held.name}")
    about = {"seat": seat.id, "card": held.name, "power": held.number, "event": scene.happening.event.id}
    answer = _whether(scene, id, about)
    if answer == WAIVE:
        seat.uses[_waiver(scene)] = 1
    if answer != BOOK:
        return False
    lead = _("Enter what changes for {seat}. Leave empty whatever stays the same.", seat=seat.label)
    booking = panel.ask(scene, id, on_lines(lead, _card(scene), _price(scene), panel.holdings(scene, seat)), about)
    with turn.caused_by(scene.source, "CARD-6", _("The players carried this card out, and told me what changed.")):
        _book(scene, booking)
    if booking.every_time:
        _learn(scene, booking)
    elif booking.changes:
        seat.lent.append((held.name, exact_form.written(Reading(powers=(Power(changes=tuple(booking.changes)),)))))
    return True


def _book(scene: PowerScene, booking: Booking) -> None:
    for price in scene.held.power.prices:
        price.pay(scene)
    _change(scene, booking.own)
    for effect in booking.effects:
        effect.do(scene)
    for change in booking.changes:
        scene.tell(change.words(), on_board=False)
    for seat, books in booking.others:
        _change(PowerScene(scene.turn, scene.held, Happening(seat, scene.happening.event)), books)
    if booking.moves_a_ship:
        scene.move_by_hand(
            lambda key, text, options, **_more: scene.turn.choose(
                scene.turn.unique(key), text, options, topic=panel.TOPIC
            ),
            None,
        )


def _change(scene: PowerScene, books: Books) -> None:
    seat, turn = scene.seat, scene.turn
    for effect in books.lost():
        effect.do(scene)
    for _extractor in range(min(books.losses["extractor"], seat.extractors)):
        sites = {site: building.site_label(site) for site in building.occupied(seat)}
        text = _("Which extractor does {seat} lose?", seat=seat.label)
        site = turn.choose(turn.unique(f"lost extractor:{seat.id}"), text, sites, topic=panel.TOPIC)
        building.remove_extractor(turn, seat, site)
    for effect in books.gained():
        effect.do(scene)


def _learn(scene: PowerScene, booking: Booking) -> None:
    """Make the answer the card's reading. What its owner gives up to get something becomes a price."""
    held, own = scene.held, booking.own
    old, good = replace(held.power, at_table=False, options=(), changes=()), (*own.gained(), *booking.effects)
    done = (
        replace(old, prices=(*old.prices, *own.paid()), options=(good,))
        if good
        else replace(old, options=(tuple(own.lost()),))
    )
    learnt = [done] * bool(done.options[0])
    learnt += [Power(conditions=old.conditions, changes=tuple(booking.changes))] * bool(booking.changes)
    powers = held.reading.powers
    reading = replace(held.reading, powers=(*powers[: held.number], *learnt, *powers[held.number + 1 :]))
    try:
        exact_form.read(exact_form.written(reading))
    except Refused:
        scene.turn.note(_("That is more than I can keep for {card}, so I will ask again.", card=held.name))
        return

    def with_reading(given: Answers) -> Answers:
        return given | (
            card_questions.kept_answer(held.name, held.kind, reading) if panel.SAME in given.values() else {}
        )

    text = on_lines(_("Shall I play {card} like this from now on?", card=held.name), reading.words(held.kind))
    options = {panel.SAME: _("Yes, play it so"), panel.ASK_AGAIN: _("No, ask me again")}
    id = scene.turn.unique(f"same:{held.name}")
    if scene.turn.choose(id, text, options, topic=panel.TOPIC, then=with_reading) == panel.SAME:
        card_questions.keep(scene.turn, held.name, held.kind, reading)
        scene.turn.note(_("From now on I play {card} myself.", card=held.name), "CARD-6")
