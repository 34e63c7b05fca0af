"""What the human may press: only what the mine allows."""

from engine.core.prompts import Menu, Offer, Prompt
from engine.core.questions import Option
from engine.core.state import NEXT, Command
from engine.core.words import plural
from engine.drillers import doubts, mine, scoring
from engine.drillers.pieces import MILESTONES, MINERALS, TRACK_COMPLETE
from engine.drillers.state import HUMAN, DrillersState
from engine.drillers.values import HUMAN_WIDTH, printed, width_of

MAX_OPTIONS = 25
REPORT = Command("report")


def _takes(state: DrillersState) -> list[Option]:
    """An option for each mineral. Where they do not all fit, every kind on every floor still has one."""
    pieces = [
        (copy, floor.number, -MINERALS.index(mineral), mineral)
        for floor in state.floors
        for mineral in MINERALS
        for copy in range(1, floor.minerals.count(mineral) + 1)
    ]
    return [
        Option(f"take {mineral} from {floor}", f"Floor {floor}: {mineral}{f' ({copy})' if copy > 1 else ''}")
        for copy, floor, _, mineral in sorted(sorted(pieces)[:MAX_OPTIONS], key=lambda piece: (*piece[1:], piece[0]))
    ]


def _works(state: DrillersState) -> list[Option]:
    barrier = mine.next_barrier(state)
    options = [Option(f"barrier {barrier}", f"Barrier: open floor {barrier}")] if barrier else []
    options += [
        Option(f"corridor {floor.number}", f"Corridor on floor {floor.number}")
        for floor in state.floors
        if floor.corridors
    ]
    options += [
        Option(f"milestone {number}", "Track completed" if number == TRACK_COMPLETE else f"Milestone {number}")
        for number in MILESTONES
        if not state.holder(number) and (state.first_edition or not doubts.out_of_reach(state, number))
    ]
    return options + [
        Option(f"take jackpot {floor.number}", f"Took the Jackpot emerald from floor {floor.number}")
        if floor.jackpot
        else Option(f"jackpot {floor.number}", f"Jackpot turned up on floor {floor.number}")
        for floor in state.floors
        if floor.jackpot or state.first_edition or doubts.jackpot_floor(state) is None
    ]


def _adds(state: DrillersState) -> list[Option]:
    return [
        Option(f"add {mineral} to {floor.number}", f"Floor {floor.number}: {mineral}")
        for floor in state.floors
        for mineral in MINERALS
    ]


def unreported_milestones(state: DrillersState) -> list[int]:
    """The free milestones that the human's tiles reach."""
    width = width_of(state.pack, state.human.tiles)
    return [one for one in MILESTONES if not state.holder(one) and width >= printed(state.pack, HUMAN_WIDTH, one)]


def _turn_text(state: DrillersState) -> str:
    which = "your last turn" if state.turns_left in (1, 2) else "your turn"
    lines = [f"Round {state.round}: {which}. Report any change in the mine, then press Next."]
    if state.round == 1 or state.human.reporting:  # Under the bot's turn, these would push it off a phone's screen.
        lines += [f"Floor {floor.number}: {mine.contents(floor)}" for floor in state.floors]
    lines.append(f"The bot has {scoring.bot_points(state).total} points and {plural(len(state.bot.deck), 'card')}.")
    # The places on the human's track were measured from a photo, so the table has the last word.
    lines += [f"Your tiles seem to reach milestone {one}. If so, report it." for one in unreported_milestones(state)]
    return "\n".join(lines)


def prompts(state: DrillersState) -> list[Prompt]:
    if state.phase == "scoring":
        text = f"The last turn is over. The bot has {scoring.bot_points(state).total} points. What did you score?"
        total, form = Command("score"), Command("score", args={"form": True})
        return [Prompt("score", text, (HUMAN,), (Offer("Give my total", total, True), Offer("Score form", form)))]
    if state.phase != HUMAN:
        return []
    lists = {"I dug, broke or reached…": _works(state), "I took…": _takes(state), "I added…": _adds(state)}
    menus = tuple(Menu(label, REPORT, tuple(options), len(options)) for label, options in lists.items() if options)
    offers = [Offer("Next", Command(NEXT), primary=True), Offer("Type my turn", REPORT)]
    if state.shop is not None:
        offers.append(Offer("Shop changed", Command("shop")))
    return [Prompt(f"turn {state.round}", _turn_text(state), (HUMAN,), tuple(offers), menus)]
