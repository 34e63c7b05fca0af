"""A step of Last Light: the facts that may need the pack or the table, and the changes that every rule makes."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.core.questions import Answerer, Answers, Text, as_options
from engine.core.sieve import Sieve
from engine.core.story import UNTOLD, Story
from engine.core.turn import Turn as BaseTurn
from engine.core.values import Spec
from engine.core.words import counted, read_number
from engine.last_light.model import tuning, values
from engine.last_light.model.pieces import CARDS, MAX_RESOURCES, WORTH, Card, Resource, Size, Yield
from engine.last_light.model.settings import USUAL, Settings
from engine.last_light.model.state import LastLight, Move, Seat, Ship
from engine.last_light.rules.effect_questions import effect_of
from engine.last_light.rules.kit import Kit, known_kits
from engine.last_light.rules.player import Player

T = TypeVar("T")
MAX_LIGHT = 99
MAX_PIECES, LIKELY_PIECES = 200, 20


def count_field(id: str, label: str, high: int, ready: Iterable[int], default: str = "") -> Text:
    """A number whose likely values are one press away. Any other is typed."""
    read = partial(read_number, what=label, low=0, high=high)
    return Text(id, label, read, f"0 to {high}", default, as_options(map(str, ready)))


class Turn(BaseTurn[LastLight]):
    def __init__(
        self,
        state: LastLight,
        answers: Answers | None = None,
        answerer: Answerer | None = None,
        *,
        explain: bool = True,
    ) -> None:
        super().__init__(state, answers, answerer, explain=explain)
        self.effects_begun = 0
        self.presence = ""
        """Why a human may not be there for an optional step: `player.UNATTENDED` or `player.LEAVING`."""
        self.leaves_to_rules = False
        """The acting human has left every choice of this step to the automa's rules."""
        self._kits: dict[tuple[str, str, int], Kit] = {}

    def player(self, seat: Seat) -> Player:
        """Return whoever decides for a seat. The turn that the game plays overrides this."""
        raise NotImplementedError("A turn that only reads the state has no players.")

    def settings(self, seat: Seat) -> Settings:
        """The rules that a seat plays by: an expert's, then the game's variant, then its own. None binds a human."""
        state = self.state
        tuned = tuning.TUNED.settings if seat.difficulty == "expert" else {}
        if seat.human or not (tuned or state.variant or seat.settings or state.crowding_limits_attacks):
            return USUAL
        option = {"crowding_limits_attacks": True} if state.crowding_limits_attacks else {}
        variant = state.variant.settings if state.variant else {}
        return Settings.changed({**tuned, **variant, **option, **seat.settings})

    def kit(self, seat: Seat) -> Kit:
        """The table is asked for any card's effect that the pack lacks."""
        key = seat.id, seat.faction, len(seat.techs)
        if (kit := self._kits.get(key)) is None:
            techs = tuple(seat.techs.items())
            try:
                kit = self.state.pack.derive(known_kits)(seat.faction, techs)
            except KeyError:
                kit = Kit(seat.faction, techs, partial(effect_of, self))
            self._kits[key] = kit
        return kit

    def forget_kits(self) -> None:
        """After a tech is replaced, or an effect changes."""
        self._kits.clear()

    def answered(self, id: str) -> bool:
        """Return whether the table has given this answer, which then counts as read."""
        if id in self.answers:
            self.used.setdefault(id, self.answers[id])
        return id in self.used

    def value_or_none(self, spec: Spec[T], *names: object) -> T | None:
        """A missing value is asked together with those that are printed beside it."""
        if (found := self.state.pack.get(spec, *names)) is not None:
            return found
        for text, slots in values.NEIGHBOURS.items() if self.state.brisk else ():
            missing = [slot for slot in slots if slot.key not in self.state.pack.values]
            if spec(*names) in missing and len(missing) > 2:
                self.learn(text, missing)
        return super().value_or_none(spec, *names)

    def settle(
        self, rule: str, left: Sequence[T], record: Sieve | None, *, subject: str = "", name: Callable[[T], str] = str
    ) -> T:
        """A brief story leaves a drawn tie to Why?."""
        chosen = super().settle(rule, left, record, subject=subject, name=name)
        if self.narrates and self.state.detail == "brief" and record and record.settled == "draw":
            next(event for event in reversed(self.events) if event.sieve is record).story = UNTOLD
        return chosen

    # Ships

    def speed(self, seat: Seat, size: Size) -> int:
        return 1 + self.kit(seat).bonus("speed", size)

    def dice(self, seat: Seat, size: Size) -> int:
        return self.value(values.DICE, size) + self.kit(seat).bonus("dice", size)

    def health(self, seat: Seat, size: Size) -> int:
        return self.value(values.HEALTH, size) + self.kit(seat).bonus("health", size)

    def bombards(self, seat: Seat, size: Size) -> bool:
        return self.kit(seat).bonus("bombard", size) > 0 or size in self.value(values.BOMBARDERS)

    def move_ship(self, seat: Seat, ship: Ship, destination: str) -> None:
        """Move a ship, for the picture too. The caller tells the table."""
        if self.state.moves and self.state.moves_round != self.state.round:
            self.state.moves = []
        self.state.moves_round = self.state.round
        self.state.moves.append(Move(seat.id, ship.size, ship.sector, destination))
        ship.sector = destination

    # The board

    def token_rank(self, name: str) -> int:
        """How good a sector's face-down token is, from 1 up; 0 with none."""
        sector = self.state.sectors[name]
        if not sector.token:
            return 0
        if sector.rank is not None:
            return sector.rank
        return {"inward": 4 - sector.depth, "outward": 1 + sector.depth, "equal": 1}[self.value(values.TOKEN_RANKING)]

    def free_slots(self, seat: Seat) -> list[Resource]:
        """Its empty colony slots."""
        slots = list(self.value(values.COLONY))
        for filled in seat.colony:
            if filled in slots:
                slots.remove(filled)
        return slots

    def has_good_slot(self, seat: Seat) -> bool:
        return any(slot != "grey" for slot in self.free_slots(seat))

    # A seat's books

    def pieces(self, seat: Seat) -> int:
        """How many resources it holds. A human who keeps their own books is asked once a round, so call this last."""
        if self.state.keeps_books(seat) or seat is self.state.lumos:
            return len(seat.resources)
        if seat.id not in self.state.counted:
            ready = range(LIKELY_PIECES * self.state.brisk)
            field = count_field(f"resources:{seat.id}", "Resources", MAX_PIECES, ready)
            text = f"For a tie-break: how many resources does {seat.name} hold, counted in pieces?"
            self.state.counted[seat.id] = self.ask(text, field, topic="resources", about={"seat": seat.id})
        return self.state.counted[seat.id]

    def gain(self, seat: Seat, pieces: Iterable[Yield], source: str) -> None:
        """Add resources and light. The caller tells the table."""
        gained = list(pieces)
        if light := gained.count("light"):
            self.gain_light(seat, light, source)
        resources = [piece for piece in gained if piece != "light"]
        if self.state.keeps_books(seat):
            seat.resources += resources
        elif seat.id in self.state.counted:
            self.state.counted[seat.id] += len(resources)
        seat.resources.sort(key=WORTH.__getitem__)
        del seat.resources[:-MAX_RESOURCES]

    def gain_light(self, seat: Seat, amount: int, source: str) -> None:
        seat.light += amount
        self.say("tally", "", seat=seat.id, tag=f"light:{source}", amount=amount)

    def report_light(self, seat: Seat, total: int) -> None:
        if total != seat.light:
            self.gain_light(seat, total - seat.light, "reported")
            self.note(f"{seat.name} now has {seat.light} light.")

    def pay(self, seat: Seat, cost: Iterable[Resource]) -> None:
        for piece in cost:
            if self.state.keeps_books(seat):
                seat.resources.remove(piece)
            elif self.state.counted.get(seat.id):
                self.state.counted[seat.id] -= 1

    def shuffle_in(self, seat: Seat, cards: Iterable[Card]) -> None:
        """DECK-5. A human just takes them into hand."""
        deck = sorted([*seat.deck, *cards], key=CARDS.index)
        seat.deck = deck if seat.human else self.state.random.shuffled(f"deck:{seat.id}", deck)

    @property
    def is_terse(self) -> bool:
        """The table sees the pieces, and wants no word that it can do without."""
        return self.state.has_table and self.state.detail == "brief"

    def echo(self, text: str, **details: Any) -> None:
        """Say what came up. A table that has just entered it need not read it again."""
        if not self.is_terse:
            self.note(text, **details)

    def says(self, seat: Seat, verb: str) -> str:
        """How a sentence starts: `Build` under an automa's own heading, and otherwise `Red builds`."""
        return f"{seat.name} {verb}s" if seat.human or seat.id != self.acting else verb.capitalize()

    def _with_whole(self, seat: Seat, text: str, story: Story | None) -> Story | None:
        """An order that `says` began is kept for Why? with its subject: `Blue builds a small ship, paying 1 grey.`"""
        if story is None or text.startswith(seat.name):
            return story
        verb, _, rest = text.partition(" ")
        return replace(story, whole=f"{seat.name} {verb.lower()}s {rest}")

    def tell(self, seat: Seat, text: str, rule: str = "", story: Story | None = None, **details: Any) -> None:
        """What happens to a seat: an instruction for the table if it is an automa's, else a note."""
        rule = "" if seat.human else rule
        story = self._with_whole(seat, text, story) if rule else story
        self.say("note" if seat.human else "do", text, rule, seat=seat.id, story=story, **details)

    def _shows_books(self, seat: Seat) -> bool:
        """A human in a practice game has no other way to follow their own."""
        return self.state.detail == "full" or (seat.human and not self.state.has_table)

    def book(self, seat: Seat, text: str, rule: str = "SET-7", story: Story | None = None) -> None:
        """What changes nothing on the shared board. Unless the table wants full detail, only Why? shows it."""
        if self._shows_books(seat):
            self.tell(seat, text, rule, story=story)
        elif not seat.human:
            self.why(rule, text, seat=seat.id, story=self._with_whole(seat, text, story))

    def book_note(self, text: str, rule: str, story: Story | None = None) -> None:
        """The same for what needs nobody's hands even then, such as a shuffle."""
        self.say("note" if self.state.detail == "full" else "why", text, rule, story=story)

    def tell_gain(
        self, seat: Seat, pieces: list[Yield], whence: str, rule: str = "", story: Story | None = None
    ) -> None:
        """Light is on the shared board, and an automa's resources are only in the books."""
        text = f"{self.says(seat, 'gain')} {counted(pieces)} from {whence}."
        if self._shows_books(seat):
            self.tell(seat, text, rule, story=story)
            return
        self.book(seat, text, rule or "SET-7", story)
        if self.state.has_table and (light := pieces.count("light")):
            self.tell(seat, f"{self.says(seat, 'gain')} {light} light from {whence}.")

    def paying(self, seat: Seat, cost: Iterable[Resource]) -> str:
        """How a sentence about building ends."""
        return f", paying {counted(cost)}" if self._shows_books(seat) else ""
