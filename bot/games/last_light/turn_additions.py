"""A box game adds to a turn's message here: the map's steps at set-up, and then the picture of each move."""

from typing import cast

from bot.games.last_light.map_commands import awaited_seats, bench_of, state_of
from bot.games.last_light.map_screen import PICTURE, Use, screen
from bot.games.last_light.sketch_picture import draw_sketch
from bot.service.actor import Actor
from bot.service.heavy import off_the_loop
from bot.service.library import workbench
from bot.service.play.match import Match
from bot.store.database import Database
from bot.views.board import add_picture
from bot.views.easel import illustrate
from bot.views.message import Card, Message, button
from bot.views.turns import header
from engine.core.packs import BOX
from engine.core.phrases import _
from engine.last_light.board.board import MAPS
from engine.last_light.board.sketch import Sketch
from engine.last_light.game import GAME
from engine.last_light.model.state import LastLight
from engine.last_light.rules.laying_out import SEATS


async def _show_the_steps(db: Database, match: Match, message: Message, seats: int) -> None:
    """Whoever presses is checked then, so the screen is drawn as for somebody who may change the map."""
    row = match.row
    anybody = Actor(row.scope_id, row.channel_id, row.scope_id, 0, manages_server=True)
    bench = await bench_of(db, row.scope_id, await workbench.look(db, anybody, GAME, MAPS(seats)), seats, 0)
    steps = await off_the_loop(screen, bench, Use(waits=True), None, "", True)
    steps.cards[0].header = header(match)
    message.cards[-1:], message.rows, message.files = steps.cards, steps.rows, steps.files


async def _show_the_map(card: Card, message: Message, stored: object) -> None:
    alt = _("The board at set-up, with its planets, asteroids and homes.")
    await illustrate(message, card, PICTURE, alt, draw_sketch, Sketch.model_validate(stored), 0)


async def _offer_to_save(db: Database, match: Match, message: Message) -> None:
    """Show a board that lies otherwise than the saved one, until the first round begins."""
    key = MAPS.key(len(match.standing.seats))
    dealt, saved = match.scene.dump.pack.values.get(key), await workbench.box(db, match.row.scope_id, GAME)
    if match.row.pack == BOX and dealt != saved.values.get(key):
        text = _("This is your board for this game. Press “Save this board” if the next game should start from it too.")
        message.cards.insert(len(message.cards) - 1, card := Card(lines=[text]))
        message.rows.insert(len(message.rows) - 1, [button(_("Save this board"), "map_keep", match.row.id)])
        await _show_the_map(card, message, dealt)


def _ships_move(state: LastLight) -> bool:
    """Return whether ships have moved in this round, or a human is to say where theirs went."""
    reporting = (task.kind == "move" and state.seat(task.seat).human for task in state.agenda[:1])
    return bool(state.moves and state.moves_round == state.round) or any(reporting)


async def add_to_turn(db: Database, match: Match, message: Message) -> None:
    scene, pack = match.scene, match.scene.dump.pack
    if pack.practice or match.row.status == "ended":
        return
    seating = next((one.ask for one in scene.asking if one.ask.question.topic == SEATS), None)
    if seats := awaited_seats(match):
        await _show_the_steps(db, match, message, seats)
    elif seating and (stored := seating.question.about["map"]):
        await _show_the_map(message.cards[-1], message, stored)
    elif state_of(match).has_map and state_of(match).sectors:
        if _ships_move(cast(LastLight, scene.shown_state)):
            await add_picture(message, match, next((card for card in reversed(message.cards) if not card.image), None))
        elif not match.standing.round:
            await _offer_to_save(db, match, message)
