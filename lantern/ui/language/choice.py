"""The game's languages, and which of them a player has asked for."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

NAMES = {
    "en": "English",
    "es": "Español",
    "vi": "Tiếng Việt",
    "zh_CN": "简体中文",
    "zh_TW": "繁體中文",
}
"""Each by its own name. The code is what the settings hold, and the name of its catalogue."""

_TRADITIONAL = {"hant", "tw", "hk", "mo"}
_MAC_PREFERENCES = "Library/Preferences/.GlobalPreferences.plist"


def code_for(setting: str) -> str:
    """An empty setting follows the system. A language that the game lacks gives English."""
    wanted = [setting] if setting else _system_languages()
    return next(filter(None, map(_nearest, wanted)), "en")


def _nearest(tag: str) -> str | None:
    """Ours for a tag such as es_MX.UTF-8 or zh-Hant-HK."""
    language, *rest = re.split("[-_.@]", tag.strip().lower())
    if language == "zh":
        return "zh_TW" if "hans" not in rest and _TRADITIONAL & {*rest} else "zh_CN"
    return next((code for code in NAMES if code.partition("_")[0] == language), None)


def _system_languages() -> list[str]:
    """Best first. LANGUAGE counts on every system, so that one run can be in another language."""
    if listed := os.environ.get("LANGUAGE"):
        return listed.split(":")
    if sys.platform == "win32":
        return _windows_languages()
    if sys.platform == "darwin":
        return [str(tag) for tag in mac_preference("AppleLanguages") or ()]
    return [next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")]


if sys.platform == "win32":

    def _windows_languages() -> list[str]:
        import ctypes
        import locale

        number = ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0xFFFF
        return [locale.windows_locale.get(number, "")]


def mac_preference(name: str) -> Any:
    """The user's setting, or else the one that the Mac was set up with, or None."""
    import plistlib

    for root in ("~", "/"):
        with suppress(Exception):  # plistlib's parsers raise errors of many kinds.
            return plistlib.loads(Path(root, _MAC_PREFERENCES).expanduser().read_bytes())[name]
    return None
