"""The contract suite, over every registered game as it comes and over some other tables."""

from engine.api.contract import Contract, Setting
from engine.games import GAMES

OTHER_TABLES = [
    "drillers shop=yes deck=table ties=table difficulty=4",
    "last-light seats=random,hard",
    "last-light seats=greedy,random,easy team=yes ties=table",
]


def setting_of(case):
    id, *changes = case.split()
    setting = Setting.usual(GAMES[id], seed=1)
    for change in changes:
        setting = setting.changed(*change.split("="))
    return setting


for case in [*GAMES, *OTHER_TABLES]:
    globals()[f"Test({case})"] = type("Test", (Contract,), {"setting": setting_of(case)})
