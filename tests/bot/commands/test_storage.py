from tests.support.reporting import file_report, picture
from tests.support.table import labels_of


def counted(table):
    return dict(table.query("SELECT kind, bytes FROM storage"))


async def test_a_resolved_reports_photo_counts_until_a_manager_deletes_it(drillers):
    manager, photo = drillers.moderator(), picture()
    await drillers.press("Next")
    await file_report(drillers, photo=("a.png", photo))
    await drillers.slash("report resolve", by=manager, number=1, outcome="fixed")
    assert counted(drillers)["photos"] == len(photo)
    async with drillers.db.reading() as tx:
        tx.quota = sum(counted(drillers).values())
    assert "/storage" in (await file_report(drillers, photo=("b.png", photo))).text

    assert labels_of((await drillers.slash("storage")).last) == []
    assert (await drillers.slash("storage", by=manager)).private
    await drillers.press("Photos of resolved reports (1)…", manager)
    await drillers.press("Keep them", manager)
    assert "photos" in counted(drillers)
    await drillers.press("Photos of resolved reports (1)…", manager)
    assert "1 deleted" in (await drillers.press("Delete them for good", manager)).text
    assert set(counted(drillers)) == {"games", "reports"}
    assert "It should have waited" in (await drillers.slash("report show", number=1)).text
