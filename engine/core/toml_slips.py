"""This module explains the usual slips in a TOML file, in words for someone who does not program."""

import re

# tomllib's complaint, the line with a \0 where it stopped, and the cause. The first that fits is told.
_SLIPS = (
    ("", r"\0[“”„\u2018’]", 'Write straight quotes ("), not curly ones.'),
    ("Invalid value", r"(?i)\0(true|false|yes|no)\s*([,}\]#]|$)", "Write true or false, in lower case."),
    ("Invalid value", r"\0[^\W\d]", "A text goes in double quotes."),
    ("Invalid initial|Unclosed inline", r"[{,]\s*\0\s*(#|$)|{.*\0\s*(#|$)", "A table in { } must close on its line."),
    ("Invalid initial", r",\s*\0}", "Leave out the comma before the }."),
    ("Unclosed|Expected newline", r'"\0\w', "Within a text in double quotes, use single ones."),
    ("Unclosed array", "", "A comma or a ] is missing just before this, perhaps at the end of the line above."),
    ("Unclosed inline", "", "A comma, a } or a pair of quotes is missing."),
    ("Illegal character '.n'|Unterminated", "", 'A closing quote is missing. A text of several lines goes in """.'),
    ("Unescaped", "", "Write a backslash twice."),
    ("Expected '='", r"\0:", "Write = after a key, not a colon."),
    ("Expected '='", r"\0\w.*=", "A key with spaces or accents goes in double quotes."),
    ("Cannot declare", "", "This heading is there already. Put its lines together."),
    ("Cannot overwrite|Duplicate", "", "A key is given twice."),
)


def cause_of(complaint: str, before: str, after: str) -> str:
    """Return what was probably meant, given the line on either side of where the reading stopped. It is empty if
    nothing fits.
    """
    line = f"{before[-200:]}\0{after[:200]}"
    return next((cause for said, seen, cause in _SLIPS if re.match(said, complaint) and re.search(seen, line)), "")
