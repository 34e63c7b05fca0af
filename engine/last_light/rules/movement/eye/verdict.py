"""What a reveal needs to know of distances, by eye: one yes or no at most."""

from engine.core.once import once
from engine.core.questions import Choice, as_options
from engine.core.words import listed
from engine.last_light.model.state import Seat
from engine.last_light.rules.movement.eye import asking, wording
from engine.last_light.rules.movement.eye.hints import Hint, Outlook
from engine.last_light.rules.turn import Turn

_YES_OR_NO = as_options({"yes": "Yes", "no": "No"})


class Verdict:
    """Answers what is known, and otherwise as `supposed` says.

    One supposition serves both doubts: where it is in doubt whether any ship would move, an attack is the likely way.
    """

    def __init__(self, turn: Turn, seat: Seat) -> None:
        self.outlook = Outlook(turn, seat)
        if not seat.shown:
            self.outlook.colour = ""  # A hint would betray it.
        self.supposed = False
        self.doubts_moves = self.doubts_reach = False

    @property
    def is_in_doubt(self) -> bool:
        return self.doubts_moves or self.doubts_reach

    @once
    def _hints(self) -> list[Hint]:
        """Those of the ships that might move."""
        hints = self.outlook.hints()
        stay = [hint for hint in hints if self.outlook.is_settled(hint) and hint.may_stay]
        return [hint for hint in hints if hint not in stay]

    def would_move(self) -> bool:
        """MOV-1. A ship that has no reason to stay is taken to find a way."""
        if not self._hints or not all(hint.may_stay for hint in self._hints):
            return bool(self._hints)
        self.doubts_moves = True
        return self.supposed

    def has_target_in_reach(self) -> bool:
        """DECK-3."""
        if self.outlook.has_target_in_reach():
            return True
        if not self._possible_targets:
            return False
        self.doubts_reach = True
        return self.supposed

    @once
    def _possible_targets(self) -> list[tuple[str, int, str]]:
        outlook = self.outlook
        pairs = [(ship, target) for ship in outlook.undecided for target in outlook.targets(ship)]
        return [outlook.hop(*pair) for pair in pairs if outlook.reaches(*pair) is None]

    def ask(self) -> None:
        """Have the table settle the doubt."""
        outlook, name = self.outlook, self.outlook.seat.name
        if self.doubts_moves:
            kind, judged, about = "moves", f"a ship of {name}'s would move", wording.data(outlook, self._hints)
            text = f"Would any of these move? Leave them where they are.\n{wording.text(outlook, self._hints)}"
        else:
            kind, judged, about = "target", f"{name} has a target in reach", {"hops": self._possible_targets}
            text = f"Can any {name} ship reach an enemy ship?{self._abilities()}"
        field = Choice(asking.field_id(outlook, kind, text, about), "Yes or no", _YES_OR_NO)
        self.supposed = asking.ask(outlook, kind, text, field, **about) == "yes"
        if not (self.doubts_moves or self.supposed):
            outlook.space.keep(dict.fromkeys(self._possible_targets, False))
        rule = "MOV-1" if self.doubts_moves else "DECK-3"
        outlook.turn.why(rule, f"The table judged by eye whether {judged}: {'yes' if self.supposed else 'no'}.")

    def _abilities(self) -> str:
        outlook = self.outlook
        ships = {ship.size: ship for ship in outlook.undecided}.values()
        fast = [f" Its {ship.size} ships move {outlook.speed(ship)}." for ship in ships if outlook.speed(ship) > 1]
        bombard = [ship.size for ship in ships if outlook.rival_planets and outlook.bombards(ship)]
        return "".join(fast) + f" Extractors count for its {listed(bombard)}." * bool(bombard)
