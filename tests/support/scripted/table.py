"""The person with the box: turns up cards and tokens, rolls, reads out printed values and moves the ships."""

from collections import Counter
from typing import Any

from engine.core.packs import BOX, PRACTICE, Pack
from engine.core.questions import Answers, Question
from engine.core.random import Random
from engine.core.values import Spec, show
from engine.last_light.board import board
from engine.last_light.cards import exact_form
from engine.last_light.cards.tech_lines import TechLine
from engine.last_light.cards.values import PLANET_EFFECTS, SPACE_TOKENS
from engine.last_light.game import GAME
from engine.last_light.model import values
from engine.last_light.model.pieces import RINGS
from engine.last_light.model.state import LastLight
from engine.last_light.players import stand_in
from engine.last_light.rules import planets, techs
from engine.last_light.rules.combat import dice
from engine.last_light.rules.turn import Turn
from tests.support.scripted.pieces import Pieces


def learnt_pack(*, mapped: bool = False) -> Pack:
    """The box pack of a server that has been told every card and printed value, and perhaps the map."""
    unprinted: list[Spec[Any]] = [values.PLANET_TOKENS, SPACE_TOKENS, PLANET_EFFECTS, values.TECH_COPIES]
    unprinted += [] if mapped else board.SPECS
    told = GAME.packs[PRACTICE].values.items()
    return GAME.packs[BOX].with_values(
        {key: value for key, value in told if not any(spec.regex.fullmatch(key) for spec in unprinted)}
    )


class ScriptedTable:
    """One table serves one game of two to four seats, which must keep their usual colours.

    Cards, tokens and dice come up as they do in the practice game with the same seed.
    """

    def __init__(self, seed: int, seats: int = 4, box: Pack | None = None) -> None:
        self.real = GAME.new(box or GAME.packs[PRACTICE], seed, {"humans": 0, "automas": seats})
        """The components: a practice game that is set up and never played."""
        while not self.real.seats[0].faction and (command := GAME.follow_up(self.real)):
            GAME.run(GAME.turn_type(self.real), command)
        self.pieces = Pieces(self.real)
        self._random = Random(seed)
        self._drawn: list[str] = []
        self._held: Counter[str] = Counter()
        self._face_up: dict[str, str] = {}

    def answer(self, state: LastLight, question: Question) -> Answers:
        """Replies by field id, as they would be typed or chosen. A human's own choices are made at random."""
        self.flip_planets(state)
        match question.topic:
            case "places" | "fleet" | "fight":
                return self.pieces.answer(state, question)
            case "value" | "once" if all(":" in field.id for field in question.fields):
                printed = {field.id: self.real.pack.values.get(field.id.partition(":")[2]) for field in question.fields}
                if None not in printed.values():
                    return {key: show(value) for key, value in printed.items()}
            case "planets":
                return self._planets(question)
            case "cards":
                seats = [self.real.seat(seat) for seat in question.about["seats"]]
                dealt = [seat.faction for seat in seats], [seat.hand[0] for seat in seats]
                typed = ", ".join(dealt[0]), self._lines(state, dealt[1])
                return {field.id: text for field, text in zip(question.fields, typed, strict=True)}
            case "techs":
                drawn = self._draw(state, question.about["seat"], question.about["count"])
                lines = self._lines(state, drawn + ["none"] * (len(drawn) < question.about["count"]))
                return {field.id: [] for field in question.fields} | {question.id: lines}
            case "spelling":
                return {question.id: question.id.partition(":")[2]}
            case "token":
                sector = question.about["sector"]
                if sector not in self.real.sectors and self.pieces.tokens:
                    sector = self.pieces.tokens.pop(0)
                effect = self.flip(sector)
                yields = show(self.real.sectors[sector].yields) if question.about["planet"] else ""
                given = {"yield": yields, "token": effect, "seen": []}
                return {field.id: given[field.id.partition(":")[0]] for field in question.fields}
            case "dice":
                return self._roll(question)
        return stand_in.answer(state, question, self._random)

    def follow(self, game: LastLight) -> None:
        """Let the cards, tokens and dice lie as they do in a practice game in which a human has been drawing too."""
        vars(self.real).update(vars(game))
        self._drawn = []

    def _roll(self, question: Question) -> Answers:
        """It lets the bot roll if that is offered."""
        if question.id == dice.OFFER:
            return {question.id: "bot"}
        numbers: list[object] = []
        symbols: list[int] = []
        apart = len(question.fields) >= sum(1 + one["symbols"] for one in question.about)
        for one in question.about:
            rolled = dice.roll(
                Turn(self.real), dice.Throw(self.real.seat(one["seat"]), one["size"], "", one["dice"], True)
            )
            numbers += rolled[: 1 + (one["symbols"] and apart)]
            symbols += [rolled.symbols] * one["symbols"]
        numbers += [] if apart else [" ".join(map(str, symbols))]
        return {field.id: str(number) for field, number in zip(question.fields, numbers, strict=False)}

    def _planets(self, question: Question) -> Answers:
        sectors = self.real.sectors
        return {
            field.id: ", ".join(
                f"{name.removeprefix('Planet ')} {sector.planet}"
                for name, sector in sectors.items()
                if sector.planet and field.id.endswith(RINGS[sector.depth])
            )
            for field in question.fields
        }

    def _lines(self, state: LastLight, names: list[str]) -> str:
        """All typed, which keeps their order: each name, and the kind and cost of a tech that the bot has not met."""
        lines = []
        for name in names:
            kind, cost = self.real.pack.get(values.TECH_KIND, name), self.real.pack.get(values.TECH_COST, name)
            is_new = cost is not None and state.pack.get(values.TECH_COST, name) is None
            lines.append(str(TechLine(name, kind, tuple(cost or ()))) if is_new else name)
        return "\n".join(lines)

    def _draw(self, state: LastLight, seat: str, count: int) -> list[str]:
        """Whatever the last draw did not leave in a hand or in play has gone to the discard pile."""
        held = Counter(name for one in state.seats for name in [*one.hand, *one.techs])
        self.real.tech_discard += (Counter(self._drawn) - (held - self._held)).elements()
        self._held = held
        self._drawn = techs.draw(Turn(self.real), self.real.seat(seat), count)
        return self._drawn

    def flip(self, name: str) -> str:
        """Return the token's words."""
        sector = self.real.sectors.get(name)
        if sector and sector.token:
            reading, sector.yields = planets.draw_token(Turn(self.real), name)
            sector.token = False
            self._face_up[name] = exact_form.written(reading) if reading.powers else "none"
        return self._face_up.get(name, "none")

    def flip_planets(self, state: LastLight, mover: str = "") -> None:
        """Turn up the tokens of the planets that ships have reached, whether or not the bot asks what they show.

        The mover's ships give the order: another seat's may have jumped to one of those planets, and flipped nothing.
        """
        seats = sorted(state.seats, key=lambda seat: seat.id != mover)
        for name in (ship.sector for seat in seats for ship in seat.ships):
            if (
                name in self.real.sectors.keys() & state.sectors
                and state.sectors[name].planet
                and not state.sectors[name].token
            ):
                self.flip(name)
