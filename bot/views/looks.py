"""Explanations, the log, the lobby and the rules, as messages."""

from collections.abc import Sequence

from bot.service.library.look_up import RuleBook
from bot.service.play.looks import LogPage
from bot.store.games import GameRow
from bot.views.faces import face_of
from bot.views.markdown import Markdown, escape, mention
from bot.views.message import Card, Message, button, clip
from engine.core.events import blocks
from engine.core.prompts import Rule
from engine.games import GAMES


def log_message(page: LogPage) -> Message:
    lines = []
    for entry, events in page.entries:
        heads = "; ".join(str(block.head.text) for block in blocks(events) if block.head)
        told = escape(clip(entry.detail.text, 150)) + (Markdown(f" → {escape(clip(heads, 300))}") if heads else "")
        told = Markdown(f"~~{told}~~ (undone)") if entry.undone else told
        told = told if entry.kind == "deadline" else Markdown(f"{mention(entry.user_id)} {told}")
        lines.append(Markdown(f"`#{entry.revision}` <t:{int(entry.at)}:R> {told}"))
    lines.append(Markdown("-# /game why explains a turn by its number; /game log takes a page for earlier ones."))
    return Message(cards=[Card(f"Log, page {page.number} of {page.count}", lines)])


def lobby_message(row: GameRow) -> Message:
    if not row.open:
        return Message("Everyone has left, so the lobby is closed. /game new starts another game.")
    game = GAMES[row.game]
    pack = "practice pack (made-up values)" if row.pack == "practice" else f"{row.pack} pack"
    lines = [Markdown(f"Players: {', '.join(mention(player.user_id) for player in row.seated) or 'nobody yet'}")]
    lines += [Markdown(f"Table keeper: {mention(row.keeper_id)}")] * bool(row.keeper_id)
    lines += [escape(f"{name.replace('_', ' ').capitalize()}: {value}") for name, value in row.options.items()]
    lines += [escape(advice)] if row.pack != "practice" and (advice := face_of(game).box_advice) else []
    lines.append(Markdown(f"The host, {mention(row.host_id)}, presses Start when everyone is in."))
    buttons = [
        button("Join", "join", row.id, primary=True),
        button("Leave", "leave", row.id),
        button("Start", "start", row.id),
    ]
    title = GAMES.title(row.game, row.pack)
    header = f"{title} · {pack}" if game.listed else title
    return Message(cards=[Card(Markdown(f"{escape(title)}: lobby"), lines, header=header)], rows=[buttons])


def rule_message(found: Sequence[tuple[str, Rule]]) -> Message:
    """Each rule comes with the title of its game."""
    cards = []
    for title, rule in found:
        lines = [escape(rule.text), *(Markdown(f"**Our ruling:** {escape(ruling)}") for ruling in rule.rulings)]
        cards.append(Card(escape(f"{rule.id} {rule.title}"), lines, header=title))
        cards[-1].revealed = ("", rule.picture) if rule.picture else None
    return Message(cards=cards)


def rule_index(books: Sequence[RuleBook]) -> Message:
    cards = []
    for book in books:
        lines = [Markdown(f"`{rule.id}` {escape(rule.title)}") for rule in book.rules]
        cards.append(Card(escape(book.title), [*lines, Markdown(f"-# {escape(book.game.credit)}")]))
    return Message("Give /rules an id or a few words for a rule's text.", cards)
