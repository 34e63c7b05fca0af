"""This module decides who has won."""

from engine import api
from engine.api import _, n_
from engine.sheets import limits
from engine.sheets.model.sheet import PLAYER
from engine.sheets.model.written import Score
from engine.sheets.play import asking
from engine.sheets.play.desk import Desk
from engine.sheets.values import number


def settle(desk: Desk) -> None:
    """A step may have named the winner. With no [score], the player says who it is."""
    state, score = desk.state, desk.written.score
    if score and not state.winners:
        told: dict[str, api.Words] = {}
        asking.afresh(lambda: _score(desk, score, told))
    elif not state.winners:
        desk.place = ("score",)
        seats = {PLAYER: _("I did")} | {one.id: desk.name_of(one) for one in state.automas} | {"nobody": _("Nobody")}
        won = asking.afresh(lambda: asking.choose(desk, _("Who won?"), seats, id="Who won?"))
        state.winners = [] if won == "nobody" else [won]
    names = [desk.name_of(one) for one in state.automas if one.id in state.winners]
    if PLAYER in state.winners:
        desk.voice.note(_("You share the win with {names}.", names=api.all_of(names)) if names else _("You win."))
    else:
        won_by = n_("{names} wins.", "{names} share the win.", len(names), names=api.all_of(names))
        desk.voice.note(won_by if names else _("Nobody wins."))


def _counted(desk: Desk, name: api.Words, items: dict[str, str]) -> tuple[int, api.Words]:
    """Return a score, and the lines that tell it. A score that is one formula has no label."""
    amounts = {label: desk.number(source) for label, source in items.items()}
    total, words = number(sum(amounts.values())), desk.sheet.languages.words
    parts = [_("• {item}: {count}", item=words(label), count=count) for label, count in amounts.items() if label]
    if unit := desk.written.score and desk.written.score.unit:
        return total, api.on_lines(_("{name}: {count} {unit}.", name=name, count=total, unit=words(unit)), *parts)
    return total, api.on_lines(n_("{name}: {count} point.", "{name}: {count} points.", total, name=name), *parts)


def _automas_scores(desk: Desk, score: Score, told: dict[str, api.Words]) -> dict[str, int]:
    """A correction may follow any line, so the scores are worked out until all that has been told is right."""
    scores: dict[str, int] = {}
    corrections = None
    while corrections != desk.turn.corrections:
        corrections, desk.place = desk.turn.corrections, ("score", "automa")
        for automa in desk.state.automas:
            with desk.as_automa(automa):
                scores[automa.id], said = _counted(desk, desk.name_of(automa), score.automa)
            if told.get(automa.id) != said:
                desk.voice.note(api.on_lines(_("After the correction:") if automa.id in told else "", said))
                told[automa.id] = said
    return scores


def _score(desk: Desk, score: Score, told: dict[str, api.Words]) -> None:
    scores = _automas_scores(desk, score, told)
    desk.place, items = ("score", "player"), score.player
    if not items:
        asked = asking.number(desk, _("What is your score?"), -limits.SCORE, limits.SCORE, id="What is your score?")
        items = {"": str(asked)}
    scores[PLAYER], said = _counted(desk, _("You"), items)
    desk.voice.note(said)
    best = (max if score.wins == "highest" else min)(scores.values())
    level = [seat for seat in scores if scores[seat] == best]
    favoured = [seat for seat in level if score.ties == "shared" or (seat == PLAYER) == (score.ties == PLAYER)]
    desk.state.scores, desk.state.winners = scores, favoured or level
