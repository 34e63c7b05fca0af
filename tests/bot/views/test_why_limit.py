from bot.views.why import MAX_EVENTS, why_message
from engine.core.events import Event
from tests.support.solo import Solo


async def test_why_of_an_overlong_turn_covers_its_end_and_says_so(db):
    match = (await Solo(db, 1).new("last-light")).match
    events = [Event("why", f"Step {number}.", "blue", "MOV-1") for number in range(MAX_EVENTS + 5)]
    (card,) = why_message(match, events, (1, 1), full=True).cards
    assert str(card.lines[0]).startswith("Step 5.")
    assert "the last 3000 steps" in str(card.lines[-2])
