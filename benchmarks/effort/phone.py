"""A person's phone works the controls that are on screen, and counts all that it does."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from simcord.results import InteractionResult, ResponseMessage

from bot.service.play.calls import Call
from engine.core.errors import Refused
from engine.core.prompts import Prompt
from engine.core.questions import Answers, Question, Several, options_of
from engine.core.state import Command
from tests.support.table import Table, items_of, submit_form

EARLY = range(1, 15)
"""These rounds decide whether anybody plays again."""
IN_VIEW = 6
"""So many of the newest messages hold all that one interaction posts or edits."""
_HEADER = re.compile(r" · #\d+$")


@dataclass
class Tally:
    """A tally is one game's cost."""

    by_round: Counter[int] = field(default_factory=Counter)
    """This counts the interactions of each round. Set-up is round 0."""
    interactions: Counter[str] = field(default_factory=Counter)
    early: Counter[str] = field(default_factory=Counter)
    """These are the interactions of the early rounds, by what they were for."""
    fields: Counter[str] = field(default_factory=Counter)
    waits: Counter[str] = field(default_factory=Counter)
    """In a game by post, this counts the stops for input, by what the first of those awaited is asked."""
    visits: int = 0
    screens: list[str] = field(default_factory=list)

    @property
    def rounds(self) -> int:
        return max(self.by_round)


def _lines(message: ResponseMessage) -> Iterator[str]:
    yield from (message.content or "").splitlines()
    for embed in message.embeds:
        texts = [
            embed.author.name,
            embed.title,
            embed.description,
            *(f"{one.name}: {one.value}" for one in embed.fields),
        ]
        yield from (line for text in [*texts, embed.footer.text] if text for line in text.splitlines())
    yield " ".join(f"[{item.get('label') or item['placeholder']}]" for item in items_of(message))


def _labelled(options: list[dict[str, Any]], labels: list[str]) -> list[str]:
    """Return the values of the options with these labels. A label that is wanted twice takes two options."""
    left, values = list(options), []
    for label in labels:
        found = next(one for one in left if one["label"] in (label, label[:99] + "…"))
        left.remove(found)
        values.append(found["value"])
    return values


def _labels(question: Question, answers: Answers, number: int) -> list[str] | None:
    """Return the options that give a field's answer, or None if it must be typed."""
    asked = question.fields[number]
    given, options = answers.get(asked.id, ""), options_of(asked)
    meant = asked.read(given)
    if isinstance(asked, Several):
        by_id = {option.id: str(option.label) for option in options}
        return [by_id[id] for id in meant]
    return next(([str(option.label)] for option in options if _reads_as(asked, option.id, meant)), None)


def _reads_as(asked: Any, typed: str, meant: object) -> bool:
    try:
        return bool(asked.read(typed) == meant)
    except Refused:
        return False


class Phone:
    def __init__(self, table: Table, member: Any = None) -> None:
        self.table, self.member = table, member or table.ada
        self.tally = Tally()
        self.round, self.kind = 0, "start"
        """The next interactions are put down to this."""
        self._open: InteractionResult | None = None
        """This form covers the screen."""
        self._earlier = max(table.env.backend.messages.get(table.channel.id, {}), default=0)
        self._versions: set[int] = set()
        self._seen: dict[int, Counter[str]] = {}

    async def command(self, name: str, **options: Any) -> None:
        self._count(f"/{name} {options}", await self.member.slash(self.table.channel, name, **options))

    async def tap(self, label: str) -> InteractionResult:
        """Press a button that belongs to no prompt or question of the game."""
        return await self._click(self.table.latest(label, self.member), label)

    async def pick(self, placeholder: str, *labels: str) -> None:
        """Choose in such a list, unless it shows that choice already."""
        message = self.table.latest(placeholder, self.member)
        select = next(item for item in items_of(message) if item.get("placeholder") == placeholder)
        if {one["label"] for one in select["options"] if one.get("default")} != set(labels):
            await self._select(message, select, list(labels))

    async def type_in(self, label: str, text: str) -> None:
        """Open such a button's form, and fill in its first box."""
        opened = await self.tap(label)
        box = next(node["component"] for node in opened.modal["components"] if "component" in node)
        self.tally.fields[self.kind] += 1
        self._count(f"Submit {text}", await submit_form(self.member, opened, {box["custom_id"]: text}))

    async def press(self, call: Call, command: Command) -> None:
        prompt, message = call.what, await self._message(call)
        assert isinstance(prompt, Prompt)
        for offer in prompt.offers:
            if (offer.command.name, offer.command.args) == (command.name, command.args):
                await self._click(message, str(offer.label))
                return
        for menu in (menu for menu in prompt.menus if menu.command.name == command.name):
            labels = {option.id: str(option.label) for option in menu.options}
            # Choices that span several lists are made a list at a time.
            if chosen := [labels[id] for id in dict.fromkeys(command.args["chosen"]) if id in labels]:
                select = next(item for item in items_of(message) if item.get("placeholder") == str(menu.label))
                await self._select(message, select, chosen)
                return
        offer = next(offer for offer in prompt.offers if offer.command.name == command.name)
        await self.press(call, offer.command)

    async def answer(self, call: Call, answers: Answers) -> None:
        """Answer with one press or choice if a ready answer fits, and otherwise in the form."""
        question = call.what
        assert isinstance(question, Question)
        if self._open and call.key in self._open.modal["custom_id"]:
            await self._submit(self._open, question, answers)
            return
        message = await self._message(call)
        items = [item for item in items_of(message) if call.key in item["custom_id"]]
        labels = _labels(question, answers, 0) if len(question.fields) == 1 else None
        if question.usual and all(str(answers[field.id]) == str(field.default) for field in question.fields):
            labels = [str(question.usual)]
        for item in items if labels is not None else ():
            if "options" in item and labels and set(labels) <= {one["label"] for one in item["options"]}:
                await self._select(message, item, labels)
                return
            if [item.get("label")] == (labels or ["None"]):
                await self._click(message, item["label"])
                return
        opener = next(item for item in items if item["custom_id"].startswith("form"))
        await self._submit(await self._click(message, opener["label"]), question, answers)

    async def _message(self, call: Call) -> Any:
        if (message := self.table.showing(call, self.member)) is None:
            await self._click(self.table.latest("Your move", self.member), "Your move")
        return message or self.table.showing(call, self.member)

    async def _click(self, message: Any, label: str) -> InteractionResult:
        return self._count(f"[{label}]", await self.member.click(message, label=label))

    async def _select(self, message: Any, select: dict[str, Any], labels: list[str]) -> None:
        values = _labelled(select["options"], labels)
        self._count(f"<{' | '.join(labels)}>", await self.member.select(message, values, custom_id=select["custom_id"]))

    async def _submit(self, opened: InteractionResult, question: Question, answers: Answers) -> None:
        """A field counts as filled if it is not left as it was offered."""
        values: dict[str, Any] = {}
        items = [node["component"] for node in opened.modal["components"] if "component" in node]
        for number, (item, asked) in enumerate(zip(items, question.fields, strict=True)):
            if "options" in item:
                entry = _labelled(item["options"], _labels(question, answers, number) or [])
                offered = [one["value"] for one in item["options"] if one.get("default")]
            else:
                given = answers.get(asked.id, "")
                entry = ", ".join(map(str, given)) if isinstance(given, list) else str(given)
                offered = item.get("value") or ""
            values[item["custom_id"]] = entry
            self.tally.fields[self.kind] += entry != offered
        self._count(f"Submit {list(answers.values())}", await submit_form(self.member, opened, values))

    def _count(self, done: str, result: InteractionResult) -> InteractionResult:
        tally = self.tally
        tally.by_round[self.round] += 1
        tally.interactions[self.kind] += 1
        tally.early.update([self.kind] * (self.round in EARLY))
        tally.screens.append(f"\n>>> {done}  (round {self.round}, {self.kind})")
        assert result.acknowledged
        self._open = result if result.modal else None
        posted = reversed(self.table.env.backend.messages[self.table.channel.id].values())
        for stored in reversed([one for one in islice(posted, IN_VIEW) if one.id > self._earlier]):
            if stored.visible_to(self.member.id) and (version := hash(repr(stored))) not in self._versions:
                self._versions.add(version)
                self._read(ResponseMessage(self.table.env, stored))
        if form := result.modal:
            nodes = form["components"]
            lines = [form["title"], *(node.get(key) for node in nodes for key in ("content", "label", "description"))]
            tally.screens += [f"    | {line}" for line in lines if line]
        return result

    def _read(self, message: ResponseMessage) -> None:
        """Of a message that was edited, only the new lines go into the transcript."""
        old, now = self._seen.get(message.id, Counter()), Counter[str]()
        for line in filter(None, _lines(message)):
            now[same := _HEADER.sub("", line)] += 1
            if now[same] > old[same]:
                self.tally.screens.append(f"    {line}")
        self._seen[message.id] = now
