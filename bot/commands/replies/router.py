"""This module routes presses and form submissions by their ids, so that they work after any restart."""

import inspect
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import nullcontext, suppress
from typing import Any, TypeVar

import discord

from bot.commands.replies.departures import despite_departures
from bot.commands.replies.errors import explain
from bot.commands.replies.refusals import replacing_refusal
from bot.commands.replies.reply import Reply
from bot.service.play import looks
from bot.service.play.match import OUT_OF_DATE, Stale
from bot.views.forms import without_mark
from engine.core.errors import Malformed, Refused
from engine.core.phrases import _

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_HANDLERS: dict[str, tuple[Handler, dict[str, bool]]] = {}
"""Each handler comes with the names of its parameters, and whether each is a number."""
UNKNOWN = _("I do not know that button. /game status shows the current ones.")


def route(name: str) -> Callable[[H], H]:
    """Handle ids `name:a:b` with `handler(reply, a, b)`. Parameters are annotated `int` or `str`."""

    def register(handler: H) -> H:
        parameters = list(inspect.signature(handler).parameters.values())[1:]
        _HANDLERS[name] = handler, {parameter.name: parameter.annotation is int for parameter in parameters}
        return handler

    return register


def number(text: object) -> int:
    """Return a number that SQLite can hold, from an id that anyone could have forged."""
    if not re.fullmatch(r"[0-9]{1,19}", str(text)) or int(str(text)) >= 2**63:
        raise Malformed(advice=UNKNOWN)
    return int(str(text))


def _data(reply: Reply) -> dict[str, Any]:
    return dict(reply.interaction.data or {})


def chosen_values(reply: Reply) -> list[str]:
    """Return the values chosen in a select, less the mark that tells one list's values from the next's."""
    return [str(value).partition("@")[0] for value in _data(reply).get("values", [])]


def chosen(reply: Reply) -> list[int]:
    return [number(value) for value in chosen_values(reply)]


def numbers(text: object, count: int) -> list[int]:
    """Read several numbers that travel as one value, with dots between."""
    parts = str(text).split(".")
    if len(parts) != count:
        raise Malformed(advice=UNKNOWN)
    return [number(part) for part in parts]


def chosen_numbers(reply: Reply, count: int) -> list[int]:
    """Return the numbers in the one option chosen in a select."""
    return numbers(" ".join(map(str, _data(reply).get("values", []))), count)


def _leaves(nodes: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for node in nodes:
        yield from _leaves([node["component"]] if "component" in node else node.get("components", []))
        if "custom_id" in node:
            yield node


def submitted(reply: Reply) -> dict[str, str | list[str]]:
    """Return a form's items by id: typed text, or the values chosen."""
    items = _leaves(_data(reply).get("components", []))
    return {item["custom_id"]: _entry(item) or "" for item in items}


def _entry(item: dict[str, Any]) -> Any:
    """A radio button's one value is a choice, like a list's, and not typed text."""
    if item.get("type") == discord.ComponentType.radio_group.value:
        return item.get("value") and [item["value"]]
    return item.get("values", item.get("value"))


async def _out_of_date(reply: Reply) -> Refused:
    """Return the refusal of an id that no handler takes, such as one from an earlier release."""
    try:
        return Stale(await looks.current(reply.db, reply.actor))
    except Refused:
        return Malformed(OUT_OF_DATE, advice=_("/game status shows the current ones."))


def _id(reply: Reply) -> str:
    return without_mark(str(_data(reply).get("custom_id")))


def game_named(reply: Reply) -> int | None:
    """Return the game that a component is about, if its handler takes a `game_id`."""
    name, *parts = _id(reply).split(":")
    _handler, parameters = _HANDLERS.get(name, (None, {}))
    with suppress(Malformed):
        return number(dict(zip(parameters, parts, strict=False)).get("game_id"))
    return None


async def dispatch(interaction: discord.Interaction[Any]) -> None:
    reply = Reply.to(interaction)
    id = _id(reply)
    name, *parts = id.split(":")
    is_form = interaction.type is discord.InteractionType.modal_submit
    async with replacing_refusal(reply, id) if is_form else nullcontext():
        try:
            handler, numeric = _HANDLERS.get(name, (None, {}))
            if handler is None or len(parts) != len(numeric):
                raise await _out_of_date(reply)
            arguments = [
                number(part) if is_number else part for part, is_number in zip(parts, numeric.values(), strict=True)
            ]
            await despite_departures(reply, lambda: handler(reply, *arguments))
        except Exception as error:  # noqa: BLE001
            await explain(reply, error)
