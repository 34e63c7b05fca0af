"""What a state remembers of the board's shape."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Space:
    links: list[list[str]] = field(default_factory=list)
    """A position's chains of touching sectors."""
