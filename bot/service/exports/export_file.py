"""A whole game's file is gzipped JSON Lines: a header, and then a line for each pack, state, step and entry."""

import gzip
import io
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from importlib.metadata import version
from typing import Annotated, Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace
from pydantic import BaseModel, Field, TypeAdapter

from bot.service.by_post.deadlines import MAX_HOURS
from bot.service.exports.export_limits import ALLOWED, MAX_BYTES, MAX_DIFFERENT_VALUES, MAX_LINE, MB, Meter, OverLimit
from bot.service.play.ahead import MAX_STEPS_AHEAD
from bot.service.play.flow import MAX_STEPS
from bot.service.quota import megabytes
from bot.store.log import Entry, LoggedStep, PackedEntry, PackedStep
from bot.store.orders import Book, unowned
from bot.store.snapshots import SavedState
from engine.core.errors import Illegal, Malformed, Refused
from engine.core.files import validate
from engine.core.game import AnyGame
from engine.core.packs import Pack
from engine.core.phrases import _
from engine.core.state import State
from engine.core.values import read_name, slot_of
from engine.core.words import quote
from engine.games import GAMES

KIND = "automa-table game"
FORMAT = 2
"""Format 2 may hold a phrase wherever format 1 holds plain text, so one reader serves both."""
_LAST_TIME = 2**33

_KIND = re.compile(rb'\s*\{\s*"(%b)"' % "|".join(ALLOWED).encode())
_PACK, _STEP, _ENTRY = TypeAdapter(Pack), TypeAdapter(LoggedStep), TypeAdapter(Entry)
_JSON = TypeAdapter[Any](Any)  # Unlike the json module, it refuses text that could not be stored or sent.


class NotAnExport(Malformed):
    def __init__(self) -> None:
        super().__init__(
            _("That file is not an exported game."),
            advice=_("Use a file from /game export. A file of box values goes to /pack import."),
        )


class Away(BaseModel):
    until: Annotated[float, Field(ge=0, le=_LAST_TIME)]
    pause: bool = False


class ExportHeader(BaseModel):
    kind: str = KIND
    format: int = FORMAT
    release: str
    game: str
    options: Annotated[dict[str, str | int | bool], Field(max_length=100)]
    revision: Annotated[int, Field(ge=1)]
    orders: Annotated[dict[str, Book], Field(max_length=100)] = {}
    deadline: Annotated[int, Field(ge=0, le=MAX_HOURS)] = 0
    away: Annotated[dict[str, Away], Field(max_length=100)] = {}
    language: Annotated[str, Field(max_length=20)] = ""


class Export(Struct):
    """An entry's `snapshot_id` and a step's `before_id` are places in `states`. Only a worker unpacks them all."""

    game: AnyGame
    options: dict[str, Any]
    packs: list[Pack] = []
    states: list[SavedState] = []
    steps: list[PackedStep] = []
    """They are in the order played. Those taken back are marked `undone`."""
    entries: list[PackedEntry] = []
    release: str = field(default_factory=lambda: version("automa-table"))
    books: dict[str, Book] = {}
    deadline: int = 0
    """Each decision may take this many hours."""
    away: dict[str, Away] = {}
    """This is by seat."""
    language: str = ""

    def state(self, place: int) -> State:
        saved = self.states[place]
        state: State = self.game.saves.load(saved.json(), self.packs[saved.pack])
        return state


def _anonymous(entry: Entry) -> Entry:
    """Changes to a server's pack stay behind too: an undo elsewhere must not repeat them."""
    return replace(entry, user_id=None, detail=replace(entry.detail, values=[]))


def _records(export: Export) -> Iterator[bytes]:
    """Yield each line after the header, once the meter has counted it."""
    meter = Meter()

    def counted(kind: str, line: bytes) -> bytes:
        meter.line(kind, len(line))
        return line

    for pack in export.packs:
        yield counted("pack", b'{"pack":%b}\n' % _PACK.dump_json(pack))
    for state in export.states:
        yield counted("state", b'{"state":%b,"uses":%d}\n' % (state.json(), state.pack))
    for step in map(PackedStep.unpacked, export.steps):
        yield (line := counted("step", b'{"step":%b}\n' % _STEP.dump_json(step, exclude_defaults=True)))
        meter.step(step, len(line))
    for entry in map(PackedEntry.unpacked, export.entries):
        yield counted("entry", b'{"entry":%b}\n' % _ENTRY.dump_json(_anonymous(entry), exclude_defaults=True))
        meter.entry(entry)


def write_export(export: Export) -> bytes:
    """Return the file, or refuse a game that is past the limits of `read_export`."""
    header = ExportHeader(
        release=export.release, game=export.game.id, options=export.options, revision=len(export.entries)
    )
    header.orders = {seat: unowned(book) for seat, book in export.books.items()}
    header.deadline, header.away, header.language = export.deadline, export.away, export.language
    unused = {name for name in ("orders", "deadline", "away", "language") if not getattr(header, name)}
    with gzip.GzipFile(fileobj=(packed := io.BytesIO()), mode="wb", compresslevel=6, mtime=0) as file:
        file.write(header.model_dump_json(exclude=unused).encode() + b"\n")
        try:
            file.writelines(_records(export))
        except (zlib.error, msgspec.DecodeError):
            raise Illegal(_("A part of this game's save cannot be read, so it cannot be exported.")) from None
    if packed.tell() > MAX_BYTES:
        raise Illegal(_("This game is too long to export. Its file would be over {size}.", size=megabytes(MAX_BYTES)))
    return packed.getvalue()


def _lines(content: bytes) -> Iterator[tuple[int, bytes]]:
    # Some browsers unpack a download, so the bare text is an export too.
    file = gzip.GzipFile(fileobj=io.BytesIO(content)) if content.startswith(b"\x1f\x8b") else io.BytesIO(content)
    try:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE + 1), b""), 1):
            if len(line) > MAX_LINE:
                raise OverLimit(f"{MAX_LINE // MB} MB for one line")
            yield number, line
    except (OSError, EOFError, zlib.error):
        raise Malformed(_("The file is damaged or cut short. Download it again.")) from None


def _weigh(content: bytes) -> None:
    """Refuse a file that holds too much, in the time that it takes to unpack. No line is parsed."""
    meter = Meter()
    for number, line in _lines(content):
        if number > 1:
            # With its keys in another order, only a state begins with something other than its kind.
            named = _KIND.match(line)
            meter.line(named[1].decode() if named else "blank" if line.isspace() else "state", len(line))


def _damaged(line: int, cause: str) -> Malformed:
    """The cause is in the file's own terms, for whoever edited it."""
    return Malformed(_("The export is damaged at line {line}. {cause}", line=line, cause=cause))


def _read_header(line: bytes) -> ExportHeader:
    try:
        data = _JSON.validate_json(line.removeprefix(BOM_UTF8))
    except ValueError:
        raise NotAnExport from None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise NotAnExport
    if not isinstance(written := data.get("format"), int) or written < 1:
        raise _damaged(1, "Its format is not a version number.")
    if written > FORMAT:
        raise Malformed(_("This game was exported by a newer release. Ask the person who runs this bot to upgrade it."))
    header = validate(ExportHeader, data)
    if header.game not in GAMES:
        raise Malformed(_("This is an export of {game}, which I do not play.", game=quote(header.game)))
    return header


def _must_be_within(name: str, number: float, low: int, high: int) -> None:
    if not low <= number <= high:
        raise Malformed(f"Its {name} is out of range.")


class _ExportReader:
    def __init__(self, header: ExportHeader) -> None:
        self.export = Export(GAMES[header.game], header.options, release=header.release)
        self.export.books = {seat: unowned(book) for seat, book in header.orders.items()}
        self.export.deadline, self.export.away = header.deadline, header.away
        self.export.language = header.language
        self.revisions = header.revision
        self._meter = Meter()
        self._values: dict[tuple[str, bytes], tuple[str, Any]] = {}
        """A game's copies of its pack differ in a value or two, so each value is checked and kept once."""

    def read(self, line: bytes) -> None:
        match _JSON.validate_json(line):
            case {"pack": data}:
                self._meter.line("pack", len(line))
                self._pack(validate(_PACK, data))
            case {"state": dict(data), "uses": int(pack)}:
                self._meter.line("state", len(line))
                self._state(data, pack)
            case {"step": data}:
                self._meter.line("step", len(line))
                self._step(validate(_STEP, data), len(line))
            case {"entry": data}:
                self._meter.line("entry", len(line))
                self._entry(_anonymous(validate(_ENTRY, data)))
            case _:
                raise Malformed("It is no pack, state, step or entry.")

    def _value(self, key: str, raw: object) -> tuple[str, Any]:
        if (given := (key, msgspec.json.encode(raw))) not in self._values:
            if len(self._values) >= MAX_DIFFERENT_VALUES:
                raise OverLimit(f"{MAX_DIFFERENT_VALUES:,} different pack values")
            self._values[given] = key, slot_of(self.export.game.specs, key).spec.read(raw)
        return self._values[given]

    def _pack(self, pack: Pack) -> None:
        game = self.export.game
        if pack.game != game.id or max(len(pack.values), len(pack.sources)) > MAX_DIFFERENT_VALUES:
            raise Malformed(f"This is no pack of {game.title}.")
        if not game.start.listed and self.export.packs and pack.values != self.export.packs[0].values:
            raise Malformed("A game keeps the sheet that it began with, but this one has several.")
        values = dict(self._value(key, raw) for key, raw in pack.values.items())
        self.export.packs.append(Pack(game.id, read_name(pack.name), values, pack.sources))

    def _state(self, data: dict[str, Any], pack: int) -> None:
        game, packs, states = self.export.game, self.export.packs, self.export.states
        _must_be_within("pack", pack, 0, len(packs) - 1)
        json = game.saves.dump(game.saves.read(data, packs[pack]))
        states.append(SavedState.following(states[-1] if states else None, pack, json))

    def _step(self, step: LoggedStep, size: int) -> None:
        previous = self.export.steps[-1] if self.export.steps else None
        _must_be_within("revision", step.revision, previous.revision if previous else 1, self.revisions)
        step.number = previous.number + 1 if previous and previous.revision == step.revision else 0
        _must_be_within("number of steps", step.number, 0, MAX_STEPS_AHEAD + MAX_STEPS)
        _must_be_within("state", step.before_id, 0, len(self.export.states) - 1)
        self._meter.step(step, size)
        self.export.steps.append(PackedStep.of(step))

    def _entry(self, entry: Entry) -> None:
        revision, detail = len(self.export.entries) + 1, entry.detail
        _must_be_within("revision", entry.revision, revision, min(revision, self.revisions))
        _must_be_within("state", entry.snapshot_id, 0, len(self.export.states) - 1)
        _must_be_within("time", entry.at, 0, _LAST_TIME)
        _must_be_within("earlier entry", detail.below, 0, revision - 1)
        started = [one.started for one in detail.pending]
        for other in (detail.top, detail.opens, *detail.redo, *detail.replaces, *started):
            _must_be_within("earlier entry", other, 1, revision)
        self._meter.entry(entry)
        self.export.entries.append(PackedEntry.of(entry))


def read_export(content: bytes) -> Export:
    """Return the game in a file, or refuse it. NotAnExport means that the file is of some other kind."""
    if len(content) > MAX_BYTES:
        raise Malformed(_("The file is over the limit of {size}.", size=megabytes(MAX_BYTES)))
    lines = _lines(content)
    reader = _ExportReader(_read_header(next(lines, (0, b""))[1]))
    _weigh(content)
    for number, line in lines:
        try:
            if not line.isspace():
                reader.read(line)
        except OverLimit:
            raise
        except (Refused, ValueError) as error:
            cause = str(error)[:300] if isinstance(error, Refused) else "It is not valid JSON."
            raise _damaged(number, cause) from None
    export = reader.export
    if len(export.entries) < reader.revisions:
        raise Malformed(_("The file is damaged or cut short. Download it again."))
    return export
