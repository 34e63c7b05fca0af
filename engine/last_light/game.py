"""This module defines Last Light as the core sees it."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from engine.core.errors import Illegal
from engine.core.files import Model, reading
from engine.core.game import Game
from engine.core.options import Preset, Start
from engine.core.packs import BOX, PRACTICE, Pack
from engine.core.phrases import Words, _
from engine.core.printed import PrintedValues
from engine.core.prompts import Prompt, SeatStanding, Standing, read_rules
from engine.core.random import Random
from engine.core.saves import Saves
from engine.core.settings import Variant
from engine.core.state import HAND_BACK, TAKE_OVER, Command, Ties
from engine.core.values import EACH_TIME, Slot
from engine.core.words import match
from engine.last_light import audit, upgrades, view
from engine.last_light.board import board
from engine.last_light.cards import values as card_values
from engine.last_light.cards.english import grammar
from engine.last_light.model import values
from engine.last_light.model.pieces import MAX_SEATS, SEAT_COLOURS
from engine.last_light.model.settings import Settings
from engine.last_light.model.state import Difficulty, LastLight, Seat, Task
from engine.last_light.players import automa, corrections, handover, stand_in
from engine.last_light.players.by_post import hooks
from engine.last_light.players.human import prompts
from engine.last_light.players.human.advice import advice
from engine.last_light.players.seating import SeatedTurn
from engine.last_light.positions.reading import read_position
from engine.last_light.positions.writing import write_position
from engine.last_light.rules import achievements, agenda, kit, lumos, planets, powers
from engine.last_light.rules.combat import dice
from engine.last_light.rules.turn import Turn

RESOLVE = "resolve"
"""Run the task that is due."""
USUAL_SEATS = 4


class Options(Model):
    humans: int = Field(1, ge=0, le=MAX_SEATS, description="Human seats (default 1). More than one opens a lobby")
    automas: int | None = Field(None, ge=0, le=MAX_SEATS, description="Automa seats (default: enough for four seats)")
    difficulty: Annotated[Difficulty, reading(lambda raw: match(str(raw), get_args(Difficulty), _("difficulty")))] = (
        Field("normal", description="easy, normal, hard or expert (our own)")
    )
    team: bool = Field(False, description="The humans win together (our option)")
    dice: Literal["bot", "table"] | None = Field(None, description="Who rolls the dice")
    crowding_limits_attacks: bool = Field(False, description="The other reading of rule MOV-10")
    ties: Ties = "draw"
    detail: Literal["brief", "full"] | None = Field(
        None,
        description="brief (default): what each automa does. full: also the cards that it draws, skips and exhausts",
    )
    moves: Literal["eye", "exact"] | None = Field(
        None,
        description="With a box. exact: with a map, and I work out every move. eye: no map, and you move the ships",
    )
    quick: bool = Field(False, description="In practice, deal the humans' factions and achievements")


PRESETS = (
    Preset(
        _("Practice: quick start"), _("No box needed. I deal your faction and achievement"), PRACTICE, {"quick": True}
    ),
    Preset(_("I own it"), _("Describe your board once, and I work out every automa move"), BOX, {}),
    Preset(
        _("I own it: without a map"),
        _("I keep the automas' cards and resources. You move their ships"),
        BOX,
        {"moves": "eye"},
    ),
    Preset(
        _("Practice: choose my faction"),
        _("No box needed. You choose faction and achievement"),
        PRACTICE,
        {"quick": False},
    ),
)


def _usual_automas(humans: int) -> int:
    return max(0, USUAL_SEATS - humans)


def _options_for(pack: Pack, players: int, options: Mapping[str, Any]) -> Mapping[str, Any]:
    options = {"detail": "brief", **options} if pack.practice else options
    return {**options, "humans": players} if players > max(1, options.get("humans", 1)) else options


class Printed(PrintedValues[Turn]):
    def problems(self, pack: Pack) -> list[tuple[str, Words]]:
        problems: list[tuple[str, Words]] = [*board.pack_problems(pack)]
        if "grey" not in (pack.get(values.COLONY) or ["grey"]):
            problems.append(
                (values.COLONY.key(), _("The first extractor starts on a grey slot, so there must be one."))
            )
        return problems

    def set_value(self, turn: Turn, slot: Slot, value: Any) -> None:
        pack = turn.state.pack
        if pack.practice and (value in (None, EACH_TIME) or slot.key not in pack.values):
            raise Illegal(_("In a practice game, values can be changed but not added or removed."))
        if slot.spec in board.SPECS and turn.state.sectors:
            raise Illegal(
                _("A map cannot change in the middle of a game this way."), advice=_("/pack map can give it a new one.")
            )
        super().set_value(turn, slot, value)
        if slot.spec is values.DIE and value:
            dice.die_given(turn)
        if slot.spec is values.COLOURS and turn.state.has_table:
            planets.follow_colours(turn, pack.get(values.COLOURS))


class LastLightGame(Game[LastLight, Turn]):
    id = "last-light"
    title = "Last Light"
    credit = _(
        "Last Light is by Roy Cannaday (Grey Fox Games). Its automa is a fan design from the Talking Shelf Space blog."
    )
    help = (_("`/lastlight` reports or corrects any fact."),)
    rules = read_rules(__package__)
    specs = (*values.SPECS, *card_values.SPECS, *board.SPECS)
    options = Options
    settings = Settings
    stand_in = stand_in
    face = "bot.games.last_light:FACE"
    lab = "engine.simulation.last_light.table:LastLightTable"
    start = Start(
        1,
        presets=PRESETS,
        difficulties=get_args(Difficulty),
        max_seats=MAX_SEATS,
        usual_automas=_usual_automas,
        options_for=_options_for,
    )
    saves = Saves(LastLight, Settings, 1, upgrades.upgrade, audit.audit, ("ships", "damage", "graveyard", "techs"))
    printed = Printed()
    orders = hooks.LastLightOrders()
    state_type = LastLight
    turn_type = SeatedTurn

    def new(self, pack: Pack, seed: int, options: Mapping[str, Any]) -> LastLight:
        chosen: Options = self.read_options(options)
        count = chosen.humans + (_usual_automas(chosen.humans) if chosen.automas is None else chosen.automas)
        if not 2 <= count <= MAX_SEATS:
            text = _("Last Light has 2 to {most} seats, humans and automas together, not {seats}.")
            raise Illegal(text.filled(most=MAX_SEATS, seats=count))
        if chosen.quick and not pack.practice:
            raise Illegal(_("A quick start needs the practice pack. With a box, you take your faction from it."))
        board.check_seats(pack, count)
        colours = list(SEAT_COLOURS)[:count]
        return LastLight(
            pack=pack,
            random=Random(seed),
            ties=chosen.ties,
            seats=[Seat(colour, index < chosen.humans, chosen.difficulty) for index, colour in enumerate(colours)],
            map_wanted=None if chosen.moves is None else chosen.moves == "exact",
            agenda=[Task("set_up")],
            team=chosen.team,
            dice=chosen.dice or ("bot" if pack.get(values.DIE) else "table"),
            roller="fixed" if chosen.dice else "open",
            detail=chosen.detail or ("full" if pack.practice else "brief"),
            quick=chosen.quick,
            crowding_limits_attacks=chosen.crowding_limits_attacks,
        )

    def variant(self, state: LastLight) -> Variant | None:
        if not state.crowding_limits_attacks:
            return state.variant
        return (state.variant or Variant("other MOV-10")).with_setting(Settings, "crowding_limits_attacks", True)

    def play(self, turn: Turn, command: Command) -> None:
        state = turn.state
        if state.winners:
            raise Illegal(_("The game is over."))
        allegiance = lumos.allegiance(state)
        if command.name == RESOLVE:
            if (task := _due(state)) is None or command != _resolving(state, task):
                raise Illegal(_("That is not due now."))
            upgrades.tell_if_begun(turn, task)
            agenda.run(turn, task)
        elif command.name == "step" and not state.agenda:
            automa.run_step(turn, _seat(state, command), str(command.args.get("step")))
        elif command.name in (TAKE_OVER, HAND_BACK):
            (handover.take_over if command.name == TAKE_OVER else handover.hand_back)(turn, _seat(state, command))
        elif command.name in hooks.COMMANDS:
            hooks.play(turn, _seat(state, command), command)
        elif command.name.startswith("fix_"):
            corrections.correct(turn, command)
        else:
            prompts.press(turn, command)
        powers.settle(turn)
        prompts.spare_idle_presses(turn)
        achievements.check(turn)
        agenda.drop_idle_tasks(turn)
        if allegiance and not state.winners and (now := lumos.allegiance(state)) != allegiance:
            turn.note(now)

    def follow_up(self, state: LastLight) -> Command | None:
        task = _due(state)
        return _resolving(state, task) if task else None

    def prompts(self, state: LastLight) -> list[Prompt]:
        return [prompt for _task, prompt in prompts.waiting(Turn(state))]

    def standing(self, state: LastLight) -> Standing:
        return Standing(
            state.round,
            tuple(SeatStanding(seat.id, seat.label, seat.human, seat.light, seat.faction) for seat in state.seats),
            state.seats[-1].difficulty,
            over=bool(state.winners),
            winners=tuple(state.winners),
            unit=_("light"),
            colours={seat.id: SEAT_COLOURS[seat.id] for seat in state.seats if seat.id in SEAT_COLOURS},
        )

    def view(self, state: LastLight) -> Any:
        return view.view(state)

    def read_cards(self, state: LastLight) -> None:
        grammar.known_words()  # The next answer may be the first card that is typed.
        for seat in state.seats:
            kit.read_ahead(state.pack, seat)

    def advice(self, state: LastLight, prompt: Prompt) -> list[Words]:
        return advice(Turn(state), prompt)

    def secrets(self, state: LastLight, seat: str) -> list[Words]:
        return view.secrets(state, seat)

    def change_secrets(self, state: LastLight) -> None:
        state.tech_deck.reverse()
        for seat in state.seats:
            if seat.achievement and not seat.shown:
                seat.achievement = f"not {seat.achievement}"
            if not seat.human:
                seat.deck.reverse()
                continue
            if seat.pick:
                seat.pick = next((card for card in seat.deck if card != seat.pick), seat.pick)
            for held in (seat.hand, seat.drawn):
                for index in range(min(len(held), len(state.tech_deck))):
                    held[index], state.tech_deck[index] = state.tech_deck[index], held[index]

    def read_position(
        self, step: str, document: Mapping[str, Any], pack: Pack, source: str
    ) -> tuple[LastLight, Command]:
        return read_position(step, document, pack, source)

    def write_position(self, state: LastLight) -> dict[str, Any]:
        return write_position(state)


def _due(state: LastLight) -> Task | None:
    for task in agenda.open_tasks(state):
        if agenda.is_due(state, task):
            return task
    return None


def _resolving(state: LastLight, task: Task) -> Command:
    return Command(RESOLVE, task.seat, {"task": task.kind, "round": state.round})


def _seat(state: LastLight, command: Command) -> Seat:
    return state.seat(match(command.seat, [seat.id for seat in state.seats], _("seat in this game")))


GAME = LastLightGame()
