import threading

from bot.service import workers
from bot.service.reports import logged_turns, photos
from bot.views import reports, why
from engine.core.decisions import reasons
from tests.support.reporting import file_report, fill, picture, turns_offered
from tests.support.table import Replies


async def report(table, message):
    return Replies(await table.ada.context_menu(table.channel, "Report this move", message))


async def test_an_old_turn_is_reported_from_its_message(drillers):
    old = (await drillers.press("Next")).last
    await drillers.press("Next")
    opened = await report(drillers, old)
    assert "#2" in opened.modal["components"][0]["content"]
    await fill(opened, drillers.ada)
    assert drillers.query("SELECT count(*) FROM reports") == [(1,)]


async def test_a_message_that_names_no_turn_offers_the_recent_ones(drillers):
    set_up = drillers.latest()
    await drillers.press("Next")
    await drillers.press("Next")
    assert [label[:2] for label in turns_offered(await report(drillers, set_up))] == ["#3", "#2", "#1"]


async def test_someone_elses_message_is_refused(drillers):
    refused = await report(drillers, await drillers.ben.send(drillers.channel, "Hello"))
    assert refused.private
    assert "not mine" in refused.text


async def test_a_turns_reasons_are_worded_off_the_event_loop(table, monkeypatch):
    await table.slash("game new", game="drillers", pack="practice")
    await table.press("Next")
    threads = set()
    for module in (logged_turns, reports, why):
        monkeypatch.setattr(
            module, "reasons", lambda events: threads.add(threading.current_thread()) or reasons(events)
        )
    await file_report(table)
    await table.slash("report show", number=1)
    await table.press("Every step", on=(await table.press("Why?")).last)
    assert threads
    assert threading.main_thread() not in threads


async def test_a_photo_is_decoded_in_a_worker(table, monkeypatch):
    jobs = []
    monkeypatch.setattr(workers, "run", lambda work, arguments, _seconds: jobs.append(work) or work(*arguments))
    await table.slash("game new", game="drillers", pack="practice")
    await table.press("Next")
    assert "with your photo" in (await file_report(table, photo=[("table.png", picture())])).text
    assert jobs == [photos.read_photo]
