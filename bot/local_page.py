"""This module adds what simcord's page needs to be played on, not only looked at. simcord is pinned, so its insides can
be relied on.
"""

import asyncio
import time
from contextlib import suppress
from io import BytesIO
from typing import Any

import simcord
from aiohttp import web
from PIL import Image
from simcord.preview import Preview
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._server import PreviewServer

TICK_SECONDS = 5

_SEND = (
    'if (!dropdown.modal && !state.modalDrafts.has(key) && changed) dispatch("select", { control_key: key, values });'
)
_FOCUS = 'const current = String(field.value || "");'
_FIGURE = ".embed-media { min-width: 0; margin: 15px 0 0; }"
ADDITIONS = {
    # A list forgets what it sent, so that after a refusal or a dismissed form the same row can be chosen again.
    "/select-drafts.js": (_SEND, "if (!dropdown.modal) { state.drafts.set(key, []); localRender(true); }"),
    # With nothing ticked, a closed list on a message shows its default, as on Discord: the start panel's choices.
    "/selects.js": (
        "    selected = valid;",
        'if (!valid.length && dropdown?.key !== key && !scope.startsWith("modal")) {'
        " selected = optionDefaults(entries); options.onReconcileDraft?.(key, selected); }",
    ),
    # An option suggests before anything is typed, as on Discord.
    "/commands.js": (
        _FOCUS,
        "if (!autocompleteResults.has(autocompleteKey(currentDraft(), option.name, current)))"
        " queryAutocomplete(option, current);",
    ),
    # The page opens at its latest message, and a reply comes into view though its button was further up.
    "/timeline.js": (
        "ui.channelEmpty.hidden = ids.length > 0;",
        "if (hasNewTail || !previousIds.length)"
        ' { state.scrollIntent = { policy: "bottom" }; reconcileScrollIntent(); }',
    ),
    # A tab that was left open over a restart is unknown to the new process, so it loads itself again.
    "/app.js": ("  failure: (error) => {", "if (error?.status === 410) return window.location.reload();"),
    # A font is fetched once a text needs it. Fetching them all at every load would be 30 MB.
    "/presentation.js": ("let requiredFontsPromise;", "FONT_REQUIREMENTS.length = 1;"),
    # Opening a list redraws the page. Unless a picture keeps its room meanwhile, the list is scrolled away.
    # A card's strip is lower than that, and a thumbnail stays beside its text on a phone, as on Discord.
    "/preview.css": (
        _FIGURE,
        ".embed-media:has(img.embed-image) { height: 280px; }"
        """ .embed-media:has(img.embed-image[alt*="'s card: "]) { height: auto; aspect-ratio: 18 / 5; }"""
        " div.embed-main-with-thumbnail { grid-template-columns: minmax(0, 1fr) 67px; min-height: 80px; }",
    ),
}
"""For each file, this holds one of its lines, and what to add after that line."""


def set_clock(env: simcord.Env) -> None:
    """Put the present in place of simcord's fixed start, before the bot is running."""
    env.backend.advance_clock(max(0, time.time() - env.now().timestamp()))


class Page(Preview):
    """simcord shows the 50 messages around one that it was pointed at. This page follows the latest ones."""

    _latest = 0

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        return None

    def _publish(self, page: Any, *, reason: Any = "action") -> None:
        latest = max(self.env.backend.messages.get(self.channel.id, ()), default=0)
        if latest > self._latest:
            self._latest = latest
            for tab in self._pages.values():
                tab.target_id = tab.window_end_id = None
        if page is not self._python:  # simcord's page for scripts would double the time of every press.
            super()._publish(page, reason=reason)


class Pictures(MediaWorker):
    """simcord starts a process for each picture, to encode it again. What the bot has drawn is shown as it is."""

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        with suppress(OSError), Image.open(BytesIO(blob), formats=["PNG"]) as picture:
            width, height = picture.size
            return MediaInfo("PNG", width, height, 1, 4 * width * height, blob, "image/png", capture=blob, poster=blob)
        return await super()._decode(key, blob, media_time)


class Server(PreviewServer):
    def __init__(self, preview: Preview, port: int, key: str) -> None:
        super().__init__(preview, port)
        preview.__class__, preview._server, preview.capability = Page, self, key
        preview._media_worker = Pictures()
        _FIELD_POLICIES["embed_description"]["commands"] = True  # Discord draws a command's mention there too.
        self._turn = asyncio.Lock()
        """simcord does one thing at a time: a person's action, or a tick."""
        self._outdated = False
        """The bot has posted unasked since the page was drawn."""

    async def _static(self, request: web.Request) -> Any:
        response = await super()._static(request)
        if request.path in ADDITIONS:
            line, addition = ADDITIONS[request.path]
            response.text = response.text.replace(line, f"{line}\n{addition}")
        return response

    async def _action(self, request: web.Request) -> Any:
        async with self._turn:
            await self._catch_up()  # A double tap is told by its time.
            return await super()._action(request)

    async def _catch_up(self) -> None:
        env = self.preview.env
        requests = len(env.http_requests)
        await env.advance_time(max(0, time.time() - env.now().timestamp()))
        self._outdated |= len(env.http_requests) > requests

    async def keep_time(self) -> None:
        """simcord's clock moves only when told to. The page is redrawn if that makes the bot post a reminder."""
        while True:
            await asyncio.sleep(TICK_SECONDS)
            async with self._turn:
                await self._catch_up()
                self.preview._advance_presentation_time()
                if self._outdated:
                    self._outdated = False
                    await self.preview.refresh()
