"""Who has won."""

from engine import api
from engine.sheets import asking, limits
from engine.sheets.desk import Desk
from engine.sheets.model import Score
from engine.sheets.sheet import PLAYER


def settle(desk: Desk) -> None:
    """A step may have named the winner. With no [score], the player says who it is."""
    state, score = desk.state, desk.written.score
    if score and not state.winners:
        _score(desk, score)
    elif not state.winners:
        desk.place = ("score",)
        seats = {PLAYER: "I did"} | {automa.id: automa.name for automa in state.automas} | {"": "Nobody"}
        won = asking.choose(desk, "Who won?", tuple(api.Option(id or "nobody", name) for id, name in seats.items()))
        state.winners = [won] if won in seats else []
    names = ["you" if seat == PLAYER else state.name_of(seat) for seat in state.winners]
    verdict = f"{api.listed(names) or 'nobody'} {'win' if len(names) > 1 or names == ['you'] else 'wins'}."
    desk.tell("note", verdict[0].upper() + verdict[1:])


def _score(desk: Desk, score: Score) -> None:
    state, scores = desk.state, {}
    desk.place = ("score", "automa")
    for automa in state.automas:
        with desk.as_automa(automa):
            scores[automa.id] = desk.number(score.automa)
        desk.tell("note", f"{automa.name}: {scores[automa.id]} {score.unit}.")
    desk.place = ("score", "player")
    if score.player:
        scores[PLAYER] = desk.number(score.player)
    else:
        scores[PLAYER] = asking.number(desk, "What is your score?", -limits.SCORE, limits.SCORE)
    desk.tell("note", f"You: {scores[PLAYER]} {score.unit}.")
    best = (max if score.wins == "highest" else min)(scores.values())
    level = [seat for seat in scores if scores[seat] == best]
    favoured = [seat for seat in level if score.ties == "shared" or (seat == PLAYER) == (score.ties == PLAYER)]
    state.scores, state.winners = scores, favoured or level
