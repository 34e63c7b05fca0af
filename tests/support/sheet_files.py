"""The files that come with a sheet, made in memory."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

from PIL import Image

import engine.sheets

BEEKEEPER = Path(engine.sheets.__file__).parent / "examples" / "beekeeper"
_OPEN = "http://schemas.openxmlformats.org"


def zip_of(files):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def files_of(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def picture(format="PNG", size=(30, 20), colour="red", **saved):
    Image.new("RGB", size, colour).save(out := io.BytesIO(), format, **saved)
    return out.getvalue()


def workbook(rows):
    """The least that is an .xlsx file. None is an empty cell."""

    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'

    data = "".join(
        f'<row r="{number}">{"".join(cell(f"{chr(65 + at)}{number}", one) for at, one in enumerate(row))}</row>'
        for number, row in enumerate(rows, 1)
    )

    def related(kind, target):
        return (
            f'<Relationships xmlns="{_OPEN}/package/2006/relationships"><Relationship Id="r1" '
            f'Type="{_OPEN}/officeDocument/2006/relationships/{kind}" Target="{target}"/></Relationships>'
        )

    main = f'xmlns="{_OPEN}/spreadsheetml/2006/main" xmlns:r="{_OPEN}/officeDocument/2006/relationships"'
    return zip_of(
        {
            "[Content_Types].xml": f'<Types xmlns="{_OPEN}/package/2006/content-types"/>',
            "_rels/.rels": related("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook {main}><sheets><sheet name="A" sheetId="1" r:id="r1"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": related("worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": f"<worksheet {main}><sheetData>{data}</sheetData></worksheet>",
        }
    )
