"""A sheet's spreadsheet and pictures, from a folder or a zip."""

import io

import pytest
from PIL import Image

from engine import api
from engine.sheets import limits
from engine.sheets.checking.doubts import doubts_of
from engine.sheets.reading.bundle import load_bundle, read_bundle, zipped
from engine.sheets.reading.source import sheet_from
from tests.support.sheet_files import BEEKEEPER, files_of, picture, workbook, zip_of
from tests.support.sheets import Sitting

CSV = 'name,count,oars,text\nDawn,2,-1,"Row, then rest."\nDämmerung,,3,Wait.\n'
CARDS = {"dawn": ("Dawn", 2, -1, "Row, then rest."), "dammerung": ("Dämmerung", 1, 3, "Wait.")}


def with_cards(content, name="cards.csv", more=""):
    return read_bundle(zip_of({"a.toml": f'name = "Bot"\ncards_from = "{name}"\n{more}', name: content})).sheet


def cards_of(sheet):
    return {id: (card.name, card.count, card.oars, card.text) for id, card in sheet.written.cards.items()}


def with_picture(content, name="a.png"):
    return read_bundle(zip_of({"a.toml": f'name = "Bot"\ncards.a.image = "{name}"', name: content})).files[name]


@pytest.mark.parametrize(
    "saved",
    [
        CSV,
        "\ufeff" + CSV.replace("\n", "\r\n"),
        "NAME;Count ;Oars;Text\nDawn;2;-1;Row, then rest.\nDämmerung;;3,0;Wait.",
        "name\tcount\toars\ttext\nDawn\t2\t\u22121\tRow, then rest.\nDämmerung\t\t+3\tWait.",
        f"```csv\n{CSV.replace('2', chr(0xFF12))}Total,3,2,\n```",
        f"My cards, version 2\n\n{CSV}",
        f"Cards,,,\n,,,\n{CSV.replace('Däm', ',,,' + chr(10) + 'Däm')},,,\n",
        'sep=;\n;card;count;oars;text\n;Dawn;2;-1;"Row, then rest."\n;Dämmerung;-;3;Wait.',
    ],
)
def test_a_csv_file_is_read_as_people_save_it(saved):
    assert cards_of(with_cards(saved)) == CARDS


def test_a_workbook_gives_the_same_cards_and_a_game_keeps_them():
    rows = [["Cards"], [], ["Name", "Count", "Oars", "Text"], ["Dawn", 2.0, -1, "Row, then rest."]]
    sheet = with_cards(workbook([*rows, [], ["Dämmerung", None, 3, "Wait."]]), "Cards.xlsx")
    assert cards_of(sheet) == cards_of(sheet_from(sheet.source)) == CARDS


def test_the_sheet_adds_cards_and_steps_and_cards_of_one_name_stay_apart():
    sheet = with_cards(
        "name,tags,wet\nDrive +1,a; b,yes\nDrive -1,,no\n",
        more='piles.deck.shuffle = false\n[cards]\ndrive_1.do = { if = "card.wet", say = "Splash." }\nrest = "Rest."',
    )
    assert [(card.name, card.tags) for card in sheet.cards.values()] == [
        ("Drive +1", ("a", "b")),
        ("Drive -1", ()),
        ("Rest", ()),
    ]
    assert Sitting(sheet).next().said == ["Splash."]


@pytest.mark.parametrize(
    ("saved", "problem"),
    [
        ("name,count\nA,1\n\nB,many", "cards.csv, row 4, column B: "),
        ("name,text\nA,Take {coims}.", "cards.csv, row 2, column B: “coims” is no name"),
        ("name,oars\nA,1.5", "row 2, column B: Write “1.5” as a whole number"),
        ("name,oars\nA,#DIV/0!", "row 2, column B: The spreadsheet's own formula has failed"),
        ("name,oars,Oars\nA,1,2", "row 1, column C: Column B is named"),
        ("id,text\na,Go.\nA,Stay.", "row 3, column A: Row 2 has the id"),
        ("name,text\nA,Go.\nB,Go.\nC,Go, then rest.", "row 4, column C: This cell's column has no heading"),
        ("name,text,text (de)\nA,Go.,Geh {x}.", "row 2, column C: “x” is no name"),
        ("name,text\n", "a row for each card"),
        ("name\nDämmerung".encode("cp1252"), "CSV UTF-8"),
        ("name\n" + "a\n" * limits.ROWS, "at most 5,000 rows"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_problem_names_its_row_and_column(saved, problem):
    with pytest.raises(api.Refused) as refusal:
        with_cards(saved)
    assert problem in str(refusal.value)


def test_a_text_among_numbers_and_a_picture_of_another_kind_are_warnings():
    sheet = with_cards("name,n,image\nA,1,a.svg\nB,(2),\nC,3,", more='steps.turn = { draw = "deck", say = "{card.n}" }')
    assert [sheet.lines.name(place)[11:] for place, _ in doubts_of(sheet)] == ["row 3, column B", "row 2, column C"]


def test_a_folder_its_file_a_zip_of_it_and_its_export_are_the_same_sheet():
    bundle = load_bundle(BEEKEEPER)
    as_a_mac_zips = {f"Bees/{name.upper()}": content for name, content in files_of(BEEKEEPER).items()}
    others = [
        load_bundle(BEEKEEPER / "sheet.toml"),
        read_bundle(zip_of(as_a_mac_zips | {"__MACOSX/Bees/._sheet.toml": b"x"})),
        read_bundle(zipped("bees", bundle.sheet.text, bundle.files)),
    ]
    assert [(one.sheet.written, one.files.keys()) for one in others] == [
        (bundle.sheet.written, bundle.files.keys())
    ] * 3
    assert len(bundle.files) == 7


def test_no_name_leads_out_of_the_folder(tmp_path):
    (tmp_path / "private.png").write_bytes(picture())
    (folder := tmp_path / "sheet").mkdir()
    names = ["../private.png", (tmp_path / "private.png").as_posix()]
    (folder / "a.toml").write_text(f'name = "Bot"\ncards = [{{ image = "{names[0]}" }}, {{ image = "{names[1]}" }}]')
    bundle = load_bundle(folder)
    assert bundle.files == {}
    assert ["is not beside the sheet" in text for _, text in doubts_of(bundle.sheet)] == [True, True]


def test_a_picture_is_turned_upright_scaled_down_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "Ada Private"})
    kept = with_picture(picture("JPEG", (3000, 1500), exif=exif, comment="Ada Private") + b"Ada Private", "a.jpg")
    assert (Image.open(io.BytesIO(kept)).size, b"Ada" in kept, b"Exif" in kept) == ((500, 1000), False, False)


@pytest.mark.parametrize(
    ("upload", "problem"),
    [
        (lambda: with_picture(picture()[:60]), "a.png: This cannot be read as a picture"),
        (lambda: with_picture(picture("GIF")[:6] + b"\x70\x17\x70\x17" + picture("GIF")[10:]), "25 million pixels"),
        (lambda: read_bundle(zip_of({f"{number}.png": "" for number in range(601)})), "at most 600 files"),
        (lambda: read_bundle(zip_of({"a.toml": bytes(limits.UNZIPPED + 1)})), "40 MB unpacked"),
        (lambda: read_bundle(zip_of({"a.toml": "", "b.toml": ""})), "several .toml files"),
        (lambda: read_bundle(zip_of({"cards.csv": CSV})), "holds no sheet"),
        (lambda: read_bundle(zip_of({"a.toml": ""})[:40]), "The zip is damaged"),
        (lambda: read_bundle(workbook([["name"]])), "cards_from"),
        (lambda: read_bundle(b'name = "Bot"\ncards_from = "cards.csv"'), "line 2, cards_from: .* one zip"),
        (lambda: with_cards(b"no workbook", "cards.xlsx"), "cannot be opened as a workbook"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(upload, problem):
    with pytest.raises(api.Refused, match=problem):
        upload()


def test_an_image_that_names_no_file_is_a_field_like_any_other():
    assert Sitting('cards.a = { image = "a cat", text = "Look for {card.image}." }').next().said == ["Look for a cat."]
