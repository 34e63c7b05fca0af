"""The movement code looks only as far as it must. Here it meets a reading of the rules that looks at everything."""

from copy import deepcopy
from random import Random

import pytest

from engine.last_light.board import board
from engine.last_light.game import GAME
from engine.last_light.model.pieces import BIGNESS
from engine.last_light.model.state import Sector, Ship
from engine.last_light.rules.movement import fleet
from engine.last_light.rules.turn import Turn


def best(options, key):
    return [option for option in options if key(option) == min(map(key, options))]


def sift(options, *tests):
    for test in tests:
        options = test(options) or options
    return options


def having(test):
    return lambda options: [option for option in options if test(option)]


class Book:
    """Red's moves with practice values, every tie going to the first name. `could_move` tries the other names too."""

    def __init__(self, state, speeds):
        self.could_move = False
        self.sectors, self.far, self.speeds = state.sectors, board.chart_of(state), speeds
        self.red, self.blue = state.seats
        self.undecided, self.done, self.moves = list(self.red.ships), [], []

    def dice(self, ships, sector):
        return sum(BIGNESS[ship.size] for ship in ships if ship.sector == sector)

    def enemy(self, sector):
        return self.dice(self.blue.ships, sector)

    def defends(self, ship):
        return ship.sector in self.red.planets and self.enemy(ship.sector)

    def reaches(self, ship, sector):
        return self.far[ship.sector][sector] <= self.speeds[ship.size]

    def possible(self, sector):
        free = [ship for ship in self.undecided if ship.sector == sector or not self.defends(ship)]
        return self.dice(self.done, sector) + sum(BIGNESS[ship.size] for ship in free if self.reaches(ship, sector))

    def buildable(self, sector):
        return self.sectors[sector].planet and sector not in self.red.planets + self.blue.planets

    def has_site(self, sectors):
        return "purple" not in self.red.colony or any(self.buildable(at) and not self.enemy(at) for at in sectors)

    def company(self, ship, sector):
        return any(other is not ship and other.sector == sector for other in self.red.ships)

    def crowded(self, ship, sector):
        nearer = sum(self.far[other.sector][sector] < self.far[ship.sector][sector] for other in self.red.ships)
        here = self.sectors[sector]
        lone = here.planet and here.depth == 3 and self.far["red-home"][sector] == 1 and not self.enemy(sector)
        return nearer >= (1 if lone else 2)

    def is_target(self, ship, sector):
        if enemy := self.enemy(sector):
            return self.dice(self.done, sector) < 2 * enemy <= 4 * self.possible(sector)
        bombarded = any(other.size == "large" and other.sector == sector for other in self.done)
        return ship.size == "large" and sector in self.blue.planets and not bombarded

    def peaceful(self, ship):
        at, away = self.sectors, self.far[ship.sector].__getitem__
        others = [name for name in at if name not in self.red.planets]
        takes = [name for name in others if at[name].planet and (self.buildable(name) or ship.size == "large")]
        wanted = [
            ([] if self.has_site(one.sector for one in self.red.ships) else takes, away),
            (
                [
                    n
                    for n in takes
                    if at[n].planet == self.red.achievement and (self.enemy(n) or not self.company(ship, n))
                ],
                away,
            ),
            ([name for name in others if at[name].planet or not at[name].depth], lambda name: at[name].depth),
            ([name for name in others if at[name].planet and at[name].token], lambda name: -at[name].rank),
            ([name for name in others if at[name].token and not at[name].planet], lambda name: 0),
        ]
        return [lambda left, pool=pool, key=key: best([n for n in left if n in pool], key) for pool, key in wanted]

    def goal(self, ship):
        at, later = self.sectors, self.peaceful(ship)
        if self.defends(ship):
            return 3, [ship.sector]
        routed = [name for name in sorted(at) if name in self.far[ship.sector]]
        if targets := [name for name in routed if self.reaches(ship, name) and self.is_target(ship, name)]:
            return 4, sift(
                targets,
                having(lambda name: name in self.red.planets),
                having(lambda name: self.possible(name) >= self.enemy(name)),
                having(lambda name: at[name].planet),
                having(lambda name: name in self.blue.planets and ship.size == "large"),
                lambda left: best(left, lambda name: at[name].depth),
                *later,
            )
        for pool in [name for name in routed if not self.crowded(ship, name)], routed * (ship.sector == "red-home"):
            for number, keep in enumerate(later):
                if offered := keep(pool):
                    return 5 + number, sift(offered, *later[number + 1 :])
        return 10, [ship.sector]

    def stop(self, ship, goal, destination):
        at, away = self.sectors, self.far[ship.sector]
        on_route = [name for name in sorted(at) if away[name] + self.far[name][destination] == away[destination]]
        safe = [
            n for n in on_route if away[n] == 0 or (self.reaches(ship, n) and 2 * self.possible(n) >= self.enemy(n))
        ]
        stop = sift(
            best(safe, lambda name: -away[name]),
            lambda left: best([name for name in left if at[name].token], lambda name: -at[name].rank),
            having(lambda name: self.buildable(name) and not self.enemy(name) and not self.company(ship, name)),
            lambda left: best(left, lambda name: at[name].depth),
        )[0]
        rest = [other.sector for other in self.red.ships if other is not ship]
        holds = goal != 4 and self.has_site([*rest, ship.sector]) and not self.has_site([*rest, stop])
        return ship.sector if holds else stop

    def play(self):
        while self.undecided:
            plans = []
            for ship in self.undecided:
                goal, destinations = self.goal(ship)
                tied = best(destinations, self.far[ship.sector].__getitem__)
                order = goal, -BIGNESS[ship.size], self.far[ship.sector][tied[0]], ship.sector
                plans.append((order, ship, tied))
            order, ship, tied = min(plans, key=lambda plan: plan[0])
            self.could_move |= any(self.stop(ship, order[0], one) != ship.sector for one in tied)
            if (stop := self.stop(ship, order[0], tied[0])) != ship.sector:
                self.moves.append((ship.size, ship.sector, stop))
                ship.sector = stop
            self.undecided.remove(ship)
            self.done.append(ship)
        return self.moves


def random_position(random):
    state = GAME.new(GAME.packs["practice"], 0, {"humans": 0, "automas": 2, "ties": "table"})
    state.sectors = {"Centre": Sector(0), "red-home": Sector(3)}
    for name in "ABDEFGHIJ":
        colour, token = random.choice(["", "", "jade", "rust"]), random.random() < 0.3
        state.sectors[name] = Sector(random.randint(1, 3), colour, token=token, rank=random.randint(1, 2))
    names = list(state.sectors)
    state.space.links = [random.sample(names, 3) for _ in range(random.randint(4, 9))]
    for seat, most in zip(state.seats, (6, 4), strict=True):
        places = random.sample(names, 3) + [seat.home] * (seat.id == "red")
        sizes = random.choices(["small", "medium", "large"], [3, 2, 1], k=random.randint(1, most))
        seat.ships = [Ship(size, random.choice(places)) for size in sizes]
    for name in (name for name in names if state.sectors[name].planet and random.random() < 0.4):
        random.choice(state.seats).planets.append(name)
    red = state.seats[0]
    red.settings = {"trades_places": True, "helpers_must_come": False}  # Those rulings have their own positions.
    red.colony, red.achievement = random.choice([["grey"], ["grey", "purple"]]), random.choice(["", "jade"])
    return state


@pytest.mark.parametrize("explain", [False, True])
def test_random_positions(explain):
    random, verdicts = Random(int(explain)), set()
    for _ in range(300):
        state = random_position(random)
        speeds = {size: random.choice([1, 1, 2, 3]) for size in BIGNESS}
        if state.supply(state.seats[0], "extractor") < 1:
            continue
        book = Book(deepcopy(state), speeds)
        expected, shown = book.play(), repr((state.seats, state.sectors, state.space.links, speeds))
        turn = Turn(state, answerer=lambda tie: {tie.id: tie.fields[0].options[0].id}, explain=explain)
        turn.speed = lambda seat, size, sector="", speeds=speeds: speeds[size]
        assert fleet.would_move(turn, state.seats[0]) is book.could_move, shown
        verdicts.add(book.could_move)
        fleet.move_fleet(turn, state.seats[0])
        assert [(move.size, move.origin, move.destination) for move in state.moves] == expected, shown
    assert verdicts == {True, False}
