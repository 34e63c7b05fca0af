"""A pack as a message: what is sourced, what was entered, and what is missing."""

from bot.service.library.look_up import Found
from bot.views.markdown import Markdown, escape
from bot.views.message import Card, Message, clip
from engine.core.packs import Pack
from engine.core.values import Slot, show
from engine.core.words import fold
from engine.games import GAMES

MAX_LINES = 60
MAX_FOUND = 20


def _section(title: str, lines: list[str]) -> list[Card]:
    more = [f"… and {len(lines) - MAX_LINES} more. Narrow the list with the key option."] * (len(lines) > MAX_LINES)
    return [Card(f"{title} ({len(lines)})", lines[:MAX_LINES] + more)] if lines else []


def pack_message(pack: Pack, key: str = "") -> Message:
    game = GAMES[pack.game]
    groups: dict[str, list[str]] = {"Entered here": [], "Sourced": [], "Made up": []}
    for name, value in pack.values.items():
        if fold(key) in fold(name):
            source = pack.sources.get(name, "entered")
            group = {"entered": "Entered here", "made up": "Made up"}.get(source, "Sourced")
            trust = Markdown(f" *({source})*") if group == "Sourced" else ""
            said = slot.spec.say(value) if (slot := Slot.at(game.specs, name)) else show(value)
            groups[group].append(Markdown(f"**{escape(name)}** {escape(clip(said, 400 if key else 100))}{trust}"))
    missing: list[str] = [
        Markdown(f"**{escape(name)}** {escape(label)}") for name, label in game.missing(pack) if fold(key) in fold(name)
    ]
    cards = [card for title, lines in groups.items() for card in _section(title, lines)]
    cards += _section("Missing: asked for when first needed", missing)
    if not cards:
        return Message("No value has that in its key.")
    cards[0].header = f"{game.title} · {pack.name} pack"
    return Message("/pack set corrects a value.", cards)


def found_values(found: Found) -> list[Card]:
    """What a search found in a pack."""
    if found.pack is None:
        return []
    lines: list[str] = [
        Markdown(f"**{escape(slot.label)}** · {escape(clip(said, 300))}") for slot, said in found.values[:MAX_FOUND]
    ]
    lines += [f"… and {len(found.values) - MAX_FOUND} more. Add a word to narrow it."] * (len(found.values) > MAX_FOUND)
    pack = "practice pack (made-up values)" if found.pack.practice else f"{found.pack.name} pack"
    return [Card(lines=lines, header=f"{found.game.title} · {pack}")]
