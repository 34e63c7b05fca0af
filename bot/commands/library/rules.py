"""This module defines /rules."""

from typing import Any

import discord
from discord import app_commands

from bot.commands.replies.guard import guarded
from bot.commands.replies.options import GAME_CHOICES, Short
from bot.commands.replies.reply import Reply, actor_of, suggestions
from bot.service.heavy import off_the_loop
from bot.service.library import look_up
from bot.views.message import Card, Message
from bot.views.own_pictures import add_pictures
from bot.views.packs import found_values
from bot.views.rules import rule_index, rule_message
from bot.views.variants import variant_card
from engine.core.errors import Malformed
from engine.core.phrases import _, all_of, sentences
from engine.core.words import quote, suggest

MAX_RULES = 6
"""This many rules are shown in full. Further finds are listed by their ids."""


def _card_names(book: look_up.RuleBook) -> list[str]:
    """Return the names that a pack gives to things of its own, such as techs."""
    specs = [spec for spec in book.game.specs if "*" in spec.parts and not any(spec.names[:1])]
    return [name for pack in book.packs for spec in specs for name in pack.names(spec) if not name.isdigit()]


def _differences(book: look_up.RuleBook, rules: list[str] | None = None) -> list[Card]:
    """Say how the channel's game departs from the rules that are shown."""
    card = variant_card(book.game, book.variant, rules) if book.variant and book.variant.settings else Card()
    return [card] * bool(card.lines)


@app_commands.command(description="Search the automa's rules, our rulings and the pack's cards")
@guarded
@app_commands.describe(rule="An id such as MOV-4, a card, or a few words", game="Which game (default: this channel's)")
@app_commands.choices(game=GAME_CHOICES)
async def rules(interaction: discord.Interaction[Any], rule: Short | None = None, game: str | None = None) -> None:
    reply = Reply.to(interaction)
    books = await look_up.books(reply.db, reply.actor, game)
    if rule is None:
        index = rule_index([book for book in books if book.playing or not books[0].playing])
        index.cards[:0] = _differences(books[0])
        await reply.send(index, private=True)
        return
    finds = await off_the_loop(look_up.search, books, rule)
    if not finds:
        known = [name for book in books for name in [*(one.id for one in book.rules), *_card_names(book)]]
        raise Malformed(sentences(_("No rule fits {typed}, and no card.", typed=quote(rule)), suggest(rule, known)))
    titles = {book.game.id: book.title for book in books}
    fitting = [(titles[found.game.id], one) for found in finds for one in found.rules]
    cards = rule_message(fitting[:MAX_RULES]).cards + [card for found in finds for card in found_values(found)]
    cards += _differences(books[0], [one.id for found in finds if found.game is books[0].game for one in found.rules])
    further = all_of(one.id for _title, one in fitting[MAX_RULES:])
    message = Message(_("These rules fit too: {rules}.", rules=further) if further else "", cards)
    await add_pictures(message, reply.db, reply.actor.scope_id)
    await reply.send(message, private=True)


@rules.autocomplete("rule")
async def _rules_and_cards(interaction: discord.Interaction[Any], typed: str) -> list[app_commands.Choice[str]]:
    labels: dict[str, str] = {}
    for book in await look_up.books(interaction.client.database, actor_of(interaction), interaction.namespace.game):
        names = {one.id: f"{one.id} {one.title}" for one in book.rules} | {one: one for one in _card_names(book)}
        labels |= {value: f"{label} ({book.title})" for value, label in names.items() if value not in labels}
    return suggestions(typed, labels)
