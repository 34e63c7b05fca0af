"""The rules by id, for explanations and /rules. The texts are in rules.toml."""

import tomllib
from importlib.resources import files

from engine.core.prompts import Rule

RULES = tuple(
    Rule(id, entry["title"], " ".join(entry["text"].split()), tuple(entry.get("rulings", ())))
    for id, entry in tomllib.loads((files(__package__) / "rules.toml").read_text(encoding="utf-8")).items()
)
