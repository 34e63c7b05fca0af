"""A seat assigns one salvo's hits. An automa does so by CMB-2 and CMB-3."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, product

from engine.core.phrases import Phrase, Words, _, n_, on_lines
from engine.core.sieve import Criterion, least, most
from engine.last_light.cards.kinds.changes import Health
from engine.last_light.model import names
from engine.last_light.model.pieces import BIGNESS, SIZES, Size
from engine.last_light.model.settings import Settings
from engine.last_light.model.state import Seat
from engine.last_light.rules import rivals, ship_words
from engine.last_light.rules.combat import damage
from engine.last_light.rules.combat.damage import Target
from engine.last_light.rules.happening import Salvo
from engine.last_light.rules.player import AskHuman
from engine.last_light.rules.turn import Turn

EXTRACTOR = "extractor"


def _owner(target: Target) -> Seat:
    return target.owner


def _cheapest(pool: list[Target], sizes: list[Size]) -> int:
    """Return the fewest hits that destroy ships of these sizes."""
    return sum(
        sum(sorted(one.left for one in pool if one.ship.size == size)[: sizes.count(size)]) for size in set(sizes)
    )


def best_kills(pool: list[Target], hits: int, *, most_first: bool = True) -> list[Size]:
    """Return the sizes to destroy, largest first: as many ships as possible, then the largest; or the largest alone."""
    ships = sorted([(one.left, one.ship.size) for one in pool if one.left <= hits])
    return list(_best_kills(tuple(ships), hits, most_first))


@lru_cache(maxsize=1024)
def _best_kills(ships: tuple[tuple[int, Size], ...], hits: int, most_first: bool) -> tuple[Size, ...]:
    """Each ship is given by the hits that destroy it and its size, the weakest first."""
    small, medium, large = (list(accumulate([left for left, one in ships if one == size], initial=0)) for size in SIZES)
    _, larges, mediums, smalls = max(
        ((larges + mediums + smalls) * most_first, larges, mediums, smalls)
        for (larges, on_large), (mediums, on_medium) in product(enumerate(large), enumerate(medium))
        if (smalls := bisect_right(small, hits - on_large - on_medium) - 1) >= 0
    )
    return (SIZES[2],) * larges + (SIZES[1],) * mediums + (SIZES[0],) * smalls


class Volley:
    """A Volley is one size's hits in one sector.

    Nothing is changed while it plans, so CMB-3's order holds throughout.
    """

    def __init__(self, turn: Turn, settings: Settings, pool: list[Target], hits: int) -> None:
        self.turn, self.settings, self.pool, self.hits = turn, settings, list(pool), hits
        self._preferred: list[Seat] = []

    def kills(self) -> list[Target]:
        """Return the ships to destroy. They leave the pool, and their hits are spent."""
        if not self.settings.kills_before_opponent and len({target.owner.id for target in self.pool}) > 1:
            return self._kills_by_opponent()
        most_first = self.settings.kill_order[0] == "most_ships"
        sizes = best_kills(self.pool, self.hits, most_first=most_first)
        if sizes and self.turn.explain:
            text = n_(
                "The most that {count} hit can destroy is {ships}.",
                "The most that {count} hits can destroy is {ships}.",
                self.hits,
            )
            self.turn.why("CMB-2", text.filled(ships=names.fleet(sizes)))
        chosen = []
        for index, size in enumerate(sizes):
            rest = sizes[index + 1 :]
            options = [
                target
                for target in self.pool
                if target.ship.size == size
                and target.left + _cheapest([other for other in self.pool if other is not target], rest) <= self.hits
            ]
            chosen.append(self._choose(options, f"Owner of the {size} ship to destroy", sizes[index:]))
            self.pool.remove(chosen[-1])
            self.hits -= chosen[-1].left
        return chosen

    def _kills_by_opponent(self) -> list[Target]:
        kills: list[Target] = []
        waiting, self.pool = self.pool, []
        while waiting and self.hits:
            owner = self._choose(waiting, "Opponent to fire on", []).owner
            volley = Volley(self.turn, self.settings, [one for one in waiting if one.owner is owner], self.hits)
            kills += volley.kills()
            self.pool, self.hits = self.pool + volley.pool, volley.hits
            waiting = [one for one in waiting if one.owner is not owner]
        self.pool += waiting
        return kills

    def survivor(self) -> Target:
        """Return the ship for the hits that destroy nothing."""
        ranks = [BIGNESS[one.ship.size] if self.settings.spare_hits_on_largest else -one.left for one in self.pool]
        best = [target for target, rank in zip(self.pool, ranks, strict=True) if rank == max(ranks)]
        return self._choose(best, "Owner of the ship to damage", [])

    def _all_die(self, targets: list[Target], sizes: list[Size]) -> bool:
        """Return whether the kills still to be made take every one of these ships, so that their order is no choice."""
        if not sizes or len(targets) > sizes.count(sizes[0]):
            return False
        others = [one for one in self.pool if not any(one is target for target in targets)]
        return sum(target.left for target in targets) + _cheapest(others, sizes[len(targets) :]) <= self.hits

    def _choose(self, options: list[Target], subject: str, sizes: list[Size]) -> Target:
        if len(options) == 1:
            return options[0]
        turn = self.turn
        by_owner: dict[str, Target] = {}
        for target in sorted(options, key=lambda target: (target.left, -target.ship.damage)):
            by_owner.setdefault(target.owner.id, target)
        weakest = [by_owner[id] for id in dict.fromkeys(target.owner.id for target in options)]
        if len(weakest) == 1 or self._all_die(options, sizes):
            return weakest[0]
        doomed: list[Target] = []

        def any_if_all_die(tied: list[Target]) -> list[Target]:
            theirs = [one for one in options if any(one.owner is target.owner for target in tied)]
            doomed.extend(tied if self._all_die(theirs, sizes) else ())
            return doomed[:1]

        def as_before(tied: list[Target]) -> list[Target]:
            return [target for owner in self._preferred for target in tied if target.owner is owner][:1]

        criteria: list[Criterion[Target]] = [
            *rivals.strongest_first(turn, self.settings, _owner),
            least(_("Fewest hits spent"), lambda target: target.left, rule="CMB-2", ruling=True)
            if sizes
            else most(_("Most damaged"), lambda target: target.ship.damage, rule="CMB-2", ruling=True),
            Criterion(_("Any, if all are destroyed"), any_if_all_die),
            Criterion(_("The one that it has already chosen with these hits"), as_before),
        ]
        chosen = turn.sieve(
            "CMB-3",
            weakest,
            *criteria,
            subject=subject,
            name=lambda target: target.owner.id,
            label=lambda target: target.owner.label,
            topic=_("Whose ship it fires on"),
        )
        self._preferred += [] if doomed else [chosen.owner]
        return chosen


def assign(turn: Turn, salvo: Salvo) -> None:
    turn.player(salvo.seat).decide(lambda: _by_rules(turn, salvo), lambda ask: _by_hand(turn, ask, salvo))


def _by_rules(turn: Turn, salvo: Salvo) -> None:
    """Spare hits go on a guarded extractor only if they destroy it."""
    seat, sector = salvo.seat, salvo.sector
    volley = Volley(turn, turn.settings(seat), damage.targets(turn, seat, sector), salvo.hits)
    kills, shelling = volley.kills(), 0
    if (
        volley.hits
        and (volley.settings.spare_hit_bombards or not volley.pool)
        and damage.may_bombard(turn, salvo, guarded=bool(volley.pool))
    ):
        needed = damage.extractor_left(turn, sector)
        shelling = needed if volley.hits >= needed else 0 if volley.pool else volley.hits
    spare = volley.hits - shelling
    scratched = volley.survivor() if spare and volley.pool else None
    for target in kills:
        damage.hit_ship(turn, seat, target, target.left, "CMB-2", salvo)
    if shelling:
        damage.hit_extractor(turn, seat, sector, "CMB-2", shelling, salvo)
    if scratched:
        damage.hit_ship(turn, seat, scratched, spare, "CMB-2", salvo)


def _label(owner: Seat, unit: Words, left: int) -> Phrase:
    text = n_("{seat}: {unit} ({count} hit to destroy)", "{seat}: {unit} ({count} hits to destroy)", left)
    return text.filled(seat=owner.label, unit=unit)


def _reinforced(turn: Turn, pool: list[Target]) -> list[Words]:
    """Say why some of these take more hits than their size suggests."""
    kinds = {(one.owner.id, one.ship.size): one.owner for one in pool}
    text = _("{seat}'s {ships} have {health}.")
    return [
        text.filled(seat=owner.label, ships=names.ships_of_size(size), health=ship_words.health(turn, owner, size))
        for (_id, size), owner in kinds.items()
        if turn.bonus(owner, Health, size)
    ]


def _by_hand(turn: Turn, ask: AskHuman, salvo: Salvo) -> None:
    """The player names a target, which takes hits until it is destroyed. A target's id starts with its owner's."""
    seat, sector = salvo.seat, salvo.sector
    while salvo.hits:
        pool = damage.targets(turn, seat, sector)
        ships = {f"{one.owner.id} {one.ship.size} {one.left}": one for one in pool}
        options = {id: _label(one.owner, names.ships(1, one.ship.size), one.left) for id, one in ships.items()}
        needed = damage.extractor_left(turn, sector) if damage.may_bombard(turn, salvo, guarded=bool(pool)) else 0
        if needed and (owner := turn.state.controller(sector)):
            options[EXTRACTOR] = _label(owner, _("the extractor"), needed)
        if not options:
            return
        chosen = next(iter(options))
        if len(options) > 1 and salvo.hits < sum(target.left for target in pool) + needed:
            text = n_(
                "You have {count} hit to assign at {place}. What do you fire on?",
                "You have {count} hits to assign at {place}. What do you fire on first?",
                salvo.hits,
                place=names.sector(sector),
            )
            chosen = ask(f"target:{seat.id}:{sector}", on_lines(text, *_reinforced(turn, pool)), options)
        spent = min(salvo.hits, needed if chosen == EXTRACTOR else ships[chosen].left)
        salvo.hits -= spent
        if chosen == EXTRACTOR:
            damage.hit_extractor(turn, seat, sector, hits=spent, salvo=salvo)
        else:
            damage.hit_ship(turn, seat, ships[chosen], spent, salvo=salvo)
