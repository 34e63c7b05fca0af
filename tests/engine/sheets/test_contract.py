from engine.api.contract import Contract, Setting
from engine.sheets.game import GAME, sheets_in

for name, sheet in (sheets_in("examples") | sheets_in("shipped")).items():
    if GAME.pack_of(sheet).values != GAME.packs["practice"].values:  # That one is run with the other games.
        globals()[f"Test({name})"] = type("Test", (Contract,), {"setting": Setting(GAME.pack_of(sheet), 1)})
