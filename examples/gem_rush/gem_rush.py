"""Gem Rush is a made-up game. You and the Magpie take turns to pick gems from a market, until none is left."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engine import api

WORTH = {"jade": 1, "opal": 2, "topaz": 2, "ruby": 3}
MARKET = 3
SET_BONUS = 2
HUMAN, MAGPIE = "human", "magpie"


class Options(api.Model):
    """Each field becomes an option of /game new, and of `automa simulate --set`."""

    gems: int = api.Field(3, ge=2, le=6, description="How many gems of each kind")
    ties: api.Ties = "draw"


@dataclass(kw_only=True)
class Gems(api.State):
    """A state is plain data, which is stored after every step. A field that is added later needs a default."""

    bag: list[str]
    market: list[str] = field(default_factory=list)
    held: dict[str, list[str]] = field(default_factory=lambda: {HUMAN: [], MAGPIE: []})
    round: int = 1
    magpie_is_due: bool = False

    def refill(self) -> None:
        while self.bag and len(self.market) < MARKET:
            self.market.append(self.bag.pop(0))

    def take(self, seat: str, gem: str) -> None:
        self.market.remove(gem)
        self.held[seat].append(gem)
        self.refill()

    def score(self, seat: str) -> int:
        gems = self.held[seat]
        return sum(WORTH[gem] for gem in gems) + SET_BONUS * sum(gems.count(gem) // 3 for gem in WORTH)


def magpie_turn(turn: api.Turn[Gems]) -> None:
    """A priority list is a sieve. Its record gives Why?, Bad move and Overrule with no more code."""
    state = turn.state
    turn.begin(MAGPIE, "The Magpie picks", automa=True, reveals=bool(state.bag))
    gem = turn.sieve(
        "MAG-1",
        state.market,
        api.where("completes a set", lambda gem: state.held[MAGPIE].count(gem) % 3 == 2),
        api.most("worth most", lambda gem: WORTH[gem]),
        subject="Gem to take",
    )
    state.take(MAGPIE, gem)
    turn.do(f"The Magpie takes the {gem}.", "MAG-1")


class GemRush(api.Game[Gems, api.Turn[Gems]]):
    id = "gem-rush"
    title = "Gem Rush"
    credit = "Gem Rush is a made-up example."
    help = ("Press a gem to take it. Three of a kind are worth 2 more.",)
    rules = (
        api.Rule("GEM-1", "Scoring", "Jade is worth 1, opal and topaz 2, and ruby 3. Each three of a kind add 2."),
        api.Rule("MAG-1", "The Magpie's pick", "It takes a gem that completes a set, and then the one worth most."),
    )
    options = Options
    shared_seat = True
    state_type = Gems

    def new(self, pack: api.Pack, seed: int, options: Mapping[str, Any]) -> Gems:
        chosen, random = self.read_options(options), api.Random(seed)  # All chance comes from the state's Random.
        state = Gems(pack=pack, random=random, ties=chosen.ties, bag=random.shuffled("bag", [*WORTH] * chosen.gems))
        state.refill()
        return state

    def prompts(self, state: Gems) -> list[api.Prompt]:
        if state.magpie_is_due or not state.market:
            return []
        offers = [
            api.Offer(gem.capitalize(), api.Command("take", args={"gem": gem})) for gem in sorted({*state.market})
        ]
        return [api.Prompt(f"take:{state.round}", "Which gem do you take?", (HUMAN,), tuple(offers))]

    def follow_up(self, state: Gems) -> api.Command | None:
        return api.Command("magpie", MAGPIE) if state.magpie_is_due else None

    def play(self, turn: api.Turn[Gems], command: api.Command) -> None:
        state = turn.state
        if command == self.follow_up(state):
            magpie_turn(turn)
            state.round += bool(state.market)
        elif command.name == "take" and self.prompts(state):
            gem = api.match(str(command.args.get("gem")), sorted({*state.market}), "gem in the market")
            state.take(HUMAN, gem)
            turn.note(f"You take the {gem}.", reveals=bool(state.bag))
        else:
            raise api.Illegal("That cannot be done now.")
        state.magpie_is_due = not state.magpie_is_due

    def standing(self, state: Gems) -> api.Standing:
        seats = tuple(api.SeatStanding(id, id.capitalize(), id == HUMAN, state.score(id)) for id in (HUMAN, MAGPIE))
        best, over = max(map(state.score, state.held)), not state.market
        winners = tuple(seat.id for seat in seats if over and seat.score == best)
        return api.Standing(state.round, seats, "normal", over, winners)

    def view(self, state: Gems) -> dict[str, Any]:
        """Return only what everyone may see. With no `face`, Board shows this as it stands."""
        held = {seat.capitalize(): api.counted(gems) for seat, gems in state.held.items()}
        return {"market": state.market, "bag": api.plural(len(state.bag), "gem"), "held": held}

    def change_secrets(self, state: Gems) -> None:
        state.bag.reverse()


GAME = GemRush()
