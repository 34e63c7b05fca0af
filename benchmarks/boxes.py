"""Each made-up box is the practice pack with other ships, dice or light. The real box differs from all of them."""

from engine.games import GAMES
from engine.simulation.setting import Setting


def _ships(health: tuple[int, ...], dice: tuple[int, ...]) -> dict[str, object]:
    stats = zip(("small", "medium", "large"), health, dice, strict=True)
    return {
        f"ships.{size}.{stat}": n for size, *both in stats for stat, n in zip(("health", "dice"), both, strict=True)
    }


def _light(when: str, *rings: int) -> dict[str, object]:
    by_ring = zip(("inner", "outer", "distant"), rings, strict=True)
    return {"planet_light.when": when} | {f"planet_light.rings.{ring}": light for ring, light in by_ring}


TUNED_ON = {
    "practice": {},
    "sturdy": _ships((2, 3, 5), (1, 2, 4))
    | _light("rotation", 1, 1, 1)
    | {"die": "2 hit, 1 double, 1 ability, 2 blank"},
    "inward": _light("refresh", 2, 1, 0) | {"bombard.sizes": "medium large", "achievement.count": 2},
    "trophies": {"graveyard.when": "refresh", "graveyard.light": 1, "graveyard.release": "refresh"},
}
HELD_OUT = {
    "deadly": _ships((1, 1, 2), (2, 3, 4)) | {"die": "4 hit, 1 ability, 1 blank", "bombard.when": "always"},
    "bright": _light("rotation", 3, 2, 1) | {"die": "2 hit, 1 ability, 3 blank", "achievement.reward": 5},
    "tombs": _ships((1, 3, 4), (1, 2, 2)) | {"graveyard.when": "rotation", "graveyard.light": 1},
}


def setting_for(box: str, seats: str, seed: int) -> Setting:
    setting = Setting.usual(GAMES["last-light"], seed).changed("seats", seats)
    for key, value in (TUNED_ON | HELD_OUT)[box].items():
        setting = setting.changed(f"values.{key}", str(value))
    return setting
