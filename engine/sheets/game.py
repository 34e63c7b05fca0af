"""This module defines the one game that plays every sheet."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

from engine import api
from engine.api import _
from engine.sheets import stand_in
from engine.sheets.audit import audit
from engine.sheets.model.options import read_options
from engine.sheets.model.sheet import PLAYER, STEPS_RULE, Sheet
from engine.sheets.model.state import SheetState
from engine.sheets.play import corrections
from engine.sheets.play.desk import Desk
from engine.sheets.play.rounds import BUTTON, Press
from engine.sheets.reading.bundle import Bundle, load_bundle
from engine.sheets.reading.source import SOURCE, sheet_of
from engine.sheets.values import Fault, key, show
from engine.sheets.view import View, view_of

SET_UP = api.Command("set_up")
COLOURS = {
    "red": 0xD9534F, "blue": 0x4A90D9, "green": 0x4CAF6E, "yellow": 0xE3B93C, "purple": 0x9B6BD3, "orange": 0xE8873A,
    "white": 0xF0F0F0,
}  # fmt: skip


class Stuck(api.Illegal):
    """A sheet cannot go on at this place."""

    def __init__(self, sheet: Sheet, place: api.Place, fault: str) -> None:
        self.place, self.fault = place, fault
        said = _("{sheet} stops at {place}: {fault}", sheet=sheet.name, place=sheet.lines.name(place), fault=fault)
        super().__init__(api.sentences(said, _("Nothing has changed. Please tell the sheet's author.")))


@cache
def bundles_in(folder: str) -> list[Bundle]:
    """Return the sheets in a folder of this package, with their files."""
    return list(map(load_bundle, sorted((Path(__file__).parent / folder).iterdir())))


def sheets_in(folder: str) -> dict[str, Sheet]:
    return {bundle.sheet.name: bundle.sheet for bundle in bundles_in(folder)}


class FixedSheet(api.PrintedValues[api.Turn[SheetState]]):
    def set_value(self, turn: api.Turn[SheetState], slot: api.Slot, value: Any) -> None:
        raise api.Illegal(_("A game keeps the sheet that it began with. Start another to play a new version."))


class Sheets(api.Game[SheetState, api.Turn[SheetState]]):
    id = "sheet"
    title = "Sheet"
    lab = "engine.simulation.sheets:SheetTable"
    face = "bot.games.sheets:FACE"
    credit = _("Each sheet is its own author's work.")
    help = (
        _("A sheet is an automa that anyone can write. `/sheet list` shows those that you can play here."),
        _("`/game new sheet:` plays one. `/sheet counter`, `/sheet card` and `/sheet shuffle` correct a mistake."),
    )
    rules = (STEPS_RULE,)
    specs = (SOURCE,)
    start = api.Start(1000, listed=False, max_seats=7)
    saves = api.Saves(SheetState, audit=audit, worded_parts=("prompt", "offers"))
    printed = FixedSheet()
    shared_seat = True
    state_type = SheetState
    stand_in = stand_in
    leash: Callable[[], AbstractContextManager[None]] = nullcontext
    """Every step runs within this. The engine has no clock, so a host that must bound its time puts its own here."""

    def pack_of(self, sheet: Sheet) -> api.Pack:
        return api.Pack(self.id, sheet.name).with_values({SOURCE.pattern: sheet.source})

    @cached_property
    def packs(self) -> dict[str, api.Pack]:
        """Where no sheet is named, as in self-play, the first of the manual's examples stands in."""
        example = (files(__package__) / "examples" / "lamplighter.toml").read_text(encoding="utf-8")
        return {name: api.Pack(self.id, name, {SOURCE.pattern: example}) for name in (api.BOX, api.PRACTICE)}

    def edition(self, pack: api.Pack) -> api.Edition:
        sheet = sheet_of(pack)
        return api.Edition(sheet.name, sheet.rules, _("version {version}", version=sheet.edition))

    def new(self, pack: api.Pack, seed: int, options: Mapping[str, Any]) -> SheetState:
        return SheetState(pack=pack, random=api.Random(seed), given=read_options(sheet_of(pack), options))

    def follow_up(self, state: SheetState) -> api.Command | None:
        return SET_UP if state.stage == "set-up" else None

    def prompts(self, state: SheetState) -> list[api.Prompt]:
        offers = tuple(
            api.Offer(label, stand_in.command_for(offer), primary=not index)
            for index, (offer, label) in enumerate(state.offers)
        )
        return [api.Prompt(f"press:{state.presses}", state.prompt, (PLAYER,), offers)] if offers else []

    def run(self, turn: api.Turn[SheetState], command: api.Command) -> None:
        sheet_of(turn.state.pack)
        with self.leash():
            super().run(turn, command)

    def play(self, turn: api.Turn[SheetState], command: api.Command) -> None:
        state, desk = turn.state, Desk(turn)
        pressed = BUTTON + str(command.args.get("name")) if command.name == "button" else command.name
        try:
            if command == self.follow_up(state):
                Press(desk).set_up()
            elif pressed in dict(state.offers):
                Press(desk).press(pressed)
            elif command.name in (corrections.COUNTER, corrections.CARD, corrections.SHUFFLE) and state.offers:
                Press(desk).correct(command)
            else:
                raise api.Illegal(_("That cannot be done now."))
        except Fault as fault:
            raise Stuck(desk.sheet, desk.place, str(fault)) from None
        except RecursionError:
            raise Stuck(desk.sheet, desk.place, "Its steps and formulas are too deep within each other.") from None

    def standing(self, state: SheetState) -> api.Standing:
        sheet = sheet_of(state.pack)
        written, words = sheet.written, sheet.languages.words
        seats = [api.SeatStanding(PLAYER, _("You"), True, state.scores.get(PLAYER))]
        seats += [api.SeatStanding(one.id, words(one.name), False, state.scores.get(one.id)) for one in state.automas]
        level = next((state.table.values[name] for name in ("level", "difficulty") if name in state.table.values), "")
        spares = zip(state.automas, COLOURS.values(), strict=False)
        colours = {one.id: COLOURS.get(key(one.name), spare) for one, spare in spares}
        unit = words(written.score.unit) if written.score and written.score.unit else _("points")
        over = state.stage == "over"
        difficulty = ", ".join(filter(None, [written.name, show(level)]))
        return api.Standing(state.round, tuple(seats), difficulty, over, tuple(state.winners) * over, unit, colours)

    def view(self, state: SheetState) -> View:
        return view_of(state)

    def change_secrets(self, state: SheetState) -> None:
        sheet = sheet_of(state.pack)
        for holder in state.holders:
            for name, copies in holder.piles.items():
                if not sheet.piles[name].open:
                    copies.reverse()


GAME = Sheets()
