"""This module says how much a sheet may hold, and how much one press may do. The reference states each."""

BYTES = 100_000
ZIP = 8_000_000
UNZIPPED = 40_000_000
FILES = 600
FILES_KEPT = 7_500_000
"""This is less than ZIP, so that an export can be added again."""
PICTURES = 200
PIXELS = 25_000_000
PIXELS_IN_ALL = 200_000_000
SIDE = 1_000
"""A picture is scaled down to fit a square of so many pixels."""
SPREADSHEET = 1_000_000
ROWS = 5_000
COLUMNS = 100
ATTACHED = 200_000
"""The spreadsheet's cards and their translations come to at most so many characters."""
LANGUAGES = 8
EXAMPLES = 100
SCORE_ITEMS = 15
NESTING = 24
VALUES = 10_000
TAGS = 20
CARDS = 500
"""This limit on cards includes their copies."""
STEPS = 1_000
NAMES = 100
"""This limit holds for the names of each kind: piles, counters, tables and so on."""
OPTIONS = 12
AUTOMAS = 6
BUTTONS = 12
CHOICES = 25
TEXT = 1_000
LABEL = 80
FORMULA = 300
BRACKETS = 8
FORMULA_PARTS = 20_000
"""This limits the names, numbers and signs in all of a sheet's formulas."""
NUMBER = 1_000_000
SCORE = 9_999

STEPS_A_PRESS = 1_000
WORK_A_PRESS = 15_000
"""This limits the parts of formulas worked out, the cards looked at, and the steps."""
WORK_BEFORE_A_QUESTION = 6_000
"""This limit is lower, since that much runs again for every answer, and a dozen times for a correction."""
WORK_A_STEP = 5
WORK_A_CORRECTION = 1_500
"""This limit is lower, since the corrections made during a turn run again with it."""
LINES_A_PRESS = 100
NOTES_A_PRESS = 400
"""These are lines in the bot's own words."""
UNSAID = 6
WORK_FOR_LABELS = 1_500
"""Overrule's labels have an allowance of their own, so that a turn goes the same way without them."""
REASONS_A_PRESS = 300
CHOICES_A_PRESS = 25
"""This limits the choices that can be overruled."""
LETTERS_A_PRESS = 12_000
QUESTIONS_A_PRESS = 60
DEPTH = 24
"""This limits steps within steps, and formulas or texts within each other."""
