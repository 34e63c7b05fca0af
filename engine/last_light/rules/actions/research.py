"""Research pays light, draws techs and builds them. An automa judges it by RES-1."""

from engine.core.phrases import Words, _, all_of, n_
from engine.last_light.model.pieces import TECHS_PER_LIGHT
from engine.last_light.model.state import Seat
from engine.last_light.rules import powers, techs
from engine.last_light.rules.turn import Turn


def skip(turn: Turn, seat: Seat) -> Words | None:
    settings = turn.settings(seat)
    if len(set(seat.resources)) >= settings.research_colours or len(seat.techs) >= TECHS_PER_LIGHT:
        return None
    if settings.research_counts_powers and "light" in powers.extra_gains(turn, seat, "research"):
        return None
    if any(techs.buildable(turn, seat, name) for name in seat.hand):
        return None
    reason = n_(
        "it holds no resource, would gain no light, and can build no tech in its hand",
        "it holds fewer than {count} colours, would gain no light, and can build no tech in its hand",
        settings.research_colours,
    )
    return powers.unless_a_card_helps(turn, seat, "research", reason)


def begin(turn: Turn, seat: Seat) -> None:
    """The light comes first, and then the draw."""
    if light := len(seat.techs) // TECHS_PER_LIGHT:
        turn.gain_light(seat, light, "research")
        text = _(
            "{seat} gains {light} light for its {techs} techs.", seat=seat.label, light=light, techs=len(seat.techs)
        )
        because = _("Research pays 1 light for every {techs} techs built.", techs=TECHS_PER_LIGHT)
        turn.tell(seat, text, "BASE-RESEARCH", because=because)
    seat.drawn = techs.draw(turn, seat, turn.techs_drawn(seat))
    if seat.human or not seat.drawn:
        text = n_("{seat} draws {count} tech.", "{seat} draws {count} techs.", len(seat.drawn), seat=seat.label)
        turn.note(text, reveals=True)
    elif len(seat.drawn) <= turn.techs_kept(seat):
        text = _("{seat} draws {techs}, and discards nothing.", seat=seat.label, techs=all_of(seat.drawn))
        turn.note(text, "BASE-RESEARCH", reveals=not turn.state.has_table)
    elif turn.explain:
        text = _("{seat} draws {techs}.", seat=seat.label, techs=all_of(seat.drawn))
        turn.detail(seat, text, "BASE-RESEARCH", reveals=not turn.state.has_table)
    keep(turn, seat, None)


def keep(turn: Turn, seat: Seat, discarded: int | None) -> None:
    """Discard one of the techs drawn. Once few enough are left, they join the hand in the order drawn."""
    if discarded is not None:
        techs.discard(turn, seat.drawn.pop(discarded))
    if len(seat.drawn) <= turn.techs_kept(seat):
        seat.hand, seat.drawn = seat.hand + seat.drawn, []


def keep_in_secret(turn: Turn, seat: Seat, discarded: int) -> None:
    turn.note(_("{seat} discards one of the techs that it drew.", seat=seat.label))
    keep(turn, seat, discarded)


def finish(turn: Turn, seat: Seat) -> None:
    """The automa discards down to what it may keep, and then builds all that it can."""
    while seat.drawn:
        index, kept = techs.choose_discard(turn, seat, seat.drawn), list(seat.drawn)
        keep(turn, seat, index)
        if not turn.explain:
            continue
        text = _("{seat} discards {tech}.", seat=seat.label, tech=kept.pop(index))
        if kept and not seat.drawn and not set(kept) & set(seat.hidden):
            text = _("{seat} discards {tech}, and keeps {kept} face up in its hand.", **text.values, kept=all_of(kept))
        turn.tell(seat, text, "RES-2")
    build_all(turn, seat)


def build_all(turn: Turn, seat: Seat) -> None:
    while name := techs.choose_best(turn, seat):
        techs.meet_those_to_come(turn, seat, name)
        techs.build(turn, seat, name, techs.choose_place(turn, seat, name), "RES-3")
        powers.settle(turn)


def resolve(turn: Turn, seat: Seat) -> None:
    begin(turn, seat)
    finish(turn, seat)
