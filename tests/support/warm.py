"""The process that the others are forked from imports this, and so does once what each would do as it starts."""

import gc

import bot.cli
import bot.live
import bot.local  # noqa: F401
from bot.service.library import sheets
from engine.core.languages import CATALOGUES, translations

sheets.shipped()
for language in CATALOGUES:
    translations(language)
gc.freeze()
