"""This module offers what the human may press, which is only what the mine allows."""

from functools import cache

from engine.api import NEXT, Command, Menu, Offer, Option, Phrase, Prompt, Words, _, on_lines
from engine.drillers import doubts, mine, scoring, wording
from engine.drillers.pieces import MILESTONES, MINERALS, TRACK_COMPLETE
from engine.drillers.state import HUMAN, DrillersState
from engine.drillers.values import HUMAN_WIDTH, printed, width_of

MAX_OPTIONS = 25
ENTRIES = Command("report")


def _on_floor(floor: int, contents: Words) -> Phrase:
    return _("Floor {floor}: {contents}", floor=floor, contents=contents)


@cache
def _take(floor: int, mineral: str, count: int) -> Option:
    return Option(f"take {count} {mineral} from {floor}", _on_floor(floor, wording.amount(mineral, count)))


@cache
def _add(floor: int, mineral: str) -> Option:
    return Option(f"add {mineral} to {floor}", _on_floor(floor, wording.amount(mineral)))


def _takes(state: DrillersState) -> list[Option]:
    """Return an option for each number of each mineral. If too many, the largest numbers are left out."""
    choices = [
        (count, floor.number, -MINERALS.index(mineral), mineral)
        for floor in state.floors
        for mineral in MINERALS
        for count in range(1, floor.minerals.count(mineral) + 1)
    ]
    return [
        _take(floor, mineral, count)
        for count, floor, _rank, mineral in sorted(sorted(choices)[:MAX_OPTIONS], key=lambda one: (*one[1:], one[0]))
    ]


def _works(state: DrillersState) -> list[Option]:
    barrier = mine.next_barrier(state)
    options = [Option(f"barrier {barrier}", _("Barrier: open floor {floor}", floor=barrier))] if barrier else []
    options += [
        Option(f"corridor {floor.number}", _("Corridor on floor {floor}", floor=floor.number))
        for floor in state.floors
        if floor.corridors
    ]
    options += [
        Option(
            f"milestone {one}", _("Track completed") if one == TRACK_COMPLETE else _("Milestone {number}", number=one)
        )
        for one in MILESTONES
        if not state.holder(one) and not doubts.out_of_reach(state, one)
    ]
    return options + [
        Option(f"take jackpot {floor.number}", _("Took the Jackpot emerald from floor {floor}", floor=floor.number))
        if floor.jackpot
        else Option(f"jackpot {floor.number}", _("Jackpot turned up on floor {floor}", floor=floor.number))
        for floor in state.floors
        if floor.jackpot or doubts.jackpot_floor(state) is None
    ]


def _adds(state: DrillersState) -> list[Option]:
    return [_add(floor.number, mineral) for floor in state.floors for mineral in MINERALS]


def unclaimed_milestones(state: DrillersState) -> list[int]:
    """Return the free milestones that the human's tiles reach."""
    width = width_of(state.pack, state.human.tiles)
    return [one for one in MILESTONES if not state.holder(one) and width >= printed(state.pack, HUMAN_WIDTH, one)]


def _turn_text(state: DrillersState) -> Phrase:
    lines = [_("Round {round}: play your turn. Tell me below what you changed in the mine, then press Next.")]
    if state.turns_left in (1, 2):
        lines = [_("Round {round}: play your last turn. Tell me below what you changed in the mine, then press Next.")]
    if state.round == 1 or state.human.reporting:  # Under the bot's turn, these would push it off a phone's screen.
        lines += [_on_floor(floor.number, mine.contents(floor)) for floor in state.floors]
    points, cards = wording.points(scoring.bot_points(state).total), wording.cards(len(state.bot.deck))
    lines.append(_("The bot has {points} and {cards}.", points=points, cards=cards))
    # The places on the human's track were measured from a photo, so the table has the last word.
    lines += [
        _("Your tiles seem to reach milestone {number}. If so, choose it below.", number=number)
        for number in unclaimed_milestones(state)
    ]
    return on_lines(lines[0].filled(round=state.round), *lines[1:])


def prompts(state: DrillersState) -> list[Prompt]:
    if state.phase == "scoring":
        points = wording.points(scoring.bot_points(state).total)
        text = _("The last turn is over. The bot has {points}. What did you score?", points=points)
        total = Offer(_("Give my total"), Command("score"), primary=True)
        return [
            Prompt(
                "score", text, (HUMAN,), (total, Offer(_("Add it up for me"), Command("score", args={"form": True})))
            )
        ]
    if state.phase != HUMAN:
        return []
    lists = {_("I dug, broke or reached…"): _works(state), _("I took…"): _takes(state), _("I added…"): _adds(state)}
    menus = tuple(Menu(label, ENTRIES, tuple(options), len(options)) for label, options in lists.items() if options)
    offers = [Offer(_("Next"), Command(NEXT), primary=True), Offer(_("Type my turn"), ENTRIES, retries=True)]
    if state.shop is not None:
        offers.append(Offer(_("Shop changed"), Command("shop")))
    return [Prompt(f"turn {state.round}", _turn_text(state), (HUMAN,), tuple(offers), menus)]
