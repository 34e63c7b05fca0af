"""This module reads a sheet with its files from a file, a folder or a zip."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2s
from importlib.resources.abc import Traversable
from pathlib import Path

from engine import api
from engine.sheets import limits
from engine.sheets.model.attached import Attached
from engine.sheets.model.sheet import Sheet, strings_in
from engine.sheets.reading import pictures
from engine.sheets.reading.source import document_of, read_sheet
from engine.sheets.reading.spreadsheet import read_spreadsheet
from engine.sheets.values import key

_MB = 1_000_000


class Bundle(api.Struct, frozen=True):
    sheet: Sheet
    files: dict[str, bytes] = {}
    """The spreadsheet and the pictures are kept by the names that the sheet gives them."""


def load_bundle(path: Path) -> Bundle:
    """Return the sheet in a file, a folder or a zip, or raise Refused. A file finds its own files beside it."""
    with _explained():
        if path.is_dir():
            return _in_folder(path)
        with path.open("rb") as file:
            return read_bundle(file.read(limits.ZIP + 1), path.parent)


def read_bundle(content: bytes, beside: Traversable | None = None) -> Bundle:
    """Return the sheet in an upload, which is its text or a zip."""
    if len(content) > limits.ZIP:
        raise api.Malformed(f"The file is over the limit of {limits.ZIP // _MB} MB.")
    if not content.startswith(b"PK"):
        return _with_files(content, beside)
    with _explained(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = [one for one in archive.infolist() if not _is_litter(one.filename)]
        if any(one.filename in ("[Content_Types].xml", "content.xml") for one in members):
            raise api.Malformed(
                'That is a spreadsheet or a document, and no sheet. Write cards_from = "cards.xlsx" in a sheet, '
                "and put both files in one zip."
            )
        if len(members) > limits.FILES or sum(one.file_size for one in members) > limits.UNZIPPED:
            raise api.Malformed(f"A zip has at most {limits.FILES} files, of {limits.UNZIPPED // _MB} MB unpacked.")
        return _in_folder(zipfile.Path(archive))


def zipped(stem: str, text: str, files: dict[str, bytes]) -> bytes:
    """Return a zip that `read_bundle` reads back."""
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo(f"{stem}.toml"), text)
        for name, content in {"/".join(_parts(name)): content for name, content in files.items()}.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return out.getvalue()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError):
        raise api.Malformed("The zip is damaged, or has a password. Zip the sheet's folder again.") from None
    except OSError as error:
        raise api.Malformed(f"It cannot be read: {error.strerror or error}.") from None


def _is_litter(name: str) -> bool:
    """Operating systems and editors leave such files in folders and zips."""
    return any(part.startswith((".", "__", "~$")) for part in _parts(name))


def _parts(name: str) -> list[str]:
    return [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]


def _in_folder(folder: Traversable) -> Bundle:
    """A zip often holds one folder, with the sheet in that."""
    inside = sorted((one for one in folder.iterdir() if not _is_litter(one.name)), key=lambda one: one.name)
    sheets = [one for one in inside if one.is_file() and one.name.lower().endswith(".toml")]
    sheets = [one for one in sheets if one.name.lower() == "sheet.toml"] or sheets
    if not sheets and len(inside) == 1 and inside[0].is_dir():
        return _in_folder(inside[0])
    if not sheets:
        raise api.Malformed("It holds no sheet. A sheet's file has a name that ends in .toml.")
    if len(sheets) > 1:
        raise api.Malformed("It holds several .toml files. Name the sheet's own sheet.toml.")
    return _with_files(_content(sheets[0], limits.BYTES), folder)


def _content(file: Traversable, limit: int) -> bytes:
    with file.open("rb") as opened:
        content: bytes = opened.read(limit + 1)
    if len(content) > limit:
        raise api.Malformed(f"{file.name} is over the limit of {limit // 1000:,} kB.")
    return content


def _find(folder: Traversable | None, name: str) -> Traversable | None:
    """Only what a folder lists is followed, in any letter case, so no name can lead out of it."""

    def plain(part: str) -> str:
        return unicodedata.normalize("NFC", part).casefold()

    for part in _parts(name) if ".." not in _parts(name) else [""]:
        inside = folder.iterdir() if folder is not None and folder.is_dir() else ()
        folder = next((one for one in inside if plain(one.name) == plain(part)), None)
    return folder if folder is not None and folder.is_file() else None


def _with_files(content: bytes, folder: Traversable | None) -> Bundle:
    document, _text = document_of(content)
    attached, files = Attached(), {}
    name = next((value for typed, value in document.items() if key(typed) == "cards_from"), None)
    if isinstance(name, str) and (file := _find(folder, name := name.strip())) is not None:
        files[name] = _content(file, limits.SPREADSHEET)
        attached = read_spreadsheet(name, files[name])
    named = dict.fromkeys(text for place, text in strings_in([document, attached.cards]) if key(place[-1]) == "image")
    found = {name: file for name in filter(pictures.is_a_file_name, named) if (file := _find(folder, name)) is not None}
    if len(found) > limits.PICTURES:
        raise api.Malformed(f"A sheet has at most {limits.PICTURES} pictures.")
    files |= pictures.rewritten({name: _content(file, limits.ZIP) for name, file in found.items()})
    if sum(map(len, files.values())) > limits.FILES_KEPT:
        raise api.Malformed(f"The pictures come to over {limits.FILES_KEPT // _MB} MB. Save them smaller, or as JPEG.")
    attached.files = {name: blake2s(content, digest_size=16).hexdigest() for name, content in files.items()}
    return Bundle(read_sheet(content, attached), files)
