"""The `fix_*` commands, with which a player reports or corrects any fact. Each is checked, and says what it changed."""

from collections.abc import Callable

from engine.core.errors import Illegal, Malformed
from engine.core.state import Command
from engine.core.words import quote
from engine.last_light.players.corrections import books, cards, new_map, settings, table
from engine.last_light.players.corrections.entry import Entry
from engine.last_light.rules.legality import problems
from engine.last_light.rules.turn import Turn

SET_UP = ("set_up", "faction", "deal", "achievement")
FIXES: dict[str, Callable[[Entry], str]] = {
    "fix_move": table.move,
    "fix_ships": table.ships,
    "fix_damage": table.damage,
    "fix_extractor": table.extractor,
    "fix_colony": table.colony,
    "fix_planet": table.planet,
    "fix_token": table.token,
    "fix_rotation": table.rotation,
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
    "fix_settings": settings.settings,
}


def correct(turn: Turn, command: Command) -> None:
    if command.name not in FIXES:
        raise Malformed(f"{quote(command.name)} is no correction.")
    if command.name != "fix_settings" and any(task.kind in SET_UP for task in turn.state.agenda):
        raise Illegal("Finish the set-up first. Undo takes back an answer.")
    known = problems(turn.state)
    entry = Entry(turn, command)
    said = FIXES[command.name](entry)
    if new := [message for *where, message in problems(turn.state) if (*where, message) not in known]:
        raise Illegal(" ".join(dict.fromkeys(new)))
    turn.begin(entry.private_to, "Correction", secret=bool(entry.private_to))
    turn.note(said, secret=bool(entry.private_to))
