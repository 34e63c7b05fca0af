"""A Command seat's attack, sector by sector and size by size."""

from msgspec.structs import replace

from engine.core.words import plural
from engine.last_light.cards.effects import Power
from engine.last_light.model.pieces import SIZES, Size, place
from engine.last_light.model.state import Seat, Ship, Task
from engine.last_light.rules import powers, ship_words, story
from engine.last_light.rules.combat import damage, dice
from engine.last_light.rules.combat.assign import Volley
from engine.last_light.rules.combat.damage import Target
from engine.last_light.rules.player import Ask
from engine.last_light.rules.turn import Turn

EXTRACTOR = "extractor"


def _with_a_target(turn: Turn, seat: Seat, owner: Seat) -> list[Ship]:
    guarded = turn.state.enemy_sectors(seat)
    return [
        replace(ship)
        for ship in owner.ships
        if ship.sector in guarded or damage.may_bombard(turn, seat, owner, ship.size, ship.sector, guarded=False)
    ]


def plan(turn: Turn, seat: Seat) -> Task | None:
    """The ships that will fire, copied before any damage: one that is destroyed meanwhile still fires."""
    lumos = turn.state.lumos if turn.state.lumos_side() is seat else None
    task = Task("attack", seat.id, ships=_with_a_target(turn, seat, seat))
    task.lumos = _with_a_target(turn, seat, lumos) if lumos else []
    return task if task.ships or task.lumos else None


def would_fire(turn: Turn, seat: Seat) -> bool:
    return plan(turn, seat) is not None


def sectors_of(task: Task) -> list[str]:
    return list(dict.fromkeys(ship.sector for ship in task.ships + task.lumos))


def resolve(turn: Turn, seat: Seat, task: Task) -> None:
    """CMB-1."""
    state = turn.state
    fleets = [(seat, task.ships)]
    if state.lumos and state.lumos_side() is seat:
        fleets.append((state.lumos, task.lumos))
    for sector in sectors_of(task):
        turn.say("tally", "", tag="battle:")
        if len(_sizes_in(sector, task.ships)) > len(seat.ships_at(sector)):
            text = f"Damage is simultaneous, so the ships just lost in {place(sector)} still fire."
            short = "Ships just lost still fire."
            turn.note(short if turn.is_terse else text, story=turn.story(short))
        present = [(owner, _sizes_in(sector, ships)) for owner, ships in fleets]
        groups = [
            (owner, size, count)
            for size in sorted(SIZES, key=turn.settings(seat).firing_order.index)
            for owner, sizes in present
            if (count := sizes.count(size))
        ]
        if state.dice == "table" and state.brisk and state.hits is None:
            _ask_for_all_rolls(turn, seat, sector, groups)
        for owner, size, count in groups:
            if _can_fire(turn, seat, owner, size, sector):
                _fire(turn, seat, owner, size, sector, count)


def _sizes_in(sector: str, ships: list[Ship]) -> list[Size]:
    return [ship.size for ship in ships if ship.sector == sector]


def _can_fire(turn: Turn, seat: Seat, owner: Seat, size: Size, sector: str) -> bool:
    return bool(damage.targets(turn, seat, sector)) or damage.may_bombard(
        turn, seat, owner, size, sector, guarded=False
    )


def _ask_for_all_rolls(turn: Turn, seat: Seat, sector: str, groups: list[tuple[Seat, Size, int]]) -> None:
    """One form a battle. Each size then finds its roll among the answers."""
    throws = [
        dice.Throw(owner, size, sector, count * turn.dice(owner, size), bool(_abilities(turn, owner, size)))
        for owner, size, count in groups
        if _can_fire(turn, seat, owner, size, sector)
    ]
    if throws and not dice.offer_to_roll(turn):
        dice.ask(turn, throws)


def _abilities(turn: Turn, owner: Seat, size: Size) -> list[tuple[str, Power]]:
    return powers.with_trigger(turn, owner, "symbol", size)


def _tell_roll(turn: Turn, seat: Seat, owner: Seat, size: Size, sector: str, count: int, roll: dice.Roll) -> None:
    (hits, symbols), rolled = roll, count * turn.dice(owner, size)
    shown = plural(hits, "hit") + f" and {plural(symbols, 'symbol')}" * bool(symbols)
    text = f"{place(sector)}: {owner.name} rolls {dice.named(rolled)} for {plural(count, f'{size} ship')}: {shown}."
    if turn.is_terse:
        text = f"{place(sector)}: {shown} from {count} {'Lumos ' * (owner is not seat)}{size}."
    told = story.roll(turn, seat, sector, text, hits)
    turn.note(text, "" if seat.human else "CMB-1", reveals=turn.state.dice == "bot", story=told)


def _fire(turn: Turn, seat: Seat, owner: Seat, size: Size, sector: str, count: int) -> None:
    abilities = _abilities(turn, owner, size)
    rolled = count * turn.dice(owner, size)
    hits, symbols = dice.roll(turn, owner, size, sector, rolled, symbols_count=bool(abilities))
    if turn.tells:
        _tell_roll(turn, seat, owner, size, sector, count, dice.Roll(hits, symbols))
    for name, power in abilities * symbols:
        if extra := sum(effect.amount for effect in power.effects if effect.kind == "hits"):
            turn.note(f"{name} adds {plural(extra, 'hit')}.", story=story.extra_hits(turn, seat, sector, name, extra))
        hits += extra
        powers.apply(turn, seat, power.effects, powers.Source(name))
    if hits:
        kills: list[Target] = []
        left = [hits]
        turn.player(seat).decide(
            lambda: _assign_as_automa(turn, seat, owner, size, sector, left[0], kills),
            lambda ask: _assign_as_human(turn, ask, seat, owner, size, sector, left, kills),
        )
        for _kill in kills:
            powers.trigger(turn, owner, "destroy", size)


def _assign_as_automa(
    turn: Turn, seat: Seat, owner: Seat, size: Size, sector: str, hits: int, lost: list[Target]
) -> None:
    """CMB-2."""
    volley = Volley(turn, turn.settings(seat), damage.targets(turn, seat, sector), hits)
    kills = volley.kills()
    to_spare = volley.hits > 0 and (volley.settings.spare_hit_bombards or not volley.pool)
    bombards = to_spare and damage.may_bombard(turn, seat, owner, size, sector, guarded=bool(volley.pool))
    spare = volley.hits - bombards
    scratched = volley.survivor() if spare and volley.pool else None
    for target in kills:
        damage.hit_ship(turn, seat, target, target.left)
    if bombards:
        damage.hit_extractor(turn, seat, sector, "CMB-2")
    if scratched:
        damage.hit_ship(turn, seat, scratched, spare, "CMB-2")
    lost += kills


def _label(target: Target) -> str:
    return f"{target.owner.name} {target.ship.size} ({plural(target.left, 'hit')} to destroy)"


def _reinforced(turn: Turn, pool: list[Target]) -> list[str]:
    """Why some of these take more hits than their size suggests."""
    kinds = {(one.owner.id, one.ship.size): one.owner for one in pool}
    return [
        f"{owner.name} {size}: {ship_words.health(turn, owner, size)}"
        for (_, size), owner in kinds.items()
        if turn.kit(owner).bonus("health", size)
    ]


def _assign_as_human(
    turn: Turn, ask: Ask, seat: Seat, owner: Seat, size: Size, sector: str, left: list[int], lost: list[Target]
) -> None:
    """The player names a target, which takes hits until it is destroyed."""
    while hits := left[0]:
        pool = damage.targets(turn, seat, sector)
        options = {_label(target): target for target in pool}
        bombards = damage.may_bombard(turn, seat, owner, size, sector, guarded=bool(pool))
        names = [*options, *[EXTRACTOR] * bombards]
        if not names:
            break
        if hits >= sum(target.left for target in pool) + bombards:
            names = names[:1]
        text = f"{plural(hits, 'hit')} to assign in {place(sector)}. What do you fire on?"
        if turn.narrates and len(names) > 1:
            text = "\n".join([text, *_reinforced(turn, pool)])
        chosen = ask(f"target:{seat.id}:{sector}", text, {name: name for name in names})
        if chosen == EXTRACTOR:
            damage.hit_extractor(turn, seat, sector)
            left[0] -= 1
            continue
        spent = min(hits, options[chosen].left)
        lost += [options[chosen]] * damage.hit_ship(turn, seat, options[chosen], spent)
        left[0] -= spent
