"""A log of what the window had to ignore, from the last run in which there was any."""

import logging
from contextlib import suppress

from lantern.storage import folders


class _File(logging.FileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            folders.logs().mkdir(parents=True, exist_ok=True)
            super().emit(record)


def keep(logger: str) -> None:
    handler = _File(folders.logs() / "warnings.log", "w", "utf-8", delay=True, errors="replace")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.getLogger(logger).addHandler(handler)
