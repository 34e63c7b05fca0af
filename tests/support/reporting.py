"""Filing and exporting reports as a tester does, and running the command line on what comes out."""

import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from tests.support.table import Replies, items_of, submit_form


def picture(kind="PNG"):
    Image.new("RGB", (40, 30), "teal").save(content := io.BytesIO(), kind)
    return content.getvalue()


def offered(replies):
    return [option["label"] for item in items_of(replies.last) for option in item.get("options", [])]


def turns_offered(opened):
    return [option["label"] for option in opened.form_items["Which turn?"]["options"]]


async def fill(opened, by, text="It should have waited.", *, turn="", kind="bad move", **more):
    """Submit the report form. `turn` is any part of a turn's label; `more` takes `photo` and `rule`."""
    values = {"kind": [kind], "text": text, **more}
    if select := opened.form_items.get("Which turn?"):
        values["turn"] = [next(option["value"] for option in select["options"] if turn in option["label"])]
    return Replies(await submit_form(by, opened.result, values))


async def file_report(table, text="It should have waited.", *, by=None, on=None, **form):
    return await fill(await table.press("Bad move", by, on), by or table.ada, text, **form)


async def download(table, command, **options):
    return await (await table.slash(command, **options)).last.attachments[0].read()


def automa(*arguments):
    """(exit status, output) of the command line. It gets a thread, since it may run an event loop of its own."""
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(CliRunner().invoke, app, list(map(str, arguments)), catch_exceptions=False).result()
    return result.exit_code, result.output


def automa_in_new_process(*arguments):
    command = [sys.executable, "-c", "from bot.cli import app; app()", *map(str, arguments)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    return run.returncode, run.stdout + run.stderr
