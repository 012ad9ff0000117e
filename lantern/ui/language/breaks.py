"""Where a line may break: after a space or a slash, and between most Chinese characters."""

import re

WORD_JOINER = "\u2060"
"""Draws nothing, and forbids a break."""
_FULL_WIDTH = "\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff01-\uff60\U00020000-\U0003ffff"
"""For a regular expression: Chinese characters, and the punctuation that is as wide as they are."""

_OPENING = "（［｛〔〈《「『【〖“‘([{"
_CLOSING = "）］｝〕〉》」』】〗”，。、；：！？％～・"
_ALSO_CLOSING = "’…—·)]},.;:!?%"
"""These may begin a word of another language."""
_GLUE = f" \u00a0{WORD_JOINER}"

_AFTER_SPACE = f"(?<= )(?![{_CLOSING}])"
_NOT_BEFORE_A_UNIT = r"(?!(?:(?<=\d)|(?<=\d ))(?:[%秒分]|(?:s|min|giây|phút)\b))"
_AFTER_SLASH = r"(?<=\w/)(?=\w)"
_IN_CHINESE = (
    f"(?:(?<=[{_FULL_WIDTH}])|(?=[{_FULL_WIDTH}]))"
    f"(?<![{re.escape(_OPENING)}{_GLUE}])"
    f"(?![{_CLOSING}{re.escape(_ALSO_CLOSING)}{_GLUE}])"
    r"(?!(?<=\d[：～])\d)"
)


def pieces(text: str) -> list[str]:
    """The text, split at each place where a line may break."""
    # The rules for Chinese take a while to compile, so a launch in another language goes without.
    is_western = max(text, default="") < "\u2e80"
    pattern = "(?<= )" if is_western else f"{_AFTER_SPACE}|{_IN_CHINESE}"
    places = f"(?:{pattern}){_NOT_BEFORE_A_UNIT}|{_AFTER_SLASH}"
    return [piece for piece in re.split(places, text) if piece]


def unbroken(text: str) -> str:
    """The text with no such place left in it."""
    return WORD_JOINER.join(pieces(text.replace(" ", "\u00a0")))
