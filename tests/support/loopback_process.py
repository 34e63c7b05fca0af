"""A real `automa` process whose only Discord is the loopback server."""

import asyncio
import os
import signal
import sys
from importlib import import_module
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen

import discord
import yarl

from tests.support.forks import Fork

ROOT = Path(__file__).parents[2]


class BotProcess:
    def __init__(self, server, database, *, module="bot.cli", fresh=False, **settings):
        """A `fresh` process is no fork, so it is slow to start, and its memory is its own."""
        from tests.support.loopback import TOKEN

        self.server, self.database, self.module, self.fresh = server, database, module, fresh
        self.settings = {"DISCORD_TOKEN": TOKEN, "AUTOMA_DATABASE": str(database), **settings}
        self.lines = []
        """Standard output and error, over all runs."""
        self.process = None

    async def spawn(self, *arguments):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("AUTOMA", "DISCORD"))}
        arguments = [str(self.server.port), self.module, *(arguments or ["bot"])]
        folder, environment = self.database.parent, inherited | {"PYTHONPATH": str(ROOT)} | self.settings
        if self.fresh:
            command = [sys.executable, "-m", __name__, *arguments]
            self.process = Popen(command, cwd=folder, env=environment, stdout=PIPE, stderr=STDOUT)  # noqa: ASYNC220
        else:
            self.process = Fork(main, arguments, folder, environment, merged=True)
        self._reader = asyncio.create_task(self._read(self.process))
        return self

    async def _read(self, process):
        lines = asyncio.StreamReader()
        await asyncio.get_running_loop().connect_read_pipe(lambda: asyncio.StreamReaderProtocol(lines), process.stdout)
        async for line in lines:
            self.lines.append(line.decode().rstrip())

    async def start(self):
        """Run the process until it is connected to the gateway."""
        from tests.support.loopback import until

        before = self.server.seen["identify"]
        await self.spawn()
        await until(lambda: self.server.seen["identify"] > before or self._reader.done())
        assert not self._reader.done(), self.log
        return self

    async def ended(self):
        """The exit status."""
        await asyncio.wait_for(asyncio.shield(self._reader), 60)
        return self.process.wait()

    async def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return await self.ended()

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)

    @property
    def log(self):
        return "\n".join(self.lines)

    @property
    def errors(self):
        """Each error in the log, with the lines that follow it."""
        marks = (" ERROR ", " CRITICAL ")
        starts = [number for number, line in enumerate(self.lines) if any(mark in line for mark in marks)]
        return ["\n".join(self.lines[start : start + 60]) for start in starts]


def main(arguments):
    port, module, *arguments = arguments
    here = f"127.0.0.1:{port}"
    discord.http.Route.BASE = f"http://{here}/api"
    discord.Asset.BASE = f"http://{here}/uploads"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{here}/gateway")
    import_module(module).app(arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
