"""This module sets up the seats, the board, factions and starting techs."""

from engine.core.errors import Malformed
from engine.core.phrases import _, all_of, n_, sentences
from engine.core.words import spelt
from engine.last_light.board import board
from engine.last_light.cards.values import FACTION_EFFECT
from engine.last_light.model import names, values
from engine.last_light.model.pieces import CENTRE, LUMOS
from engine.last_light.model.state import LastLight, Seat, Ship, Task
from engine.last_light.rules import (
    achievements,
    card_questions,
    card_words,
    laying_out,
    planets,
    powers,
    tech_questions,
    techs,
)
from engine.last_light.rules.turn import Turn

CHECKLIST = (
    _("Set up the board, planets, asteroids and tokens by the rule book, with a colony ship for every seat."),
    _("Give every seat 1 small ship at home, 1 extractor on a grey colony slot, and its starting resources."),
    _("Let each human take a faction and a tech. Then deal each automa a random faction and one tech, face up."),
    _("Leave the automas' action cards and achievements in the box: I shuffle and deal those."),
)


def _prepare_the_table(turn: Turn) -> None:
    for line in CHECKLIST:
        turn.do(line)
    board.set_up(turn, laying_out.ask_seats_and_board(turn))
    planets.check_colours(turn)


def _place_lumos(turn: Turn) -> None:
    turn.state.lumos = Seat(LUMOS, deck=[], ships=[Ship("small", CENTRE), Ship("small", CENTRE)])
    if turn.state.has_table:
        turn.do(_("Put 2 small ships of a spare colour in the centre."))
    turn.note(_("The 2 neutral ships in the centre are the Lumos. They side with whoever has less light."))


def _tell_the_seats(turn: Turn) -> None:
    seats = turn.state.seats
    turn.why("SET-1", _("The seats are, clockwise: {seats}.", seats=all_of(seat.label for seat in seats)))
    if humans := [seat.label for seat in seats if seat.human]:
        turn.note(n_("You play {seats}.", "People play {seats}.", len(humans), seats=all_of(humans)))
    if turn.state.has_table:
        turn.note(_("Each numbered line is a step for you to do on the table. I keep the automas' resources."))
    if any(seat.difficulty == "expert" and not seat.human for seat in seats):
        turn.note(_("The expert is our own opponent, not the designer's automa. It gets no free light."), "OPT-EXPERT")


def lay_out(turn: Turn) -> None:
    state = turn.state
    turn.begin("", _("Set-up"))
    if state.has_table:
        _prepare_the_table(turn)
    else:
        turn.note(_("This is the practice game. Its map, cards and numbers are made up, and I move every piece."))
        board.set_up(turn, state.pack.get(board.MAPS, len(state.seats)))
    state.first = state.seats[0].id
    for seat in state.seats:
        seat.ships, seat.colony = [Ship("small", seat.home)], ["grey"]
    if len(state.seats) == 2:
        _place_lumos(turn)
    _tell_the_seats(turn)
    choosers = [seat for seat in state.seats if seat.human and not (state.has_table or state.quick)]
    dealing = [Task("deal"), Task("achievement")]
    if state.has_table and values.COLOURS.key() in state.pack.values and any(seat.human for seat in state.seats):
        dealing.reverse()  # No form can open from another form, but one can from the press for an achievement.
    state.agenda += [*(Task("faction", seat.id) for seat in choosers), *dealing, Task("pick")]


def free_factions(state: LastLight) -> list[str]:
    taken = {seat.faction for seat in state.seats}
    return [name for name in state.pack.names(FACTION_EFFECT) if name not in taken]


def _deal_from_the_pack(turn: Turn) -> None:
    state, pack = turn.state, turn.state.pack
    cards = [name for name in pack.names(values.TECH_KIND) for _copy in range(pack.get(values.TECH_COPIES, name) or 1)]
    state.tech_deck = state.random.shuffled("techs", cards)
    for seat in state.seats:
        if not seat.faction and (free := free_factions(state)):
            seat.faction = state.random.choice("factions", free)
        seat.hand = techs.draw(turn, seat, 1)


def _recognise_factions(turn: Turn, typed: list[str]) -> list[str]:
    known = turn.state.pack.names(FACTION_EFFECT)
    named = [spelt(name, known) or name for name in typed]
    _must_differ(named)
    return _must_differ(tech_questions.recognise(turn, named, faction=True))


def _must_differ(factions: list[str]) -> list[str]:
    for number, name in enumerate(factions):
        if twin := spelt(name, factions[:number]):
            raise Malformed(_("Each automa has its own faction, but you gave {faction} twice.", faction=twin))
    return factions


def _ask_what_was_dealt(turn: Turn) -> None:
    automas = [seat for seat in turn.state.seats if not seat.human]
    whose = all_of(seat.label for seat in automas)
    hint = _("Their names with commas, for {seats} in that order", seats=whose)
    fields = [
        tech_questions.names_field("factions", _("The automas' factions"), len(automas), hint),
        tech_questions.dealt_field("starting techs", _("The automas' starting techs"), len(automas)),
    ]
    if automas:
        text = _("Which cards were dealt to {seats}? Type them in that order.", seats=whose)
        printed = tech_questions.with_printed_values(turn.state, "starting techs")
        given = turn.form(
            text,
            fields,
            title=_("The automas' cards"),
            topic="cards",
            about={"seats": [seat.id for seat in automas]},
            then=printed,
        )
        factions, hands = (
            _recognise_factions(turn, given["factions"]),
            tech_questions.take_in(turn, given["starting techs"]),
        )
        for seat, faction, tech in zip(automas, factions, hands, strict=True):
            seat.faction, seat.hand = faction, [tech]
    slots = [
        values.START(),
        values.COLOURS(),
        *map(FACTION_EFFECT, dict.fromkeys(seat.faction for seat in automas)),
    ]
    colours_are_new = turn.state.pack.get(values.COLOURS) is None
    has_new_cards = any(turn.state.pack.get(FACTION_EFFECT, seat.faction) is None for seat in automas)
    wanted = {
        _("the starting resources"): turn.state.pack.get(values.START) is None,
        _("the planet colours on the achievement cards"): colours_are_new,
        _("the text on each new faction card"): has_new_cards,
    }
    things = all_of(thing for thing, is_missing in wanted.items() if is_missing)
    text = _("Look in your box, and tell me {things}. I will remember it, and ask for more as play needs it.")
    card_questions.learn(turn, text.filled(things=things), slots)
    if has_new_cards:
        turn.note(card_questions.IF_WRONG)
    if colours_are_new:
        planets.check_colours(turn)


def _deal_achievement(turn: Turn, seat: Seat) -> None:
    seat.achievement = turn.state.random.choice("achievements", turn.value(values.COLOURS))
    turn.acting = seat.id
    achievements.tell_the_owner(turn, seat)
    turn.acting = ""


def _tell_the_faction(turn: Turn, seat: Seat) -> None:
    power = card_words.of_faction(turn.state, seat.faction)
    faction = _("{seat} plays the faction {faction}. {power}", seat=seat.label, faction=seat.faction, power=power)
    hand = _("It has {techs} in its hand.", techs=all_of(seat.hand)) if seat.hand and not seat.human else ""
    turn.note(sentences(faction, hand), reveals=True)


def deal(turn: Turn) -> None:
    """Deal by SET-2, SET-5 and SET-6."""
    state = turn.state
    turn.begin("", _("Factions and techs"))
    (_ask_what_was_dealt if state.has_table else _deal_from_the_pack)(turn)
    start = turn.value(values.START)
    turn.note(
        _("Everyone starts with {resources}.", resources=names.pieces(start))
        if start
        else _("Everyone starts with no resources.")
    )
    for seat in state.seats:
        turn.gain(seat, turn.value(values.START), "")
        if not state.keeps_books(seat):
            state.counted[seat.id] = len(start)
        turn.shuffle_in(seat, [])
        if seat.faction and turn.explain:
            _tell_the_faction(turn, seat)
        if seat.human and state.quick:
            _deal_achievement(turn, seat)
    if not all(map(state.keeps_books, state.seats)):
        turn.note(_("If your own faction starts with more ships, tell me with /lastlight ships."))
    if not all(seat.human for seat in state.seats):
        turn.why("SET-2", _("The automas got random factions, after the humans."))
        turn.why("SET-5", _("An automa's techs in hand lie open, newest on top."))
        turn.why("SET-6", _("Each automa's six action cards are shuffled into a hidden deck."))
    for seat in state.seats:
        powers.enter_play(turn, seat, seat.faction)
