"""This module draws the bot's card beside the row of its board that the card selects, and the minerals' icons."""

from bot.views.canvas import BACKGROUND, INK, MUTED, PANEL, Canvas, rgb, shrunk
from bot.views.card_art import Art, PlayedCard
from bot.views.icons import Icons
from engine.core.phrases import _, n_, p_
from engine.drillers.board import COLUMN_NUMBERS
from engine.drillers.reveal import CardAndCell
from engine.drillers.wording import AMOUNTS, MINERAL_NAMES

_EMOJI = {"silver": "⚪", "gold": "🟨", "sapphire": "🔷", "emerald": "🟢", "ruby": "♦️"}
ICONS = Icons({words[mineral]: emoji for words in (AMOUNTS, MINERAL_NAMES) for mineral, emoji in _EMOJI.items()})
WIDTH, HEIGHT = 720, 200
LEFT, RIGHT = 216, WIDTH - 14
CHOSEN = 220
"""This is the width of the selected cell. The others share what is left."""


def _card(canvas: Canvas, fuel: int, played: PlayedCard) -> None:
    canvas.box((14, 12, 150, HEIGHT - 12), PANEL, rgb(played.colour), 6, 16)
    canvas.text((82, 78), str(fuel), 104, bold=True)
    unit = p_("under a card's cost", "fuel")
    canvas.text((82, 150), unit, shrunk(unit, 38, 116, bold=False))
    canvas.polygon([(168, 92), (200, 118), (168, 144)], INK)


def _row(canvas: Canvas, shown: CardAndCell, played: PlayedCard) -> None:
    other, x = min(90, (RIGHT - LEFT - CHOSEN) / max(1, shown.columns - 1)), float(LEFT)
    for column in range(1, shown.columns + 1):
        width = CHOSEN if column == shown.column else other
        middle = x + width / 2 - 3
        if column == shown.column:
            canvas.text((middle, 28), _("column {number}", number=column), 32, bold=True)
            canvas.box((x, 52, x + width - 6, HEIGHT - 12), rgb(played.colour), radius=12)
            drills = n_("{count} drill", "{count} drills", shown.drills)
            then = p_("the bot's mech", "then moves") if shown.moves else p_("the bot's mech", "no move")
            for y, words, size in ((98, drills, 54), (152, then, 36)):
                canvas.text((middle, y), words, shrunk(words, size, CHOSEN - 20), BACKGROUND, bold=True)
        else:
            canvas.text((middle, 28), str(column), 30, MUTED)
            canvas.box((x, 52, x + width - 6, HEIGHT - 12), PANEL, radius=8)
        x += width


def draw(played: PlayedCard) -> Art | None:
    if len(played.card.numbers) != len(CardAndCell._fields):
        return None
    shown = CardAndCell(*played.card.numbers)
    if shown.columns not in COLUMN_NUMBERS:
        return None
    canvas = Canvas(WIDTH, HEIGHT)
    _card(canvas, shown.fuel, played)
    _row(canvas, shown, played)
    return Art(canvas.png(), wide=True)
