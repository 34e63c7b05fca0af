"""Real processes that start at once: each is forked from one that has already imported the bot."""

import multiprocessing
import os
import sys
from importlib import import_module

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["pytest", "tests.support.warm", __name__])


def _run(main, arguments, folder, environment, output, errors):
    os.dup2(output.fileno(), sys.stdout.fileno())
    os.dup2(errors.fileno(), sys.stderr.fileno())
    sys.stdout.reconfigure(line_buffering=True)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    main(arguments)


def automa(arguments):
    import_module("bot.cli").app(arguments)


def _pipe():
    reading, writing = _FORKS.Pipe(duplex=False)
    with reading:
        return os.fdopen(os.dup(reading.fileno()), encoding="utf-8"), writing


class Fork:
    """Runs `main(arguments)` in a folder. With `merged`, its errors are read from `stdout` too."""

    def __init__(self, main, arguments, folder, environment=os.environ, *, merged=False):
        self.stdout, output = _pipe()
        self.stderr, errors = (None, output) if merged else _pipe()
        self._process = _FORKS.Process(target=_run, args=(main, arguments, folder, dict(environment), output, errors))
        self._process.daemon = True  # A test that fails must not leave it running.
        with output, errors:
            self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def wait(self):
        """Return the exit status."""
        self._process.join(60)
        return self.returncode
