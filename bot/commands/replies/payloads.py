"""A message becomes a few requests here, within Discord's limits and the channel's permissions."""

import re
from typing import Any

import discord
from msgspec.structs import replace

from bot.commands.replies.attachments import FileInMemory, Send, stamped
from bot.views.markdown import escape, joined, small
from bot.views.message import Card, Message, clip, layout
from engine.core.phrases import Words, _, all_of, n_

MAX_CONTENT = 2000
MAX_MESSAGES = 5
"""Nothing that the bot says takes more messages than this. The rest goes into a file."""
REST_FILE, MAX_REST = "left-out.txt", 1_000_000
_PART = re.compile(r"-# ↳ \D*(\d+)")


class MessagePage(dict[str, Any]):
    """It is a `Send` that knows its cards, since a picture of theirs may follow."""

    cards: list[Card]


def part_of(message: discord.Message | None) -> int:
    """Return which page of its text a message is, counting from 1."""
    found = _PART.match(message.content) if message else None
    return int(found[1]) if found else 1


def as_edit(send: Send) -> Send:
    """Return the arguments that make an existing message into this one."""
    renamed = {"attachments" if name == "files" else name: value for name, value in send.items() if name != "silent"}
    return {"view": None} | renamed


def _allowed(message: Message, permissions: discord.Permissions) -> tuple[Message, list[Words]]:
    """Return the message less the files that may not be sent, and a note on the permissions that it would need."""
    decoration = {card.image for card in message.cards if card.revealed}
    needed = {name: file for name, file in message.files.items() if name not in decoration}
    lacking = [_("Embed Links")] * bool(message.cards and not permissions.embed_links)
    has_files = needed or any(card.late for card in message.cards)
    lacking += [_("Attach Files")] * bool(has_files and not permissions.attach_files)
    files = (message.files if permissions.embed_links else needed) if permissions.attach_files else {}
    note = n_(
        "Text only: I lack the {names} permission here.",
        "Text only: I lack the {names} permissions here.",
        len(lacking),
        names=all_of(lacking),
    )
    cards = [
        card if card.image in files or (card.late and permissions.attach_files) else replace(card, image="", late=None)
        for card in message.cards
    ]
    return replace(message, cards=cards, files=dict(files)), [note] if lacking else []


def _capped(pages: list[list[Card]], files: dict[str, bytes], *, may_attach: bool) -> list[Words]:
    """Take out the pages that are too many, but never the last, which has the question. Return what to say of it."""
    left_out = [card for page in pages[MAX_MESSAGES - 1 : -1] for card in page]
    if not left_out:
        return []
    del pages[MAX_MESSAGES - 1 : -1]
    for card in left_out:
        files.pop(card.image, None)
    if not may_attach:
        return [_("This is too long to post, so I left out a part here. With Attach Files I could send it as a file.")]
    files[REST_FILE] = clip("\n\n".join(card.text() for card in left_out), MAX_REST).encode()
    return [_("This is too long to post, so a part that belongs here is in the attached file.")]


def _with_pictures(cards: list[Card], files: dict[str, bytes]) -> tuple[list[Card], list[FileInMemory]]:
    """Return the cards as they can be shown with these files, and those of the files that they show."""
    names = {card.image: stamped(card.image, files[card.image]) for card in cards if card.image in files}
    alts = {card.image: card.alt_text() for card in cards if card.image in files}
    pictures = [FileInMemory(files[name], names[name], alt) for name, alt in alts.items()]
    return [replace(card, image=names.get(card.image, "")) for card in cards], pictures


def illustrated(page: MessagePage, drawn: dict[str, bytes]) -> Send:
    """Return a page's embeds and files, now that its late pictures are there."""
    cards, pictures = _with_pictures(page.cards, drawn)
    embeds = [card.embed() if card.image else embed for card, embed in zip(cards, page["embeds"], strict=False)]
    return {"embeds": embeds, "files": page["files"] + pictures}


def payloads(
    message: Message, permissions: discord.Permissions | None, *, private: bool = False, warning: Words = ""
) -> list[MessagePage]:
    """Return a request for each page. Only the first can ping, and a public one that pings nobody is silent."""
    permissions = discord.Permissions.all() if permissions is None else permissions
    plain = not permissions.embed_links
    message, notes = _allowed(message, permissions)
    files = message.files
    pages = message.pages(plain=plain)
    cut = _capped(pages, files, may_attach=permissions.attach_files)
    shown = {card.image for page in pages for card in page}
    sends = []
    for number, page in enumerate(pages, 1):
        first, last = number == 1, number == len(pages)
        part = [small(joined(["↳", _("Part {number}", number=number)]))] * (not first)
        small_print = filter(None, [*notes, warning] * first + cut * last)
        body = joined([*part, *map(small, small_print), *(card.text() for card in page if plain)], "\n")
        lead = clip(escape(message.content), MAX_CONTENT - len(body) - 1) if first else ""
        cards, attached = _with_pictures(page, files)
        attached += [FileInMemory(files[name], name) for name in files if last and name not in shown]
        embeds = [] if plain else [card.embed() for card in cards]
        send = MessagePage(content=str(joined([lead, body], "\n")) or None, embeds=embeds, files=attached)
        send.cards = [replace(card, alt=card.alt_text()) if card.late else card for card in page]
        if message.pings and first:  # Otherwise the client's default holds, which notifies nobody.
            pinged = [discord.Object(user) for user in message.pings]
            send["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=pinged)
        elif not private:
            send["silent"] = True
        if last and message.rows:
            send["view"] = layout(message.rows)
        sends.append(send)
    return sends
