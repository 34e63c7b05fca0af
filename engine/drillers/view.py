"""This module holds what everyone may see. The order of the deck and of the stacks never gets here."""

from msgspec import Struct

from engine.drillers import scoring, track
from engine.drillers.pieces import FLOORS, MILESTONES, TRACK_COMPLETE, Mineral, Tile, dearest_first
from engine.drillers.scoring import Points
from engine.drillers.state import DrillersState, Floor, Seat
from engine.drillers.values import BOT_WIDTHS, COLUMNS, PRIORITIES, drills_for, width_of


class View(Struct, frozen=True):
    stars: int
    round: int
    turns_left: int | None
    floors: list[Floor]
    """It holds the open floors, with minerals and corridor tiles sorted."""
    barriers: dict[int, int]
    """It holds the drills that open each closed floor."""
    mech: int
    cards: list[int]
    """It holds the fuel costs left in the deck, sorted."""
    columns: list[int] | None
    """This and the other parts of the bot's board are None until the table has given them."""
    priorities: list[str] | None
    widths: list[int] | None
    slots: list[list[Mineral]]
    buffer: list[Mineral]
    overflow: list[Mineral]
    tiles: list[Tile]
    width: int
    progress: int
    """This is the width, with the overflow that counts towards completing the track."""
    points: Points
    holders: dict[int, Seat | None]
    human_tiles: list[Tile]
    human_minerals: list[Mineral]
    shop: list[int] | None


def public_view(state: DrillersState) -> View:
    bot, pack = state.bot, state.pack
    return View(
        stars=state.stars,
        round=state.round,
        turns_left=state.turns_left,
        floors=[
            Floor(one.number, dearest_first(one.minerals), sorted(map(dearest_first, one.corridors)), one.jackpot)
            for one in state.floors
        ],
        barriers={floor: drills_for(pack, Tile("barrier", floor)) for floor in FLOORS if floor > state.deepest},
        mech=bot.floor,
        cards=sorted(bot.deck),
        columns=pack.get(COLUMNS, state.stars),
        priorities=pack.get(PRIORITIES, state.stars),
        widths=pack.get(BOT_WIDTHS, state.stars),
        slots=[list(slot) for slot in bot.slots],
        buffer=list(bot.buffer),
        overflow=dearest_first(bot.overflow),
        tiles=list(bot.tiles),
        width=width_of(pack, bot.tiles),
        progress=track.progress(state, TRACK_COMPLETE),
        points=scoring.bot_points(state),
        holders={milestone: state.holder(milestone) for milestone in MILESTONES},
        human_tiles=list(state.human.tiles),
        human_minerals=dearest_first(state.human.minerals),
        shop=None if state.shop is None else sorted(state.shop),
    )
