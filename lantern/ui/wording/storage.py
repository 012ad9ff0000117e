"""Why a file of the player's can't be read or kept."""

from lantern.os_errors import usual_cause
from lantern.phrases import Text, tr, trc
from lantern.protocol.names import harmless
from lantern.storage.problems import Damage, Damaged, FileError, FileProblem

_ERRORS = {
    FileError.SETTINGS_UNREADABLE: tr(
        "Settings can’t be read from {path}: {cause}. The defaults are in use."
    ),
    FileError.SETTINGS_NEWER: tr(
        "{path} is from a newer Triad Lantern and is left as it is, "
        "so changes to settings last only until you quit. Upgrade to use it."
    ),
    FileError.SETTINGS_SET_ASIDE: tr(
        "The settings file was damaged ({cause}), and is set aside as {path}."
    ),
    FileError.SETTINGS_IGNORED: tr(
        "These settings in {path} are unknown or have an impossible value, "
        "and are ignored: {settings}."
    ),
    FileError.SETTINGS_NOT_SAVED: tr("Settings can’t be saved in {path}: {cause}."),
    FileError.KEY_NEWER: tr(
        "{path} is from a newer Triad Lantern. Upgrade to use it. "
        "You are playing with a guest key, so your badge will differ next time."
    ),
    FileError.KEY_SET_ASIDE: tr(
        "Your key’s file was damaged ({cause}), and is set aside as {path}. "
        "You have a new key and badge."
    ),
    FileError.KEY_NOT_KEPT: tr(
        "Your key can’t be kept in {path}: {cause}. "
        "You are playing with a guest key, so your badge will differ next time."
    ),
    FileError.GAME_NOT_RECORDED: tr(
        "This game can’t be recorded in {path}: {cause}. "
        "Put that right before you quit, and it will be saved whole."
    ),
    FileError.EVENING_NOT_RECORDED: tr(
        "This evening can’t be kept in {path}: {cause}. "
        "Put that right before you quit, and it will be saved whole."
    ),
    FileError.HISTORY_UNLISTABLE: tr("The games in {path} can’t be listed: {cause}."),
    FileError.COPY_NOT_SAVED: tr("The copy can’t be saved in {path}: {cause}."),
}
_DAMAGE = {
    Damage.TOO_LARGE: trc("of a file", "it is over 64 KiB"),
    Damage.NOT_TEXT: trc("of a file", "it isn’t UTF-8 or UTF-16 text"),
    Damage.NOT_JSON: trc("of a file", "it isn’t valid JSON at line {line}"),
    Damage.TOO_DEEP: trc("of a file", "it holds a value too long or too deep to read"),
    Damage.NO_VERSION: trc("of a file", "it has no format version"),
    Damage.NO_KEY: trc("of a file", "it holds no key"),
}


def file_problem(problem: FileProblem) -> Text:
    why = cause(problem.cause) if problem.cause else ""
    settings = harmless(", ".join(problem.settings)[:120])
    path = harmless(str(problem.path))
    return _ERRORS[problem.error].given(path=path, cause=why, settings=settings)


def cause(error: OSError | Damaged) -> str:
    if isinstance(error, Damaged):
        return _DAMAGE[error.damage].given(line=str(error.line))
    if isinstance(error, FileExistsError | NotADirectoryError):
        return trc("why a file can’t be used", "a file is where its folder should be")
    if isinstance(error, IsADirectoryError):
        return trc("why a file can’t be used", "a folder is in its place")
    return usual_cause(error) or harmless(error.strerror or str(error)).lower()
