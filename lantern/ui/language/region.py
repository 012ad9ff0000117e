"""How the player's region writes numbers and lists, whichever language the window is in."""

import os
import re
import sys
from contextlib import suppress
from typing import NamedTuple

from lantern.ui.language.choice import mac_preference


class Separators(NamedTuple):
    thousands: str
    decimals: str


ENGLISH = Separators(",", ".")

# From Unicode's CLDR, for each region's main language. Every other region writes as English does.
_REGIONS = {
    Separators(".", ","): (
        "AD AR AT AW AZ BA BE BI BN BO BR CF CL CO CY DE DK DZ EA EC ES FO GL GQ GR HR IC ID IS IT "
        "LA LB LU LY MA MD ME MK MR NL PY RO RS RW SI SM SN SR TN TR UY VA VE VN"
    ),
    Separators("\u00a0", ","): (
        "AL AM AO AX BF BG BJ BL BY CD CG CI CM CR CV CZ DJ EE FI FR GA GE GF GN GP GW HT HU KG KZ "
        "LT LV MC MF MQ MU MZ NC NO PF PL PM PT RE RU SC SE SJ SK ST TG TJ TL TM UA UZ WF XK YT ZA "
        "fr_CA"
    ),
    Separators("’", "."): "CH LI",
}
_LOCALE = re.compile(r"([a-z]{2,3})(?:[-_][A-Za-z]{4})?[-_]([A-Z]{2}|[0-9]{3})\b")


def separators() -> Separators | None:
    """None if the system names no region."""
    tags = (_number_locale(), *os.environ.get("LANGUAGE", "").split(":"))
    if not (found := next(filter(None, map(_LOCALE.match, tags)), None)):
        return None
    names = {found[2], f"{found[1]}_{found[2]}"}
    return next((each for each, regions in _REGIONS.items() if names & {*regions.split()}), ENGLISH)


def list_separator() -> str:
    """What the player's spreadsheet expects between the cells of a CSV file."""
    if (chosen := _windows_setting("sList")) in (",", ";", "|"):
        return chosen
    return "," if separators() in (None, ENGLISH) else ";"


def _number_locale() -> str:
    """A tag such as es_MX.UTF-8 or zh-Hant-HK. The first two variables count on every system."""
    if named := os.environ.get("LC_ALL") or os.environ.get("LC_NUMERIC"):
        return named
    if sys.platform == "darwin":
        return str(mac_preference("AppleLocale") or "")
    return _windows_setting("LocaleName") or os.environ.get("LANG", "")


def _windows_setting(name: str) -> str:
    """One of the Region settings. Empty on other systems."""
    if sys.platform == "win32":
        import winreg

        place = winreg.HKEY_CURRENT_USER, r"Control Panel\International"
        with suppress(OSError), winreg.OpenKey(*place) as key:
            return str(winreg.QueryValueEx(key, name)[0])
    return ""
