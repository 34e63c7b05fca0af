"""A whole game as a file: gzipped JSON Lines, with a header and then a line for each pack, state, step and entry."""

import gzip
import io
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Annotated, Any

from msgspec.structs import replace
from pydantic import BaseModel, Field, TypeAdapter

from bot.store import packing
from bot.store.log import Entry, Step
from bot.store.snapshots import SavedState
from engine.core.errors import Malformed, Refused
from engine.core.files import validate
from engine.core.game import AnyGame
from engine.core.pack_files import MAX_VALUES
from engine.core.packs import Pack
from engine.core.state import State
from engine.core.values import read_name, slot_of
from engine.core.words import listed, quote
from engine.games import GAMES

KIND = "automa-table game"
FORMAT = 1
MAX_BYTES = 8_000_000
MAX_UNPACKED = 64_000_000
MAX_LINE = 2_000_000
MAX_LINES = 30_000
_LAST_TIME = 2**33

_PACK, _STEP, _ENTRY = TypeAdapter(Pack), TypeAdapter(Step), TypeAdapter(Entry)
_JSON = TypeAdapter[Any](Any)  # Unlike the json module, it refuses text that could not be stored or sent.


class NotAnExport(Malformed):
    def __init__(self) -> None:
        super().__init__("That file is not a game export. /game export makes one; a pack goes to /pack import.")


class Header(BaseModel):
    kind: str = KIND
    format: int = FORMAT
    release: str
    game: str
    options: dict[str, str | int | bool]
    revision: Annotated[int, Field(ge=1)]


@dataclass
class Export:
    """Entries name no user. `Entry.snapshot_id` and `Step.before_id` are places in `states`."""

    game: AnyGame
    options: dict[str, Any]
    packs: list[Pack] = field(default_factory=list)
    states: list[SavedState] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    """In the order played. Those taken back are marked `undone`."""
    entries: list[Entry] = field(default_factory=list)
    release: str = field(default_factory=lambda: version("automa-table"))

    def state(self, place: int) -> State:
        saved = self.states[place]
        state: State = self.game.load(saved.json(), self.packs[saved.pack])
        return state


def _anonymous(entry: Entry) -> Entry:
    """Changes to a server's pack stay behind too: an undo elsewhere must not repeat them."""
    return replace(entry, user_id=None, detail=replace(entry.detail, values=[]))


def write_export(export: Export) -> bytes:
    header = Header(release=export.release, game=export.game.id, options=export.options, revision=len(export.entries))
    with gzip.GzipFile(fileobj=(packed := io.BytesIO()), mode="wb", compresslevel=6, mtime=0) as file:
        file.write(header.model_dump_json().encode() + b"\n")
        for pack in export.packs:
            file.write(b'{"pack":%b}\n' % _PACK.dump_json(pack))
        for state in export.states:
            file.write(b'{"state":%b,"uses":%d}\n' % (state.json(), state.pack))
        for step in export.steps:
            file.write(b'{"step":%b}\n' % _STEP.dump_json(step, exclude_defaults=True))
        for entry in export.entries:
            file.write(b'{"entry":%b}\n' % _ENTRY.dump_json(_anonymous(entry), exclude_defaults=True))
    return packed.getvalue()


def _lines(content: bytes) -> Iterator[tuple[int, bytes]]:
    # Some browsers unpack a download, so the bare text is an export too.
    file = gzip.GzipFile(fileobj=io.BytesIO(content)) if content.startswith(b"\x1f\x8b") else io.BytesIO(content)
    try:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), b""), 1):
            if len(line) > MAX_LINE or number > MAX_LINES or file.tell() > MAX_UNPACKED:
                raise Malformed(
                    f"The file unpacks to more than the limit: {MAX_UNPACKED // 1_000_000} MB, "
                    f"in {MAX_LINES:,} lines of at most {MAX_LINE // 1_000_000} MB."
                )
            if line.strip():
                yield number, line
    except (OSError, EOFError, zlib.error):
        raise Malformed("The file is damaged or cut short. Download it again.") from None


def _read_header(line: bytes) -> Header:
    try:
        data = _JSON.validate_json(line.removeprefix(BOM_UTF8))
    except ValueError:
        raise NotAnExport from None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise NotAnExport
    if (written := data.get("format")) != FORMAT:
        if not isinstance(written, int) or written < FORMAT:
            raise Malformed("The export is damaged at line 1. Its format is not a version number.")
        raise Malformed(f"This export has format {quote(written)}, and I read {FORMAT}. Upgrade the bot.")
    header = validate(Header, data)
    if header.game not in GAMES:
        raise Malformed(f"This export is of {quote(header.game)}. I play {listed(GAMES)}.")
    return header


def _read_pack(game: AnyGame, data: object) -> Pack:
    pack = validate(_PACK, data)
    if pack.game != game.id or len(pack.values) > MAX_VALUES:
        raise Malformed(f"This is no pack of {game.title}.")
    values = {key: slot_of(game.specs, key).spec.read(value) for key, value in pack.values.items()}
    return Pack(game.id, read_name(pack.name), values, pack.sources)


def _must_be_within(name: str, number: float, low: int, high: int) -> None:
    if not low <= number <= high:
        raise Malformed(f"Its {name} is out of range.")


def _read_record(export: Export, record: object, revisions: int) -> None:
    game, last_state = export.game, len(export.states) - 1
    match record:
        case {"pack": data}:
            export.packs.append(_read_pack(game, data))
        case {"state": dict(data), "uses": int(pack)}:
            _must_be_within("pack", pack, 0, len(export.packs) - 1)
            export.states.append(SavedState(pack, packing.pack(game.dump(game.read_state(data, export.packs[pack])))))
        case {"step": data}:
            step = validate(_STEP, data)
            previous = export.steps[-1] if export.steps else None
            _must_be_within("revision", step.revision, previous.revision if previous else 1, revisions)
            step.number = previous.number + 1 if previous and previous.revision == step.revision else 0
            _must_be_within("state", step.before_id, 0, last_state)
            export.steps.append(step)
        case {"entry": data}:
            entry = _anonymous(validate(_ENTRY, data))
            revision, detail = len(export.entries) + 1, entry.detail
            _must_be_within("revision", entry.revision, revision, min(revision, revisions))
            _must_be_within("state", entry.snapshot_id, 0, last_state)
            _must_be_within("time", entry.at, 0, _LAST_TIME)
            _must_be_within("earlier entry", detail.below, 0, revision - 1)
            started = [one.started for one in detail.pending]
            for other in (detail.top, detail.opens, *detail.redo, *detail.replaces, *started):
                _must_be_within("earlier entry", other, 1, revision)
            export.entries.append(entry)
        case _:
            raise Malformed("It is no pack, state, step or entry.")


def read_export(content: bytes) -> Export:
    """The game in a file, or Refused. NotAnExport means that the file is of some other kind."""
    if len(content) > MAX_BYTES:
        raise Malformed(f"The file is over the limit of {MAX_BYTES // 1_000_000} MB.")
    lines = _lines(content)
    header = _read_header(next(lines, (0, b""))[1])
    export = Export(GAMES[header.game], header.options, release=header.release)
    for number, line in lines:
        try:
            _read_record(export, _JSON.validate_json(line), header.revision)
        except (Refused, ValueError) as error:
            cause = str(error)[:300] if isinstance(error, Refused) else "It is not valid JSON."
            raise Malformed(f"The export is damaged at line {number}. {cause}") from None
    if len(export.entries) < header.revision:
        raise Malformed(f"The export is cut short: it has {len(export.entries)} of its {header.revision} entries.")
    return export
