"""Games, exports and packs at the limits, for tests and for the benchmark of the worst requests."""

import io
import json
from itertools import cycle, islice
from math import isqrt
from random import Random

import tomli_w
from msgspec.structs import replace
from PIL import Image

from bot.service.exports.export_file import Export
from bot.store import packing
from bot.store.log import Detail, Entry, PackedEntry
from bot.store.orders import MAX_QUEUED, Book
from bot.store.snapshots import SavedState
from engine.core.orders import CardOrder
from engine.core.questions import Choice
from engine.last_light.board.board import MAPS
from engine.last_light.cards.exact_form import MAX_PARTS
from engine.last_light.cards.values import FACTION_EFFECT, TECH_EFFECT
from engine.last_light.game import GAME
from engine.last_light.model.pieces import CARDS, CENTRE, SIZES, STOCK
from engine.last_light.model.state import Ship, Task
from engine.last_light.model.values import TECH_COST, TECH_KIND
from engine.last_light.players.by_post import details, hooks
from engine.last_light.players.corrections.cards import MAX_TECHS
from engine.sheets import limits
from engine.sheets.reading.bundle import zipped
from tests.support.last_light_games import Session

RUNAWAY = "; ".join(["dice 9"] * 10 + ["symbol: " + ", ".join(["trade"] * 25)])


def export_of(game, state):
    """A game whose log begins at this state."""
    entry = Entry(1, "start", None, 1.0, False, 0, Detail("started the game", game.standing(state), 1, 0, 1))
    return Export(
        game, {}, [state.pack], [SavedState(0, packing.pack(game.saves.dump(state)))], [], [PackedEntry.of(entry)]
    )


def repeated(export, times):
    """A game's log several times over, as if it had been taken back to its start and played again."""
    longer = Export(export.game, export.options, export.packs, export.states * times)
    for lap in range(times):
        on, states = lap * len(export.entries), lap * len(export.states)
        longer.steps += [
            replace(one, revision=one.revision + on, before_id=one.before_id + states) for one in export.steps
        ]
        for one in map(PackedEntry.unpacked, export.entries):
            detail = replace(one.detail, top=one.detail.top + on, opens=one.detail.opens + on)
            detail.below += on
            longer.entries.append(
                PackedEntry.of(
                    replace(one, revision=one.revision + on, snapshot_id=one.snapshot_id + states, detail=detail)
                )
            )
    return longer


def large_map(seats):
    """199 sectors and the centre, with 40 planets."""
    homes = [f"Home {number}" for number in range(seats)]
    rings = {"inner": 60, "outer": 70, "fixed": 69 - seats}
    bands = [{"ring": ring, "sectors": [f"{ring} {n}" for n in range(count)]} for ring, count in rings.items()]
    bands[-1]["sectors"] += homes
    return {"homes": homes, "planets": {f"outer {number}": "jade" for number in range(40)}, "bands": bands}


def full_pack(count=1990, maps=()):
    """A pack file of long effects."""
    techs = {f"Tech {number}": {"effect": f'"{number} {"word " * 52}"'} for number in range(count)}
    return tomli_w.dumps({"game": GAME.id, "techs": techs, "maps": {str(n): large_map(n) for n in maps}}).encode()


def battle(effect=RUNAWAY, seats=4, pack_values=None):
    """Automas of one faction, about to play Command with their whole fleets in the centre."""
    session = Session(humans=0, automas=seats, values=pack_values).to_first_pick()
    state = session.state
    state.pack = state.pack.with_values({FACTION_EFFECT.key("Runaway"): effect, "die": ["ability"] * 6})
    for seat in state.seats:
        seat.faction, seat.deck, seat.discard = "Runaway", ["command"], []
        seat.ships = [Ship(size, CENTRE) for size in SIZES for _ in range(STOCK[size])]
    state.agenda = [Task("pick")]
    return state


def queued(humans, effect="none"):
    """An export of eight full fleets whose humans have full queues, with orders that leave nothing to ask."""
    state = battle(effect, 8, {MAPS.key(8): MAPS.read(large_map(8))})
    books, habits = {}, {details.HITS: details.RULES, hooks.CHOICES: details.RULES}
    for seat in state.seats:
        seat.human, seat.deck = seat in state.seats[:humans], list(CARDS)
    for seat in state.seats[:humans]:
        book = books[seat.id] = Book(habits=habits)
        for round, card in enumerate(
            islice(cycle(["command", "mine", "trade", "construct", "refresh"]), MAX_QUEUED), 1
        ):
            fields = [one for one in GAME.orders.details(state, seat.id, card) if isinstance(one, Choice)]
            chosen = {details.SHIPS: [details.NONE]} | {
                one.id: one.options[-(one.id == details.SITE)].id for one in fields
            }
            chosen = {details.REST: details.STAY} if card == "command" else chosen
            book.orders.append(CardOrder(round, card, chosen, queued=True))
    return replace(export_of(GAME, state), books=books)


def exact_card(number):
    """As many powers as a card may have, each with as many effects. Half of them fire at every Mine."""
    when = [{"kind": "action", "card": "mine"}], [{"kind": "exhaust"}]
    gains = [{"kind": "gain", "per": {"kind": "planets"}}] * MAX_PARTS
    powers = [{"events": when[place % 2], "options": [gains]} for place in range(MAX_PARTS)]
    return json.dumps({"text": f"Card {number}", "powers": powers})


def worded_card(number):
    """As many sentences as fit on a card. Each is slow to read, so the seats share their texts."""
    number %= MAX_TECHS
    first, second = number % 9 + 1, number // 9 % 9 + 1
    sentences = [
        f"When you Mine, gain {first} grey for every {second} planets you control.",
        f"When you Refresh, gain {second} purple if you have {first} ships in the center.",
        f"Exhaust: Spend {first} orange to gain {second} light.",
        "Whenever another player plays Trade, gain 1 grey resource.",
        f"Exhaust: Spend {second} grey to gain {first} purple.",
    ]
    return " ".join(sentences)


def full_hands(card):
    """A human and three automas are about to Mine. Each has as many techs as a seat may hold."""
    state = Session().to_first_pick().state
    values = {}
    for place, seat in enumerate(state.seats):
        names = {f"Tech {number}": card(number) for number in range(place * MAX_TECHS, (place + 1) * MAX_TECHS)}
        for name, text in names.items():
            values |= {TECH_EFFECT.key(name): text, TECH_KIND.key(name): "civilization", TECH_COST.key(name): ["grey"]}
        seat.hand, seat.techs = [], dict.fromkeys(names, "civilization")
        seat.deck, seat.discard = ["mine", *(one for one in CARDS if one != "mine")], []
    state.pack = state.pack.with_values(values)
    return state


def full_sheet():
    """A sheet near the limits on size, cards and steps."""
    step = """{if="coins * 2 + 1 > 3",add={coins="-(coins / 2)"},say="It has {coins} coins."}"""
    cards = [f'c{number} = {{text="Do something.",do=[{step},{step}]}}' for number in range(480)]
    return "\n".join(['name = "Full"', "counters = { coins = 9 }", "[cards]", *cards]).encode()


def full_zip():
    """The fullest sheet, with as many pictures as it may have. They are noise, and come near the limit on bytes."""
    random, text, files = Random(0), full_sheet().decode(), {}
    side = isqrt(int(0.9 * limits.FILES_KEPT) // limits.PICTURES // 3)
    for number in range(limits.PICTURES):
        Image.frombytes("RGB", (side, side), random.randbytes(3 * side * side)).save(file := io.BytesIO(), "PNG")
        files[name := f"{number}.png"] = file.getvalue()
        text = text.replace(f'\nc{number} = {{text="Do something."', f'\nc{number} = {{image="{name}"')
    return zipped("full", text, files)
