"""A log of what the window had to ignore, from the last run in which there was any."""

import logging
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path

from lantern.storage import files, folders


class _File(logging.FileHandler):
    def _open(self) -> TextIOWrapper:
        path = Path(self.baseFilename)
        files.make_folder(path.parent)
        return open(path, "w", encoding="utf-8", errors="replace", opener=files.private_opener)

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            super().emit(record)


def keep(logger: str) -> None:
    handler = _File(folders.logs() / "warnings.log", delay=True)
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    logging.getLogger(logger).addHandler(handler)
