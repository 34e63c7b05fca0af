"""Three people at a practice game of Last Light, who decide ahead through the real controls."""

from tests.support.table import items_of, labels_of


async def seat_three(table, factions=("Cinder Guild", "Glass Choir", "Iron Tide"), **options):
    """Ada, Ben and Cleo are Red, Blue and White. Each holds 1 grey or more, and is to pick their first card."""
    await table.slash(
        "game new", game="last-light", pack="practice", **{"humans": 3, "automas": 1, "seed": 1, **options}
    )
    members = (table.ada, table.ben, table.cleo)
    for member in members[1:]:
        await table.press("Join", member)
    await table.press("Start")
    for member, faction in zip(members, factions, strict=True):
        await table.choose("Faction", faction, by=member)
    for member in members:
        await table.press("Jade", member)
    return table


async def give(table, by, start, *labels):
    """Choose in the list of a player's orders whose label starts so, turning pages to find it."""
    for _ in range(10):
        message = table.latest(None, by)
        if found := next((one for one in labels_of(message) if one.startswith(start)), None):
            return await table.choose(found, *labels, by=by, on=message)
        await table.press(next(one for one in labels_of(message) if one.startswith("More")), by, message)
    raise AssertionError(f"No list starts with {start}")


async def queue(table, by, *cards):
    replies = await table.slash("game orders", by=by)
    for card in cards:
        replies = await give(table, by, "Queue a card", card)
    return replies


async def order_a_trade(table, by, first="Take 1 grey", gift="Yellow"):
    await give(table, by, "First trade", first)
    await give(table, by, "Second trade", "Take 1 grey")
    return await give(table, by, "Who gets the gift", gift)


def options_in(message, start):
    select = next(item for item in items_of(message) if item.get("placeholder", "").startswith(start))
    return [option["label"] for option in select["options"]]


async def waiting(table):
    """The seats that the game waits for, each with the kind of its prompt."""
    return {seat: call.what.id.split(":")[1] for call in (await table.match()).calls for seat in call.waiting}
