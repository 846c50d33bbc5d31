"""The installer's two logs: stderr at the chosen level, and .openshift_install.log at debug level."""

import datetime
import json
import sys

LEVELS = ["debug", "info", "warning", "error", "fatal"]


class Log:
    def __init__(self, folder, level):
        self.path = folder / ".openshift_install.log"
        self.least = LEVELS.index({"warn": "warning"}.get(level, level))

    def __call__(self, level, message):
        stamp = datetime.datetime.now().astimezone().isoformat(timespec="seconds").replace("+00:00", "Z")
        with self.path.open("a") as file:
            print(f'time="{stamp}" level={level} msg={json.dumps(message)}', file=file)
        if LEVELS.index(level) >= self.least:
            for line in message.split("\n"):
                print(f"level={level} msg={line}", file=sys.stderr, flush=True)

    def fail(self, code, message):
        self("fatal" if code == 1 else "error", message)
        sys.exit(code)
