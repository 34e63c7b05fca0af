"""The Corporate Bot's rules in our own words, for /rules."""

from engine.core.prompts import Rule

RULES = (
    Rule(
        "BOT-1",
        "Set-up",
        "There are four boards; more stars make a stronger bot. Its mech begins on the surface. You begin with "
        "2 credits and 3 cards, play first, and then take turns with it.",
    ),
    Rule(
        "BOT-2",
        "The bot's deck",
        "The eight starting cards and one Damage are shuffled once. The bot buys nothing, earns no credits, draws "
        "no cards and never reshuffles.",
        (
            "The solo rules ask for eight cards without TORSO, yet the eight that were reported to us include it. A "
            "box game shows both lists once, and the table confirms or edits one. Practice uses the other seven, "
            "Damage, and a made-up card of 1 fuel.",
        ),
    ),
    Rule(
        "ACT-1",
        "Reveal a card and read the grid",
        "From the surface, the bot reveals a card. The fuel cost of its main effect picks the row, and the leftmost "
        "column with an empty slot picks the cell. That cell gives its drills, and says whether it moves.",
        ("The cell is read once, when the card is revealed.", "With a full track it uses the last column."),
    ),
    Rule(
        "ACT-2",
        "Spend the drills by priority",
        "Until its drills are gone, it does the first thing on its priority list that some open floor offers and "
        "that it can pay for. Where its mech stands does not matter.",
        (
            "After each action it starts again from the top of the list.",
            "What a tile opens or adds can be taken at once.",
            "Breaking a barrier does not move the mech.",
            "A drill that nothing on the list can use is lost, and the table is asked to check the list.",
        ),
    ),
    Rule(
        "ACT-3",
        "Where a mineral comes from",
        "It takes a mineral from the highest floor that has one. If a priority calls for silver and the open mine "
        "has none, the supply gives it.",
    ),
    Rule(
        "ACT-4",
        "The free pickup",
        "After drilling, it takes the most valuable mineral in the open mine for free.",
        ("An empty mine gives nothing.",),
    ),
    Rule(
        "ACT-5",
        "Moving",
        "If the cell shows a move, its mech goes to the open floor with the most ruby. Ties go by emerald, "
        "sapphire, gold and silver, and then to the deepest floor.",
    ),
    Rule(
        "TRK-1",
        "The mineral track",
        "Slots fill from the left. Each holds one sapphire, emerald or ruby, or a pair of silver and gold. An odd "
        "silver or gold waits in the buffer.",
        ("A pair may be any mix of silver and gold.",),
    ),
    Rule(
        "TRK-2",
        "Overflow",
        "Once every slot is filled, further minerals go to the overflow.",
        (
            "They go there one at a time, and a mineral already in the buffer stays.",
            "Overflow shortens the bot's progress track as it does yours.",
        ),
    ),
    Rule(
        "RST-1",
        "The reset turn",
        "From underground, the bot reveals no card. It takes the two most valuable minerals on its floor, the "
        "dearer first, and a silver from the supply for each that is lacking. Then it goes back to the surface.",
    ),
    Rule(
        "RST-2",
        "Discarding from the shop",
        "Each silver or gold from a reset discards the cheapest shop card, and each other mineral the dearest. Only "
        "credits count, and every card at that price goes. Then the shop is refilled.",
        ("The two discards happen one after the other, before a single refill.",),
    ),
    Rule(
        "MIL-1",
        "The bot is first to a milestone",
        "It takes the token, and the ruby if its board shows one there. You get the usual credits or card.",
        ("This happens at once, before its next drill.", "Arriving second earns nothing."),
    ),
    Rule(
        "MIL-2",
        "You are first to a milestone",
        "In place of a player's reward, the bot takes a silver from the supply, during your turn.",
    ),
    Rule(
        "FLR-1",
        "Floor cards and Jackpot",
        "The bot turns up the card of a floor that it opens, and ignores it. Jackpot adds one emerald, which only "
        "you may take.",
        ("That emerald does not count when the bot chooses where to move.",),
    ),
    Rule(
        "END-1",
        "The end of the game",
        "A completed progress track triggers the end, and so does the bot's last card. That side finishes its turn, "
        "and the other takes one more.",
        (
            "A second trigger adds no turn.",
            "An empty deck does not earn the token for a completed track.",
            "If your turn completes the bot's track, it takes its turn and then you take a last one.",
        ),
    ),
    Rule(
        "END-2",
        "Scoring",
        "The bot scores its minerals, with buffer and overflow, its tiles and its milestones, and has no penalties. "
        "You score as usual, and win only with more points than it.",
    ),
)
