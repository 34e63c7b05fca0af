"""A lobby is one message, which is edited as people join and leave."""

from bot.service.starting.listings import title_of
from bot.store.games import GameRow
from bot.views.faces import face_of
from bot.views.markdown import mention
from bot.views.message import Card, Message, button
from engine.core.languages import speaking
from engine.core.packs import PRACTICE
from engine.core.phrases import Phrase, Words, _, in_turn
from engine.games import GAMES


def pack_name(pack: str) -> Phrase:
    return _("practice pack (made-up values)") if pack == PRACTICE else _("{name} pack", name=pack)


def _option(name: str, value: object) -> Phrase:
    said = (_("yes") if value else _("no")) if isinstance(value, bool) else Phrase(str(value))
    return _("{name}: {value}", name=title_of(name), value=said)


def lobby_message(row: GameRow) -> Message:
    if not row.open:
        return Message(_("Everyone has left, so the lobby is closed. /game new starts another game."))
    game, title = GAMES[row.game], GAMES.title(row.game, row.pack)
    with speaking(row.language):
        players = in_turn(mention(player.user_id) for player in row.seated)
        lines: list[Words] = [
            _("Press Join to play. The host, {host}, presses Start when everyone is in.", host=mention(row.host_id)),
            _("Players: {players}", players=players or _("nobody yet")),
        ]
        lines += [_("Table keeper: {player}", player=mention(row.keeper_id))] * bool(row.keeper_id)
        lines += [_option(name, value) for name, value in row.options.items()]
        lines += [advice] if row.pack != PRACTICE and (advice := face_of(game).box_advice) else []
        buttons = [
            button(_("Join"), "join", row.id, primary=True),
            button(_("Leave"), "leave", row.id),
            button(_("Start"), "start", row.id),
        ]
        header = f"{title} · {pack_name(row.pack)}" if game.start.listed else title
    card = Card(_("{game}: lobby", game=title), lines, header=header)
    return Message(cards=[card], rows=[buttons], language=row.language)
