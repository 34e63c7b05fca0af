"""A game with no table has nobody to give orders to, so its turns are told as a story."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from engine.core.checked import Checked
from engine.core.words import listed


class Story(Checked, Struct, frozen=True, omit_defaults=True):
    """A sentence, such as `Blue moves` `2 small` `ship` `to Planet 8`. With no counts, the opening is all of it."""

    opening: str
    counts: dict[str, int] = {}
    """By kind. The stories of one turn that differ only in these and in their endings are told as one."""
    noun: str = ""
    """What is counted, in the singular."""
    ending: str = ""
    scope: str = ""
    """Not said. It keeps apart sentences that read alike, such as those of two battles."""
    whole: str = ""
    """For an explanation, where the sentence leaves out some of what the order says."""


UNTOLD = Story("")
"""For a line that the story can do without."""


class Sentence(Struct):
    """Stories told as one: `Blue moves 1 large and 2 small ships to Planet 8; 1 small to Centre.`"""

    clauses: list[Story]

    def take(self, story: Story) -> bool:
        """Add a story to the clause that ends as it does, or as a new clause. Returns whether it fits."""
        first = self.clauses[0]
        if not story.counts or (story.opening, story.noun, story.scope) != (first.opening, first.noun, first.scope):
            return False
        for number, clause in enumerate(self.clauses):
            if clause.ending == story.ending:
                counts = Counter(clause.counts)
                counts.update(story.counts)
                self.clauses[number] = replace(clause, counts=dict(counts))
                return True
        self.clauses.append(story)
        return True

    def __str__(self) -> str:
        first, *more = self.clauses
        if not first.counts:
            return first.opening
        return f"{first.opening} {'; '.join([_clause(first, first.noun), *map(_clause, more)])}."


def _clause(story: Story, noun: str = "") -> str:
    amounts = listed(f"{count} {kind}".rstrip() for kind, count in story.counts.items())
    plural = "s" * (bool(noun) and list(story.counts.values())[-1] != 1)
    return " ".join(filter(None, [amounts, noun + plural, story.ending]))
