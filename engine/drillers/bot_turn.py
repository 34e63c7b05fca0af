"""The bot takes an action turn from the surface, and a reset turn from underground."""

from operator import attrgetter

from engine.api import Criterion, Phrase, _, in_order, most, n_, p_, sentences
from engine.drillers import cells, ending, mine, priorities, reveal, shop, track, wording
from engine.drillers.board import Cell, read_cell
from engine.drillers.pieces import MINERALS, SURFACE, TRACK_COMPLETE, Mineral, Tile, dearest_first
from engine.drillers.state import BOT, DrillersTurn, Floor
from engine.drillers.values import CELL, COLUMNS, GRID, PRIORITIES
from engine.drillers.wording import MINERAL_NAMES, amount, amounts, floor_name

SUPPLY = p_("follows “from”", "the supply")


def take_turn(turn: DrillersTurn) -> None:
    state = turn.state
    if state.bot.floor != SURFACE:
        _reset_turn(turn)
    elif state.bot.deck:
        _action_turn(turn)
    else:
        turn.begin(BOT, _("The bot passes"), automa=True, tag="played:pass")
        turn.note(_("It has no card left to reveal, and never reshuffles."), "BOT-2")
        if state.turns_left is None or not state.settings.second_trigger_counts:
            ending.trigger(turn, BOT, _("The bot's deck is empty."))
    if state.turns_left == 1:
        turn.note(_("That was the last turn of the game."), "END-1")
    ending.finish_turn(state)


def _action_turn(turn: DrillersTurn) -> None:
    state, settings = turn.state, turn.state.settings
    track.read_board(turn, PRIORITIES, COLUMNS)
    fuel = _reveal(turn)
    cell, column = _read_cell(turn, fuel), track.column(turn)[0]
    _ignore_jackpot(turn, state.floors)
    _spend_drills(turn, cell.drills)
    if not settings.milestones_at_once:
        track.claim_milestones(turn)
    for _pickup in range(settings.free_pickups):
        _free_pickup(turn)
    if not settings.cell_is_read_once and track.column(turn)[0] != column:
        cell = _read_cell(turn, fuel)
    if cell.moves:
        _move(turn)
    if not state.bot.deck:
        ending.trigger(turn, BOT, _("That was the bot's last card."))
        if settings.last_card_earns_token and not state.holder(TRACK_COMPLETE):
            track.award(turn, TRACK_COMPLETE, _("In this variant, its last card earns it that token."))


def _reveal(turn: DrillersTurn) -> int:
    """Return the fuel cost of the bot's top card (ACT-1)."""
    state = turn.state
    fuel = state.bot.deck[0]
    if state.deck_keeper == "table":
        text = _("Reveal the top card of the bot's deck. What is the fuel cost of its main effect?")
        costs = {str(cost): reveal.card(cost).title for cost in sorted(state.bot.deck)}
        fuel = int(turn.choose("card", text, costs, topic="card"))
    state.bot.deck.remove(fuel)
    state.bot.revealed.append(fuel)
    hidden, headline = state.deck_keeper == "bot", _("The bot reveals a card: {fuel} fuel", fuel=fuel)
    turn.begin(BOT, headline, automa=True, reveals=hidden, tag="played:action", card=reveal.card(fuel))
    return fuel


def _read_cell(turn: DrillersTurn, fuel: int) -> Cell:
    """ACT-1: The track may be corrected while the board is asked for, so the column is found again after a question."""
    state = turn.state
    if state.has_table and not cells.known(state.pack, state.stars, fuel, track.column(turn)[0]):
        track.read_board(turn, GRID)
    column, full = track.column(turn)
    while (printed := cells.known(state.pack, state.stars, fuel, column)) is None:
        turn.value(CELL, state.stars, fuel, column)
        column, full = track.column(turn)
    cell = read_cell(printed)
    reason = _("The card's fuel cost picks the row. Column {column} is the leftmost that has an empty slot.")
    if full:
        reason = _("The card's fuel cost picks the row. Column {column} is the last, and every slot is full.")
    card = reveal.card_with_cell(fuel, column, len(turn.value(COLUMNS, state.stars)), cell)
    turn.note(card.text, "ACT-1", card=card, because=reason.filled(column=column), ruling=full)
    return cell


def _ignore_jackpot(turn: DrillersTurn, floors: list[Floor]) -> None:
    for floor in floors:
        if floor.jackpot and not turn.state.settings.jackpot_draws_mech:
            text = _("The Jackpot emerald on floor {floor} is yours alone, so the bot ignores it.", floor=floor.number)
            turn.why("FLR-1", text)


def _spend_drills(turn: DrillersTurn, drills: int) -> None:
    """Spend the bot's drills by ACT-2."""
    settings = turn.state.settings
    drilled: list[priorities.Action] = []
    at_first = None if settings.finds_count_at_once else priorities.stock(turn.state)
    while drills and (action := priorities.choose(turn, drills, drilled, at_first)):
        drilled.append(action)
        drills -= priorities.cost(turn.state, action)
        _drill(turn, action, "ACT-3")
    if settings.spare_drills_take_silver:
        for _drill_left in range(drills):
            _drill(turn, "silver", "ACT-2")
    elif drills:
        lost = _("The bot loses {drills}, as nothing on its priority list can be done.", drills=wording.drills(drills))
        check = _(
            "Check the list against its board, where it should end with silver. /pack set corrects {key}.",
            key=PRIORITIES.key(turn.state.stars),
        )
        turn.note(sentences(lost, check), "ACT-2", ruling=True, tag="skipped:drills", amount=drills)


def _drill(turn: DrillersTurn, action: priorities.Action, rule: str) -> None:
    advances = True
    if not isinstance(action, Tile):
        advances = _take(turn, action, _("The bot drills {mineral} from {place}."), rule)
    elif action.kind == "barrier":
        _break_barrier(turn, action)
    else:
        _dig_corridor(turn, action)
    if advances and turn.state.settings.milestones_at_once:
        track.claim_milestones(turn)


def _take(turn: DrillersTurn, mineral: Mineral, told: Phrase, rule: str) -> bool:
    """ACT-3: Take one from the topmost floor that has it, or else from the supply. Return whether it overflows."""
    place, reason = SUPPLY, _("No open floor has silver, so it comes from the supply.")
    if floors := mine.floors_with(turn.state, mineral):
        floors[0].minerals.remove(mineral)
        place = floor_name(floors[0].number)
        reason = _("Floor {floor} is the highest that has one.", floor=floors[0].number)
    taken = told.filled(mineral=amount(mineral), place=place)
    return track.store(turn, mineral, taken, rule, reason, f"took:{mineral}")


def _break_barrier(turn: DrillersTurn, tile: Tile) -> None:
    floor = mine.uncover(turn.state)
    text = _(
        "The bot spends {drills} on floor {floor}'s barrier, and puts it on its progress track. "
        "That opens the floor, with {contents}.",
        drills=wording.drills(priorities.cost(turn.state, tile)),
        floor=tile.floor,
        contents=mine.contents(floor),
    )
    turn.do(text, "ACT-2", tag="took:barrier")
    mine.opened(turn, floor)
    if turn.state.settings.barrier_moves_mech:
        _move_to(turn, floor, "ACT-2", _("In this variant, it follows a barrier that it breaks."))
    track.lay(turn, tile)


def _dig_corridor(turn: DrillersTurn, tile: Tile) -> None:
    text = _(
        "The bot spends {drills} on floor {floor}'s top corridor tile, and puts it on its progress track.",
        drills=wording.drills(priorities.cost(turn.state, tile)),
        floor=tile.floor,
    )
    turn.do(text, "ACT-2", tag="took:corridor")
    minerals = mine.dig(turn, tile.floor)
    turn.do(
        _("That corridor adds {minerals} to floor {floor}.", minerals=amounts(minerals), floor=tile.floor),
        "ACT-2",
        because=_("A corridor adds the minerals that its tile shows."),
        reveals=turn.state.stack_keeper == "bot",
    )
    track.lay(turn, tile)


def _free_pickup(turn: DrillersTurn) -> None:
    """ACT-4: The bot takes the best mineral in the open mine."""
    there: list[Mineral] = [mineral for mineral in reversed(MINERALS) if mine.floors_with(turn.state, mineral)]
    if not there and turn.state.settings.empty_mine_gives_silver:
        there = ["silver"]
    if not there:
        turn.note(_("The bot gets no free mineral, because the open mine is empty."), "ACT-4", ruling=True)
        return
    best = turn.sieve(
        "ACT-4",
        there,
        most(_("The most valuable in the open mine"), MINERALS.index),
        subject="Free pickup",
        label=MINERAL_NAMES.__getitem__,
        topic=_("Which mineral it takes for free"),
        lead=_("After drilling it takes one mineral for free, and chooses {choice}."),
    )
    if _take(turn, best, _("The bot takes {mineral} from {place} for free."), "ACT-4"):
        track.claim_milestones(turn)


def _most_of(turn: DrillersTurn, mineral: Mineral) -> Criterion[Floor]:
    jackpot = mineral == "emerald" and turn.state.settings.jackpot_draws_mech
    label = _("Most {mineral}", mineral=MINERAL_NAMES[mineral])
    return most(label, lambda floor: floor.minerals.count(mineral) + (jackpot and floor.jackpot))


def _move(turn: DrillersTurn) -> None:
    """ACT-5: The bot moves to the richest open floor."""
    richest: dict[str, Criterion[Floor]] = {mineral: _most_of(turn, mineral) for mineral in MINERALS}
    floor = turn.sieve(
        "ACT-5",
        turn.state.floors,
        *in_order(turn.state.settings.floor_order, **richest, deepest=most(_("The deepest"), attrgetter("number"))),
        subject="Its move",
        name=lambda floor: f"floor {floor.number}",
        label=lambda floor: floor_name(floor.number),
        topic=_("Where its mech moves"),
        lead=_("It chooses {choice}."),
    )
    _move_to(turn, floor, "ACT-5", _("The cell on its board shows a move."))


def _move_to(turn: DrillersTurn, floor: Floor, rule: str, reason: Phrase) -> None:
    turn.state.bot.floor = floor.number
    turn.do(_("The bot moves its mech to floor {floor}.", floor=floor.number), rule, because=reason)


def _reset_turn(turn: DrillersTurn) -> None:
    """RST-1 and RST-2: The board is asked for first, so that no mineral is chosen before a question."""
    state = turn.state
    track.read_board(turn, COLUMNS)
    floor, count = mine.open_floor(state, state.bot.floor), state.settings.reset_minerals
    turn.begin(BOT, _("The bot resets from floor {floor}", floor=floor.number), automa=True, tag="played:reset")
    reason = n_(
        "It starts underground, so it reveals no card and takes its floor's best mineral.",
        "It starts underground, so it reveals no card and takes its floor's {count} best minerals.",
        count,
    )
    turn.why("RST-1", reason)
    _ignore_jackpot(turn, [floor])
    taken: list[Mineral] = []
    for _mineral in range(count):
        mineral: Mineral = "silver"
        place, reason = SUPPLY, _("Its floor has no mineral left, so it takes a silver from the supply.")
        if floor.minerals:
            mineral, place = dearest_first(floor.minerals)[0], floor_name(floor.number)
            reason = _("That is the most valuable mineral there.")
            floor.minerals.remove(mineral)
        taken.append(mineral)
        told = _("The bot takes {mineral} from {place}.", mineral=amount(mineral), place=place)
        track.collect(turn, mineral, told, "RST-1", reason, f"took:{mineral}")
    state.bot.floor = SURFACE
    turn.do(_("The bot returns its mech to the surface."), "RST-1", because=_("A reset always ends there."))
    shop.discard(turn, taken)
