"""A box with the cards of hard-box.toml, and an owner who carries every one of them out at the table."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

from engine.core.pack_files import read_values, write_pack
from engine.core.packs import BOX, PRACTICE, Pack
from engine.core.questions import Unanswered
from engine.core.state import NEXT, PICK, Command
from engine.last_light.cards import exact_form, stored, using
from engine.last_light.cards.kinds import effects, events, prices
from engine.last_light.cards.power import Power
from engine.last_light.game import GAME
from engine.last_light.rules.powers import at_table, looking_ahead, panel
from tests.support.scripted.table import ScriptedTable

FILE = Path(__file__).parents[2] / "cards" / "hard-box.toml"
ORDER = ("mine", "trade", "construct", "research", "command", "refresh")
CARDS = ("techs.", "factions.", "tokens.space", "tokens.flip")
SEED = 2
OPTIONS = {"moves": "exact", "dice": "bot", "difficulty": "hard"}
"""The games through Discord are played so."""


def _kind(values, key):
    return "token" if key.startswith("tokens") else values.get(key.removesuffix("effect") + "kind", "faction")


def _rewritten(values, write):
    """Return the values with each card's text replaced by what `write` makes of its reading."""
    found = dict(values)
    for key, value in values.items():
        if key.endswith(".effect"):
            found[key] = write(stored.reading_of(value, _kind(values, key)))
        elif key.startswith(CARDS[2:]):
            found[key] = [write(stored.reading_of(text, "token")) for text in value]
    return found


def _left_to_the_table(reading):
    """Keep only when each power matters and how often. A standing change matters as it comes into play."""
    powers = (
        Power(events=one.events, limit=one.limit, at_table=True)
        if one.events
        else Power(events=(events.EntersPlay(),), conditions=one.conditions, changes=one.changes, at_table=True)
        for one in reading.powers
    )
    return exact_form.written(replace(reading, powers=tuple(powers)))


@cache
def printed():
    """Return the practice game with the hard box's cards in place of its own."""
    cards = read_values(
        GAME.specs, {key: one for key, one in tomllib.loads(FILE.read_text()).items() if isinstance(one, dict)}
    )
    tokens = cards.pop("tokens.effects")
    piles = {f"tokens.{pile}.{ring}": tokens for pile in ("space", "flip") for ring in ("inner", "outer", "distant")}
    others = {key: one for key, one in GAME.packs[PRACTICE].values.items() if not key.startswith(CARDS)}
    return Pack(GAME.id, PRACTICE).with_values(others | cards | piles)


def knowing_everything():
    values = _rewritten(printed().values, exact_form.written)
    return GAME.packs[BOX].with_values({key: one for key, one in values.items() if not key.startswith("tokens.")})


def with_only_the_map():
    return Pack(GAME.id, BOX).with_values({"maps.4": printed().values["maps.4"]})


def books(state):
    return [
        {
            **{name: getattr(seat, name) for name in ("light", "resources", "hand", "techs", "deck", "discard")},
            **{name: sorted(getattr(seat, name)) for name in ("exhausted", "planets", "colony")},
            "ships": sorted((ship.sector, ship.size, ship.damage) for ship in seat.ships),
            "graveyard": {owner: sorted(units) for owner, units in seat.graveyard.items()},
        }
        for seat in state.seats
    ]


def press(state):
    """Return the owner's next press. They play their cards in turn, and have nothing to report."""
    (prompt, *_) = GAME.prompts(state)
    if prompt.id.endswith(":pick") and prompt.seats:
        return Command(PICK, "red", {"card": next(card for card in ORDER if card in state.playable(state.seat("red")))})
    commands = prompt.commands()
    chosen = next((one for one in commands if one.name == NEXT), commands[0])
    return Command(chosen.name, "red" if prompt.seats else "", chosen.args)


class Steady(ScriptedTable):
    """It gives the same answer whenever it is asked about the owner's own books."""

    def answer(self, state, question):
        if question.topic == "gift":
            return {question.id: state.gift_presumed or question.fields[0].options[0].id}
        return {question.id: "3"} if question.topic == "resources" else super().answer(state, question)


class Owner(Steady):
    """It types each card's words as the card comes up."""

    def __init__(self, seed):
        super().__init__(seed, box=printed())

    def flip(self, name):
        return stored.reading_of(super().flip(name), "token").text or "none"


class OwnerWithoutTheBot(Steady):
    """It leaves every power to the table, and then enters in the panel what the automa's rules make of it."""

    def __init__(self, seed, monkeypatch):
        super().__init__(seed, box=printed())
        self.real.pack = Pack(GAME.id, PRACTICE).with_values(_rewritten(printed().values, _left_to_the_table))
        self.booked = set()
        self._scene = self._option = None
        ask = at_table._whether

        def watched(scene, *more):
            self._scene = scene
            return ask(scene, *more)

        monkeypatch.setattr(at_table, "_whether", watched)

    def _true_power(self):
        held = self._scene.held
        return stored.reading_of(held.reading.text, held.kind).powers[held.number]

    def answer(self, state, question):
        if question.topic == at_table.TOPIC:
            return {question.id: at_table.BOOK if self._would_use() else at_table.NOTHING}
        if question.topic == panel.TOPIC:
            self.booked.add(self._scene.held.reading.text)
            return {field.id: self._entry(field) for field in question.fields}
        if question.topic == looking_ahead.TOPIC:
            return {question.id: self._foresee(state, question)}
        return super().answer(state, question)

    def _would_use(self):
        power = self._true_power()
        self._option = power.changes or using.automa_choice(power, self._scene)
        return bool(self._option)

    def _foresee(self, state, question):
        about = question.about
        if about["action"] == "construct":
            return "pass"
        known = GAME.saves.copy(state)
        known.pack, seat = knowing_everything(), known.seat(about["seat"])
        seat.faction = seat.faction * (seat.faction == about["card"])
        seat.techs = {name: place for name, place in seat.techs.items() if name == about["card"]}
        return " ".join(looking_ahead.extra_gains(GAME.turn_type(known), seat, about["action"])) or "none"

    def _typed(self):
        """Return what is gained and paid, as it is typed, and the parts that are left for the menus."""
        scene, gains, rest = self._scene, [], []
        owed = self._true_power().prices
        losses = [f"{one.number} {'tech' if isinstance(one, prices.PayTech) else one.piece}" for one in owed]
        for part in self._option:
            if isinstance(part, effects.Gain):
                gains.append(f"{part.scale(part.number, scene)} {part.piece.replace('any', 'orange')}")
            elif isinstance(part, effects.FreeExtractor):
                gains.append("1 extractor")
            elif isinstance(part, effects.FreeShip) and part.where == "home":
                gains.append(f"{part.number} {part.size} ships")
            else:
                rest.append(part)
        return ", ".join(gains), ", ".join(losses), {part.id: part for part in rest}

    def _entry(self, field):
        gains, losses, parts = self._typed()
        *_, kind, name = field.id.split(":")
        stands = bool(self._true_power().changes)
        if field.id.startswith("same:"):
            return panel.SAME
        if kind in parts:
            return str(getattr(parts[kind], name))
        hits = parts.get("hits") or parts.get("ignore_hits")
        more = [panel.LASTING] if stands else [id for id in parts if id not in ("hits", "ignore_hits")]
        return {
            "gains": gains,
            "losses": losses,
            "hits": hits.number if hits else 0,
            "more": more,
            "numbers": list(parts),
            "again": panel.SAME if stands else panel.ASK_AGAIN,
        }[name]


class Twin:
    """This game has known every card from the start."""

    def __init__(self, seed, **options):
        self.state, self._owner = GAME.new(knowing_everything(), seed, options), Owner(seed)

    def books_after(self, round):
        state = self.state
        while not (state.winners or (state.round == round and is_between_rounds(state))):
            step(state, self._owner)
        return books(state)


def is_between_rounds(state):
    return bool(state.winners) or state.agenda[0].kind == "pick"


def step(state, owner):
    GAME.run(
        GAME.turn_type(state, answerer=lambda question: owner.answer(state, question)),
        GAME.follow_up(state) or press(state),
    )


async def start(table, pack=BOX, **options):
    await table.slash("pack import", file=("map.toml", write_pack(GAME.specs, with_only_the_map()).encode()))
    await table.slash("game new", game="last-light", pack=pack, seed=SEED, **OPTIONS | options)


def look_and_answer(match, owner):
    """Return the owner's answers to the open question. They see the table as it stands in the middle of the step."""
    pending, state, answers = match.scene.asking[0].pending, GAME.saves.copy(match.scene.state), {}

    def answer(question):
        answers.update(owner.answer(state, question))
        raise Unanswered(question)

    GAME.step_in_place(state, pending.command, pending.answers, answer)
    return answers


async def beside_a_twin(table):
    """Yield the game whenever it waits for a move. After every round its books must equal the twin's."""
    twin, compared = Twin(SEED, **OPTIONS), set()
    while True:
        match = await table.match()
        state = match.scene.state
        if not match.scene.asking and is_between_rounds(state):
            assert books(state) == twin.books_after(state.round), f"round {state.round}"
            compared.add(state.round)
        if state.winners:
            break
        yield match
    assert state.winners == twin.state.winners
    assert compared == set(range(state.round + 1))
