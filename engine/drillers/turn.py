"""The bot's turn: an action turn from the surface, a reset turn from underground."""

from operator import attrgetter

from engine.core.settings import in_order
from engine.core.sieve import Criterion, most
from engine.core.words import counted, in_words, plural
from engine.drillers import cells, mine, order, priorities, reveal, shop, track
from engine.drillers.board import Cell, read_cell
from engine.drillers.pieces import MINERALS, SURFACE, TRACK_COMPLETE, Mineral, Tile, dearest_first, one
from engine.drillers.state import BOT, DrillersTurn, Floor
from engine.drillers.values import CELL, COLUMNS, GRID, PRIORITIES


def take_turn(turn: DrillersTurn) -> None:
    state = turn.state
    if state.bot.floor != SURFACE:
        _reset_turn(turn)
    elif state.bot.deck:
        _action_turn(turn)
    else:
        turn.begin(BOT, "The bot passes", automa=True, tag="played:pass")
        turn.note("It has no card left to reveal, and never reshuffles.", "BOT-2")
        if state.turns_left is None or not turn.settings.second_trigger_counts:
            order.trigger_end(turn, BOT, "The bot's deck is empty")
    if state.turns_left == 1:
        turn.note("That was the last turn of the game.", "END-1")
    order.finish_turn(state)


def _action_turn(turn: DrillersTurn) -> None:
    track.read_board(turn, PRIORITIES, COLUMNS)
    fuel, column = _reveal(turn), track.column(turn)[0]
    cell = _read_cell(turn, fuel)
    _ignore_jackpot(turn, turn.state.floors)
    turn.defers_milestones = not turn.settings.milestones_at_once
    _spend_drills(turn, cell.drills)
    if turn.defers_milestones:
        turn.defers_milestones = False
        track.claim_milestones(turn)
    for _ in range(turn.settings.free_pickups):
        _free_pickup(turn)
    if not turn.settings.cell_is_read_once and track.column(turn)[0] != column:
        cell = _read_cell(turn, fuel)
    if cell.moves:
        _move(turn)
    if not turn.state.bot.deck:
        order.trigger_end(turn, BOT, "That was the bot's last card")
        if turn.settings.last_card_earns_token and not turn.state.holder(TRACK_COMPLETE):
            track.award(turn, TRACK_COMPLETE)


def _reveal(turn: DrillersTurn) -> int:
    """ACT-1: the fuel cost of its top card."""
    state, bot = turn.state, turn.state.bot
    fuel = bot.deck[0]
    if state.deck_keeper == "table":
        text = "Reveal the top card of the bot's deck. What is the fuel cost of its main effect?"
        fuel = int(turn.choose("card", text, {str(cost): f"{cost} fuel" for cost in sorted(bot.deck)}, topic="card"))
    bot.deck.remove(fuel)
    bot.revealed.append(fuel)
    hidden, headline = state.deck_keeper == "bot", f"The bot reveals a card: {fuel} fuel"
    turn.begin(BOT, headline, automa=True, reveals=hidden, tag="played:action", card=reveal.card(fuel))
    return fuel


def _read_cell(turn: DrillersTurn, fuel: int) -> Cell:
    """ACT-1."""
    state, (column, full) = turn.state, track.column(turn)
    if state.has_table and not (state.first_edition or cells.known(state.pack, state.stars, fuel, column)):
        track.read_board(turn, GRID)
    cell = read_cell(cells.known(state.pack, state.stars, fuel, column) or turn.value(CELL, state.stars, fuel, column))
    card = reveal.card_with_cell(fuel, column, len(turn.value(COLUMNS, state.stars)), cell)
    turn.note(f"Row {fuel}, column {column}: {cell.label}.", "ACT-1", card=card, minor=True)
    reason = "the last, because the track is full" if full else "the leftmost with an empty slot"
    turn.why("ACT-1", f"The card's fuel gives row {fuel}, and column {column} is {reason}.", ruling=full)
    return cell


def _ignore_jackpot(turn: DrillersTurn, floors: list[Floor]) -> None:
    for floor in floors:
        if floor.jackpot and not turn.settings.jackpot_draws_mech:
            turn.why("FLR-1", f"The Jackpot emerald on floor {floor.number} is yours alone, so the bot ignores it.")


def _spend_drills(turn: DrillersTurn, drills: int) -> None:
    """ACT-2."""
    while drills and (action := priorities.choose(turn, drills)):
        turn.drilled.append(action)
        cost = priorities.cost(turn.state, action)
        drills -= cost
        if not isinstance(action, Tile):
            _take(turn, action, "Drill", "ACT-3")
        elif action.kind == "barrier":
            _break_barrier(turn, action, cost)
        else:
            _dig_corridor(turn, action, cost)
    if turn.settings.spare_drills_take_silver:
        for _ in range(drills):
            _take(turn, "silver", "Spare drill", "ACT-2")
    elif drills:
        turn.note(
            f"Nothing on its priority list can be done, so it loses {plural(drills, 'drill')}. Check the list against "
            f"the board: it should end with silver. /pack set corrects {PRIORITIES.key(turn.state.stars)}.",
            "ACT-2",
            ruling=True,
            tag="skipped:drills",
            amount=drills,
        )


def _take(turn: DrillersTurn, mineral: Mineral, paid: str, rule: str) -> None:
    """ACT-3: from the topmost floor that has one, and silver from the supply if none does."""
    if floors := mine.floors_with(turn.state, mineral):
        floors[0].minerals.remove(mineral)
        source = f"floor {floors[0].number}"
        turn.why("ACT-3", f"Floor {floors[0].number} is the topmost with {one(mineral)}.", minor=True)
    else:
        source = "the supply"
        turn.why("ACT-3", "No open floor has silver, so it comes from the supply.", minor=True)
    track.collect(turn, mineral, f"{one(mineral)} from {source}", rule, f"took:{mineral}", paid)


def _break_barrier(turn: DrillersTurn, tile: Tile, cost: int) -> None:
    floor = mine.uncover(turn.state)
    text = f"{plural(cost, 'drill')}: put floor {tile.floor}'s barrier on the bot's progress track."
    opens = f"That opens the floor, with {mine.contents(floor)}."
    told = turn.story(f"The bot breaks floor {tile.floor}'s barrier with {plural(cost, 'drill')}. {opens}")
    turn.do(f"{text} {opens}", "ACT-2", tag="took:barrier", story=told)
    mine.opened(turn, floor)
    if turn.settings.barrier_moves_mech:
        _move_to(turn, floor, "ACT-2")
    track.lay(turn, tile)


def _dig_corridor(turn: DrillersTurn, tile: Tile, cost: int) -> None:
    text = f"{plural(cost, 'drill')}: put floor {tile.floor}'s top corridor tile on the bot's progress track."
    told = turn.story(f"The bot digs a corridor on floor {tile.floor} with {plural(cost, 'drill')}.")
    turn.do(text, "ACT-2", tag="took:corridor", story=told)
    minerals = mine.dig(turn, mine.open_floor(turn.state, tile.floor))
    told = turn.story(f"That uncovers {counted(minerals)}.")
    turn.do(f"Add {counted(minerals)} to floor {tile.floor}.", reveals=turn.state.stack_keeper == "bot", story=told)
    track.lay(turn, tile)


def _free_pickup(turn: DrillersTurn) -> None:
    """ACT-4: the best mineral in the opened mine."""
    there: list[Mineral] = [mineral for mineral in reversed(MINERALS) if mine.floors_with(turn.state, mineral)]
    if not there and turn.settings.empty_mine_gives_silver:
        there = ["silver"]
    if not there:
        turn.note("The open mine has nothing for its free pickup.", "ACT-4", ruling=True)
        return
    dearest = most("The most valuable in the open mine", MINERALS.index)
    best = turn.sieve("ACT-4", there, dearest, subject="Free pickup", lead="Its free pickup is")
    _take(turn, best, "Free pickup", "ACT-4")


def _most_of(turn: DrillersTurn, mineral: Mineral) -> Criterion[Floor]:
    jackpot = mineral == "emerald" and turn.settings.jackpot_draws_mech
    return most(f"Most {mineral}", lambda floor: floor.minerals.count(mineral) + (jackpot and floor.jackpot))


def _move(turn: DrillersTurn) -> None:
    """ACT-5: to the richest open floor."""
    richest: dict[str, Criterion[Floor]] = {mineral: _most_of(turn, mineral) for mineral in MINERALS}
    floor = turn.sieve(
        "ACT-5",
        turn.state.floors,
        *in_order(turn.settings.floor_order, **richest, deepest=most("The deepest", attrgetter("number"))),
        subject="Its move",
        name=lambda floor: f"floor {floor.number}",
        lead="It moves to",
    )
    _move_to(turn, floor, "ACT-5")


def _move_to(turn: DrillersTurn, floor: Floor, rule: str) -> None:
    turn.state.bot.floor = floor.number
    told = turn.story(f"The bot moves to floor {floor.number}.")
    turn.do(f"Move the bot's mech to floor {floor.number}.", rule, story=told)


def _reset_turn(turn: DrillersTurn) -> None:
    """RST-1 and RST-2."""
    floor = mine.open_floor(turn.state, turn.state.bot.floor)
    turn.begin(BOT, f"The bot resets from floor {floor.number}", automa=True, tag="played:reset")
    best = "best mineral" if (count := turn.settings.reset_minerals) == 1 else f"{in_words(count)} best minerals"
    turn.why("RST-1", f"It starts underground, so it reveals no card and takes its floor's {best}.")
    _ignore_jackpot(turn, [floor])
    taken: list[Mineral] = []
    for _ in range(count):
        mineral: Mineral = "silver"
        source = "the supply"
        if floor.minerals:
            mineral, source = dearest_first(floor.minerals)[0], f"floor {floor.number}"
            floor.minerals.remove(mineral)
        taken.append(mineral)
        track.collect(turn, mineral, f"{one(mineral)} from {source}", "RST-1", f"took:{mineral}")
    turn.state.bot.floor = SURFACE
    turn.do("Move the bot's mech to the surface.", "RST-1", story=turn.story("The bot returns to the surface."))
    shop.discard(turn, taken)
