"""This package holds the `fix_*` commands, with which a player corrects any fact. Each is checked, and says what it
changed.
"""

from collections.abc import Callable

from engine.core.errors import Illegal, Malformed
from engine.core.phrases import Words, _, sentences
from engine.core.state import Command
from engine.core.words import quote
from engine.last_light.players.corrections import books, cards, new_map, on_board, settings
from engine.last_light.players.corrections.correction import Correction
from engine.last_light.rules.legality import problems
from engine.last_light.rules.turn import Turn

SET_UP = ("set_up", "faction", "deal", "achievement")
FIXES: dict[str, Callable[[Correction], Words]] = {
    "fix_move": on_board.move,
    "fix_ships": on_board.ships,
    "fix_damage": on_board.damage,
    "fix_extractor": on_board.extractor,
    "fix_colony": on_board.colony,
    "fix_planet": on_board.planet,
    "fix_token": on_board.token,
    "fix_rotation": on_board.rotation,
    "fix_map": new_map.take_up,
    "fix_first": books.first,
    "fix_light": books.light,
    "fix_resources": books.resources,
    "fix_graveyard": books.graveyard,
    "fix_achievement": books.achievement,
    "fix_discard": cards.discard,
    "fix_tech": cards.tech,
    "fix_exhausted": cards.exhausted,
    "fix_faction": cards.faction,
    "fix_card": cards.reading,
    "fix_settings": settings.settings,
}


def correct(turn: Turn, command: Command) -> None:
    if command.name not in FIXES:
        raise Malformed(_("{typed} is no correction.", typed=quote(command.name)))
    if command.name not in ("fix_settings", "fix_card") and any(task.kind in SET_UP for task in turn.state.agenda):
        raise Illegal(_("Finish the set-up first. Undo takes back an answer."))
    known = problems(turn.state)
    correction = Correction(turn, command)
    said = FIXES[command.name](correction)
    if new := [message for *where, message in problems(turn.state) if (*where, message) not in known]:
        raise Illegal(sentences(*dict.fromkeys(new)))
    turn.begin(correction.private_to, _("Correction"), secret=bool(correction.private_to))
    turn.note(said, secret=bool(correction.private_to))
