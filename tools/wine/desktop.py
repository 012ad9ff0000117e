"""A private desktop whose Python is Windows'."""

from tools.bootstrap.environment import ROOT
from tools.desktop import Desktop
from tools.wine.prefix import Prefix, wine_command
from tools.wine.setup import windows_python


class WindowsDesktop(Desktop):
    def __init__(self, size: str = "1600x1000", percent: int = 100) -> None:
        """`percent` is Windows' display scaling."""
        self.python = wine_command(windows_python("dev", patched=True))
        self._variables: dict[str, str] = {}
        # Only the socket that belongs to our network namespace, and not the machine-wide file.
        super().__init__(size, "-nolisten", "unix")
        self.prefix = Prefix(self.display)
        self._variables = self.prefix.variables | {"PYTHONPATH": str(ROOT)}
        scaling = r"HKCU\Control Panel\Desktop", "/v", "LogPixels", "/t", "REG_DWORD"
        self.prefix.run_quietly(
            "wine", "reg", "add", *scaling, "/d", str(96 * percent // 100), "/f"
        )

    def __exit__(self, *error: object) -> None:
        self.prefix.__exit__(*error)
        super().__exit__(*error)

    def environment(self, **extra: str) -> dict[str, str]:
        return super().environment(**self._variables | extra)
