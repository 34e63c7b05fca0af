"""A human's action in a box game: they play it on the table, and report what the automas care about."""

from typing import Any

from engine.core.errors import Illegal, Malformed
from engine.core.prompts import Offer, Prompt
from engine.core.questions import Answers, Choice, Field, Number, Several, Text, as_options
from engine.core.state import NEXT, Command
from engine.core.values import read_name
from engine.core.words import fold, match, plural, read_bag, split
from engine.last_light import building, techs, tokens
from engine.last_light.actions import trade
from engine.last_light.combat import attack, damage
from engine.last_light.human import choices
from engine.last_light.human.guided import gift_offers
from engine.last_light.human.opening import commanded
from engine.last_light.pieces import SIZES, Size, place
from engine.last_light.space import board
from engine.last_light.state import Seat, Task
from engine.last_light.turn import Turn

REPORT = "report"
NO_SITE = "-"
MAX_LIGHT = 99

_WORDS = {
    "research": ("Did your light change, or did you build a ship tech?", "Neither"),
    "mine": ("Did a card of yours change your light?", "No"),
    "construct": ("What did you build?", "Nothing"),
    "refresh": ("Did a card of yours change your light?", "No"),
    "move": ("Where did your ships go?", "Nothing moved"),
    "attack": ("What did your attack do?", "No damage"),
}


def prompt(turn: Turn, seat: Seat, task: Task) -> Prompt:
    id = f"{turn.state.round}:{task.kind}:{seat.id}"
    if task.kind == "trade":
        text = f"{seat.name}, make your trades on the table. Who gets the gift?"
        return Prompt(id, text, (seat.id,), tuple(gift_offers(turn.state, seat)))
    question, nothing = _WORDS[task.kind]
    expected = task.kind in ("construct", "move", "attack")
    offers = (Offer(nothing, Command(NEXT), not expected), Offer("Report", Command(REPORT), expected))
    return Prompt(
        id, f"{seat.name}, play it on the table. {question} I have you at {seat.light} light.", (seat.id,), offers
    )


def act(turn: Turn, seat: Seat, task: Task, command: Command) -> bool:
    """Carry out a command that the prompt offered. That always finishes the task."""
    if command.name == "gift":
        trade.give(turn, seat, turn.state.seat(command.args["to"]))
    elif command.name == REPORT:
        _REPORTS.get(task.kind, _light_alone)(turn, seat, task)
    if task.kind == "move":
        tokens.flip_all(turn, seat)
    return True


def _form(turn: Turn, seat: Seat, text: str, fields: list[Field]) -> Answers:
    """The fields, and the seat's light, which any card may have changed."""
    light = Number("light", "Your light now", 0, MAX_LIGHT, default=min(seat.light, MAX_LIGHT))
    given = turn.form(text, [*fields, light], seat=seat.id, topic="report")
    if given["light"] != seat.light:
        turn.gain_light(seat, given["light"] - seat.light, "reported")
        turn.note(f"{seat.name} now has {seat.light} light.")
    return given


def _light_alone(turn: Turn, seat: Seat, task: Task) -> None:
    _form(turn, seat, "How much light do you have now?", [])


def _fitted(typed: Any) -> list[str]:
    """`Flak on medium`, each."""
    found: list[str] = []
    for entry in (entry for entry in split(typed) if fold(entry) != "none"):
        words = entry.split()
        words = words[:-1] if fold(words[-1]) in ("ship", "ships") else words
        name = words[:-2] if len(words) > 2 and fold(words[-2]) == "on" else words[:-1]
        if not name or len(found) >= 10:
            raise Malformed("Give up to 10 techs, each with its ship size, as in “Flak on medium”.")
        found.append(f"{read_name(' '.join(name))} on {match(words[-1], SIZES, 'ship size')}")
    return found


def _research(turn: Turn, seat: Seat, task: Task) -> None:
    field = Text("ship techs", "Ship techs built", _fitted, "such as: Flak on medium", required=False)
    for entry in _form(turn, seat, "Your Research", [field])[field.id]:
        typed, _, size = entry.rpartition(" on ")
        (name,) = techs.recognise(turn, [typed])
        seat.techs[name] = match(size, SIZES, "ship size")
        turn.note(f"{seat.name} builds {name} on its {size} ships.")
    turn.kit(seat)  # Asks for the effects now, while the cards are in hand.


def _construct(turn: Turn, seat: Seat, task: Task) -> None:
    def read_ships(typed: Any) -> list[Size]:
        sizes = read_bag(
            [word for word in " ".join(split(typed)).split() if fold(word) not in ("ship", "ships")], SIZES, "ship size"
        )
        for size in SIZES:
            if sizes.count(size) > (left := building.available(turn.state, seat, size)):
                raise Illegal(f"You have {plural(left, f'{size} ship')} off the board, not {sizes.count(size)}.")
        return sizes

    ships = Text("ships", "Ships built", read_ships, "such as: 2 small, 1 large", required=False)
    sites = as_options({NO_SITE: "No extractor"} | {site: site for site in building.sites(turn, seat)})
    given = _form(turn, seat, "Your Construct", [ships, Choice("site", "Extractor", sites, NO_SITE)])
    for size in given["ships"]:
        building.build_ship(turn, seat, size, choices.holder(turn, seat, size))
    if given["site"] != NO_SITE:
        building.place_extractor(turn, seat, given["site"])


def _move(turn: Turn, seat: Seat, task: Task) -> None:
    ships = commanded(turn.state, seat)
    ids = [turn.unique(f"to:{owner.id}:{ship.size}:{ship.sector}") for owner, ship in ships]
    labels = [f"{owner.name} {ship.size} from {place(ship.sector)}" for owner, ship in ships]
    moving = list(range(len(ships)))
    if len(ships) > 4:
        options = as_options(dict(zip(ids, labels, strict=True)))
        chosen = turn.ask("Which ships moved?", Several("moved", "Ships", options), seat=seat.id, topic="report")
        moving = [ids.index(id) for id in chosen]
    fields = [board.destination_field(turn, ids[index], labels[index], ships[index][1].sector) for index in moving]
    given = _form(turn, seat, "Your moves", fields)
    for index in moving:
        owner, ship = ships[index]
        if (goal := board.destination(turn, ids[index], given[ids[index]], seat.id)) != ship.sector:
            turn.note(f"{owner.name}'s {ship.size} ship moves from {place(ship.sector)} to {place(goal)}.")
            turn.move_ship(owner, ship, goal)


def _attack(turn: Turn, seat: Seat, task: Task) -> None:
    """One list of outcomes per sector: each ship's new damage or its end, and the extractor's."""
    outcomes: dict[str, tuple[damage.Target, int]] = {}
    fields: list[Field] = []
    for sector in attack.sectors_of(task):
        options = {}
        for target in damage.targets(turn, seat, sector):
            ship = f"{target.owner.name} {target.ship.size}" + f" with {target.ship.damage} damage" * bool(
                target.ship.damage
            )
            for hits in range(target.left, 0, -1):
                id = turn.unique(f"{sector}:{ship}:{hits}")
                outcomes[id] = target, hits
                options[id] = f"{ship}: {'destroyed' if hits == target.left else plural(hits, 'hit')}"
        if owner := damage.rival_extractor(turn, seat, sector):
            options[sector] = f"{owner.name}'s extractor: destroyed"
        fields.append(Several(f"damage:{sector}", place(sector), as_options(options)))
    given = _form(turn, seat, "Your attack", fields)
    chosen = [id for field in fields for id in given[field.id]]
    struck = [outcomes[id][0].ship for id in chosen if id in outcomes]
    if len(set(struck)) < len(struck):
        raise Illegal("Choose one outcome for each ship: either its hits, or that it is destroyed.")
    for id in chosen:
        if id in outcomes:
            damage.hit_ship(turn, seat, *outcomes[id])
        else:
            damage.hit_extractor(turn, seat, id)


_REPORTS = {"research": _research, "construct": _construct, "move": _move, "attack": _attack}
