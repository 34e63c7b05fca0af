import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from engine.core.errors import Malformed
from engine.core.files import MAX_BYTES, MAX_DEPTH, MAX_ITEMS, Model, Problems, read_toml, validate


class Ship(Model):
    top_speed: int = 1


class Fleet(Model):
    name: str = ""
    flagship: Ship = Ship()
    ships: list[Ship] = []


def read(text):
    return validate(Fleet, *read_toml(text.encode()))


def problems(text):
    with pytest.raises(Problems) as caught:
        read(text)
    return caught.value.lines


def test_a_file_as_windows_saves_it():
    assert read_toml('\ufeffname = "é"\r\nsize = 2\r\n'.encode())[0] == {"name": "é", "size": 2}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"#" * (MAX_BYTES + 1), "1 MB"),
        ('name = "é"'.encode("utf-16"), "UTF-8"),
        ('name = "é"'.encode("cp1252"), "UTF-8"),
        (b"PK\x03\x04\xff", "spreadsheet"),
        (b"{\\rtf1 a = 1}", "rich text"),
        (b"a = 1\nb = ", "not valid TOML"),
        (b"a = " + b"9" * 5000, "not valid TOML"),
        (b"a = " + b"[" * (MAX_DEPTH + 1) + b"]" * (MAX_DEPTH + 1), "nests deeper"),
        (b"a = " + b"[" * 100_000, "nests deeper"),
        (b"a" + b".a" * 100_000 + b" = 1", "nests deeper"),
        (b"a = [" + b"1," * (MAX_ITEMS + 1) + b"]", "50,000 items"),
    ],
    ids=["large", "utf-16", "cp1252", "xlsx", "rtf", "syntax", "digits", "deep", "deeper", "dotted", "many"],
)
def test_an_unreadable_file_names_the_cause(content, message):
    with pytest.raises(Malformed, match=message):
        read_toml(content)


@given(st.binary() | st.text("ab=[]{}.\"'\n1,# ").map(str.encode))
def test_any_bytes_give_tables_or_a_refusal(content):
    try:
        tables, _ = read_toml(content)
    except Malformed:
        return
    assert isinstance(tables, dict)


@pytest.mark.parametrize(
    "text",
    [
        "```toml\na = 1\nb = 2\n```\n",
        "\n```\r\na = 1\r\nb = 2```",
        "```a = 1\nb = 2```",
        "~~~ TOML\na = 1\nb = 2\n~~~",
        "a =\u00a01\n\u3000b\u202f= 2\u200b",
        "a = 1 # it's\rb =\u00a02",
    ],
)
def test_a_file_as_it_was_pasted(text):
    assert read_toml(text.encode())[0] == {"a": 1, "b": 2}


@given(st.text("a`~#'\"\\\n \u00a0\u200b"), st.booleans())
def test_a_text_keeps_its_fences_and_spaces(text, multiline):
    written = tomli_w.dumps({"a": text, "b": [text]}, multiline_strings=multiline)
    assert read_toml(f"```toml\n{written}c =\u00a01\n```".encode())[0] == {"a": text, "b": [text], "c": 1}


def test_keys_may_be_in_any_case():
    assert read('[Flagship]\n"Top Speed" = 3').flagship.top_speed == 3


def test_every_problem_is_listed_with_its_line():
    lines = problems('nmae = "x"\n\n[flagship]\n# top_speed = 2\ntop_speed = "fast"')
    assert len(lines) == 2
    assert "line 1, nmae: Unknown key. Did you mean name?" in lines
    assert any(line.startswith("line 5, flagship.top_speed: ") for line in lines)


def test_a_problem_in_a_repeated_table_names_the_right_one():
    (line,) = problems('[[ships]]\ntop_speed = 1\n[[ships]]\ntop_speed = "x"\n[[ships]]\ntop_speed = 3')
    assert line.startswith("line 4, ships.2.top_speed: ")


def test_a_key_in_two_spellings_is_refused():
    assert problems('name = "a"\nName = "b"') == ["“Name” is given twice."]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("```toml\na = \n```", "Line 2 reads: a = "),
        ("a = 1\r\nb\u00ad= 2\r\n", "Line 2 reads: b<SOFT HYPHEN>= 2"),
        ("a = 1\nb = [1,\n", "Line 2 reads: b = [1,"),
        ("a = [" + "1, " * 500 + "“x”]", "1, “x”]"),
    ],
    ids=["fence", "invisible", "unfinished", "long"],
)
def test_a_syntax_error_quotes_its_line(text, shown):
    with pytest.raises(Malformed) as caught:
        read_toml(text.encode())
    assert str(caught.value).endswith(shown)
    assert len(str(caught.value)) < 300


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = “x”", "straight quotes"),
        ("a = True", "in lower case"),
        ("a = { b = yes }", "true or false"),
        ("a = no more", "goes in double quotes"),
        ("a = { b = 1,\n c = 2 }", "must close on its line"),
        ("a = { b = 1\n}", "must close on its line"),
        ("a = { b = 1, }", "Leave out the comma"),
        ('a = "Say "go" now"', "use single ones"),
        ("a = [\n{ b = 1 }\n{ b = 2 }\n]", "the line above"),
        ("a = { b = 1 c = 2 }", "A comma, a }"),
        ('a = "x\nb = 1', "closing quote"),
        ('a = "x\\d"', "backslash twice"),
        ("a: 1", "not a colon"),
        ("big card = 1", "spaces or accents"),
        ("[a]\n[a]", "there already"),
        ("a = 1\na = 2\n", "given twice"),
    ],
)
def test_a_slip_of_toml_is_explained_in_plain_words(text, cause):
    with pytest.raises(Malformed, match=cause):
        read_toml(text.encode())
