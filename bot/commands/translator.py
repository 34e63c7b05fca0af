"""Discord shows each reader the commands' descriptions and choices in their own language. Names stay as they are."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.views.message import clip
from engine.core.languages import ENGLISH, language_for, translations

_TRANSLATED = {
    Location.command_description,
    Location.group_description,
    Location.parameter_description,
    Location.choice_name,
}
MAX_DESCRIPTION = 100


class Translator(app_commands.Translator):
    def __init__(self) -> None:
        languages = {locale: language_for(locale.value) for locale in discord.Locale}
        self._languages = {locale: language for locale, language in languages.items() if language != ENGLISH}

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContext[Any, Any],
    ) -> str | None:
        if locale not in self._languages or context.location not in _TRANSLATED:
            return None
        said = translations(self._languages[locale]).gettext(string.message)
        return None if said == string.message else clip(said, MAX_DESCRIPTION)
