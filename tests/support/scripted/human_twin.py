"""Twin games with a human in the first seat, who plays the practice game and reports it to the box game."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.core.events import Event
from engine.core.packs import PRACTICE, Pack
from engine.core.questions import Answers, Question, options_of
from engine.core.random import Random
from engine.core.state import PICK, Command
from engine.last_light.game import GAME
from engine.last_light.model.pieces import SIZES, TECHS_PER_LIGHT
from engine.last_light.model.state import LastLight
from engine.last_light.players.corrections import SET_UP
from engine.last_light.players.human.actions import commanded
from engine.last_light.players.stand_in import SHORTCUTS
from engine.last_light.rules import techs
from engine.last_light.rules.turn import Turn
from tests.support.scripted.reporter import Deed, Reporter
from tests.support.scripted.table import ScriptedTable
from tests.support.scripted.twins import DivergenceError, decisions

HUMAN = "red"
FACTION = "Quiet Archive"
"""Its power gives only resources, of which a box game need not hear."""
PLAIN_PLANETS = Pack(GAME.id, PRACTICE).with_values(
    {key: value for key, value in GAME.packs[PRACTICE].values.items() if not key.startswith("tokens.flip")}
)
"""Its planets' tokens have no effect, since this human reports none."""


def _copy(state: LastLight) -> LastLight:
    return GAME.saves.load(GAME.saves.dump(state), state.pack)


def _first_option(question: Question) -> Answers:
    return {field.id: options_of(field)[0].id for field in question.fields}


class Watcher:
    """Looks at the practice table before a human's action and after it."""

    def __init__(self, state: LastLight) -> None:
        self.state, self.before = state, _copy(state)
        self.own = [(ship, ship.sector) for _, ship in commanded(state, state.seat(HUMAN))]
        self.rivals = {rival.id: list(rival.ships) for rival in state.enemies(state.seat(HUMAN))}

    def deed(self, kind: str, last: Command) -> Deed:
        was, now = self.before.seat(HUMAN), self.state.seat(HUMAN)
        match kind:
            case "research":
                new = {name: place for name, place in now.techs.items() if name not in was.techs}
                return Deed(techs={name: size for name, place in new.items() for size in SIZES if size == place})
            case "construct":
                site = last.args["chosen"][0] if last.name == "extractor" else ""
                return Deed(ships=[ship.size for ship in now.ships[len(was.ships) :]], site=site)
            case "trade":
                return Deed(gift=last.args["to"])
            case "move":
                return Deed(
                    moves={n: ship.sector for n, (ship, origin) in enumerate(self.own) if ship.sector != origin}
                )
        lost = [name for seat in self.before.seats for name in seat.planets if not self.state.controller(name)]
        return Deed(hits=dict(self._hits()), bombarded=lost) if kind == "attack" else Deed()

    def _hits(self) -> Iterator[tuple[tuple[str, int], int]]:
        for id, ships in self.rivals.items():
            owner = self.before.seat(id)
            for index, (ship, old) in enumerate(zip(ships, owner.ships, strict=True)):
                if ship not in self.state.seat(id).ships:
                    yield (id, index), max(1, Turn(self.before).health(owner, ship.size) - old.damage)
                elif ship.damage > old.damage:
                    yield (id, index), ship.damage - old.damage


class HumanTwins:
    """The practice game plays a round, and then the box game plays it from the human's reports."""

    def __init__(self, pack: Pack, seed: int, seats: int = 4) -> None:
        options = {"humans": 1, "automas": seats - 1, "detail": "full"}
        self.practice, self.box = GAME.new(PLAIN_PLANETS, seed, options), GAME.new(pack, seed, options)
        self.table, self.random = ScriptedTable(seed, seats, PLAIN_PLANETS), Random(seed)
        self.reporter = Reporter(self.table, HUMAN)
        self.reported: list[Deed] = []
        self._stages: dict[tuple[str, str], LastLight] = {}
        """The practice game as each task began, which is how the box's cards and tokens lie for it."""
        self._deeds: dict[str, Deed] = {}

    def play(self) -> None:
        """To the end, or to the first round after which the games differ."""
        pick = None
        while not self.practice.winners:
            played, copied = self._practice_round(pick), self._box_round(pick)
            for one, other in zip(self._seen(self.practice, played), self._seen(self.box, copied), strict=True):
                if one != other:
                    raise DivergenceError(f"Round {self.practice.round}:\n{one}\n{other}")
            pick = None if self.practice.winners else self._choose()

    def _seen(self, state: LastLight, events: list[Event]) -> list[object]:
        """Less the books that a human at a box game keeps for themselves."""
        state.seats[0].ships.sort(key=lambda ship: (ship.sector, ship.size, ship.damage))  # Built in any order.
        state = _copy(state)
        state.seats[0] = replace(state.seats[0], resources=[], hand=[], faction="")
        return decisions(state, events)

    def _choose(self) -> Command:
        """Any press that needs no correction afterwards: no power, no deep space token, and mods as the only techs."""
        state, prompt = self.practice, GAME.prompts(self.practice)[0]

        def plain(command: Command) -> bool:
            chosen = command.args.get("chosen", [""])[0]
            if command.name == "build_tech":
                return (
                    techs.kind_of(Turn(state), chosen) == "mod" and len(state.seat(HUMAN).techs) < TECHS_PER_LIGHT - 1
                )
            if command.name == "move" and not (sector := state.sectors[chosen]).planet and sector.depth:
                return not sector.token
            return chosen == FACTION or command.name not in ("faction", *SHORTCUTS)

        command = self.random.choice("human", list(filter(plain, prompt.commands())))
        return replace(command, seat=HUMAN if prompt.seats else "")

    def _practice_round(self, command: Command | None) -> list[Event]:
        state, watcher = self.practice, None
        events: list[Event] = []
        self._deeds = {}
        while not state.winners:
            due = GAME.follow_up(state)
            if not (command := command or due) and state.agenda[0].kind == "pick":
                break
            command = command or self._choose()
            if due:
                self._stages[due.args["task"], due.seat] = state if due.args["task"] in SET_UP else _copy(state)
            own = next((task for task in state.agenda if task.seat == HUMAN), None) if command.seat == HUMAN else None
            watcher = Watcher(state) if own and due else watcher
            GAME.run(turn := GAME.turn_type(state, answerer=_first_option), command)
            if own and watcher and not any(task is own for task in state.agenda):
                self._deeds[own.kind] = watcher.deed(own.kind, command)
            events, command = events + turn.events, None
        return events

    def _box_round(self, command: Command | None) -> list[Event]:
        state = self.box
        events: list[Event] = []
        self.reporter.deed = self._deeds.get("research", Deed())
        while not state.winners and (command := command or self._set_the_stage() or self._report()):
            GAME.run(turn := GAME.turn_type(state, answerer=self._answer), command)
            self.table.flip_planets(state, command.seat)
            events, command = events + turn.events, None
        self.reported += self._deeds.values()
        if state.winners and self.reporter.deed.techs:  # The game is over before the pick that would report it.
            state.seat(HUMAN).techs |= self.reporter.deed.techs
        return events

    def _set_the_stage(self) -> Command | None:
        if (due := GAME.follow_up(self.box)) and (stage := self._stages.get((due.args["task"], due.seat))):
            self.table.follow(_copy(stage))
            self.reporter.pieces = len(stage.seat(HUMAN).resources)
            if due.args["task"] not in SET_UP:
                self.box.random = _copy(stage).random
        return due

    def _report(self) -> Command | None:
        prompt, task = GAME.prompts(self.box)[0], self.box.agenda[0]
        if task.kind == "achievement":
            return Command("achievement", HUMAN, {"colour": self.practice.seat(HUMAN).achievement})
        if task.kind == PICK:
            return self.reporter.catch_up(self.box, prompt)
        self.reporter.deed = self._deeds.get(task.kind, Deed())
        return self.reporter.press(self.box, prompt)

    def _answer(self, question: Question) -> Answers:
        return _first_option(question) if question.topic == "choice" else self.reporter.answer(self.box, question)
