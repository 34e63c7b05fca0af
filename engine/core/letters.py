"""This module handles characters as keyboards, phones and scripts vary them."""

import re
import unicodedata
from functools import lru_cache

_SIGNS = {"\N{MINUS SIGN}": "-", "\N{HEAVY MINUS SIGN}": "-", "\N{MODIFIER LETTER MINUS SIGN}": "-"}
_SIGNS |= {"\N{HYPHEN BULLET}": "-", "\N{SUPERSCRIPT MINUS}": "-", "\N{SUBSCRIPT MINUS}": "-"}
_SIGNS |= {"\N{HEAVY PLUS SIGN}": "+", "\N{SUPERSCRIPT PLUS SIGN}": "+", "\N{SUBSCRIPT PLUS SIGN}": "+"}
_SIGNS |= {"\N{IDEOGRAPHIC FULL STOP}": "."}
SEPARATORS = str.maketrans(
    {
        "\N{FULLWIDTH COMMA}": ",",
        "\N{IDEOGRAPHIC COMMA}": ",",
        "\N{HALFWIDTH IDEOGRAPHIC COMMA}": ",",
        "\N{ARABIC COMMA}": ",",
        "\N{FULLWIDTH SEMICOLON}": ";",
        "\N{ARABIC SEMICOLON}": ";",
    }
)
# On a Japanese keyboard the minus key gives the long-vowel mark, which in a word follows a kana.
_KANA_MINUS = re.compile("(?<![\u3041-\u30ff])\N{KATAKANA-HIRAGANA PROLONGED SOUND MARK}")
_HYPHEN = re.compile(r"(?<=\w)-(?=\w)|(?<=\s)-(?=\s+[^\d\s])")
"""A dash that joins or parts two words is no sign."""
_OPTIONAL_MARKS = ("LATIN", "GREEK", "HEBREW", "ARABIC")
"""Readers of these scripts know a word without its accents or vowel points."""
_STRESS = "\N{COMBINING ACUTE ACCENT}\N{COMBINING GRAVE ACCENT}"


def _unseen(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or "VARIATION SELECTOR" in unicodedata.name(char, "")


@lru_cache(maxsize=4096)
def _plain(char: str) -> str:
    if unicodedata.decomposition(char).startswith(("<wide>", "<narrow>", "<small>", "<noBreak>")):
        char = unicodedata.normalize("NFKC", char)[0]
    return "" if _unseen(char) else "-" if unicodedata.category(char) == "Pd" else _SIGNS.get(char, char)


def plain(typed: object) -> str:
    """Return text as a plain keyboard types it: one kind of dash, no full-width forms, and nothing invisible."""
    text = str(typed)
    return text if text.isascii() else _KANA_MINUS.sub("-", "".join(map(_plain, text))).translate(SEPARATORS)


def _ignored(mark: str, letter: str) -> bool:
    """Return whether readers take a letter to be the same with and without a mark."""
    script = unicodedata.name(letter, "")
    if script.startswith("CYRILLIC"):
        stress = mark in _STRESS and letter not in "\N{CYRILLIC SMALL LETTER GHE}\N{CYRILLIC SMALL LETTER KA}"
        return stress or letter + mark == "\N{CYRILLIC SMALL LETTER IE}\N{COMBINING DIAERESIS}"
    return not letter.isalpha() or script.startswith(_OPTIONAL_MARKS)


def bare_words(text: str) -> list[str]:
    """Return a text's words in lower case, with only the marks that make another letter: バ is not ハ, but é is e."""
    if text.isascii():
        return re.findall("[a-z0-9]+", text.lower())
    kept, letter = [], " "
    for char in unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold()):
        if _unseen(char):
            continue
        if not unicodedata.category(char).startswith("M"):
            letter = char if char.isalnum() else " "
            kept.append(letter)
        elif not _ignored(char, letter):
            kept.append(char)
    return unicodedata.normalize("NFC", "".join(kept)).split()


def accented(text: str) -> frozenset[str]:
    """Return the Latin words that carry marks, each as its letters and then its marks, since `hòa` is also written
    `hoà`.
    """
    words = re.findall("[a-z][a-z\u0300-\u036f]*", unicodedata.normalize("NFKD", text.replace("İ", "I").casefold()))
    return frozenset("".join(sorted(word, key=unicodedata.combining)) for word in words if not word.isascii())


@lru_cache(maxsize=4096)
def signs(text: str) -> str:
    """Return the signs and symbols that make another name: `Drive +1` is not `Drive -1`, nor `Drive★` `Drive`."""
    unjoined = _HYPHEN.sub("", plain(text))
    return "".join(char for char in unjoined if char in "-*#%" or unicodedata.category(char) in ("Sm", "Sc", "So"))


def reveal(text: str) -> str:
    """Return the text with each invisible character named: `a<NO-BREAK SPACE>= 1`."""
    return "".join(
        char if char.isprintable() and not _unseen(char) else f"<{unicodedata.name(char, f'U+{ord(char):04X}')}>"
        for char in text
    )
