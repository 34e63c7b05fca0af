"""A game with no table has nobody to give orders to, so its turns are told as a story."""

from msgspec import Struct
from msgspec.structs import replace

from engine.core.checked import Checked
from engine.core.words import listed


class Story(Checked, Struct, frozen=True, omit_defaults=True):
    """A sentence, such as `Blue moves` `2 small` `ship` `to Planet 8`. With no counts, the opening is all of it."""

    opening: str
    counts: dict[str, int] = {}
    """By kind. The sentences of one turn that differ only in these are told as one."""
    noun: str = ""
    """What is counted, in the singular."""
    ending: str = ""
    scope: str = ""
    """Not said. It keeps apart sentences that read alike, such as those of two battles."""

    @property
    def frame(self) -> tuple[str, ...]:
        return self.opening, self.noun, self.ending, self.scope

    def plus(self, other: "Story") -> "Story":
        kinds = self.counts | other.counts
        return replace(self, counts={kind: self.counts.get(kind, 0) + other.counts.get(kind, 0) for kind in kinds})

    def __str__(self) -> str:
        if not self.counts:
            return self.opening
        amounts = listed(f"{count} {kind}".rstrip() for kind, count in self.counts.items())
        noun = self.noun and self.noun + "s" * (list(self.counts.values())[-1] != 1)
        return " ".join(filter(None, [self.opening, amounts, noun, self.ending])) + "."


UNTOLD = Story("")
"""For a line that the story can do without."""
