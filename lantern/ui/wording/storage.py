"""Why a file of the player's can't be read or kept."""

from lantern.protocol.names import harmless
from lantern.storage.problems import Damage, Damaged, FileProblem, Loss

_LOSSES = {
    Loss.SETTINGS_UNREADABLE: "Settings can’t be read from {path}: {cause}. "
    "The defaults are in use.",
    Loss.SETTINGS_NEWER: "{path} is from a newer Triad Lantern and is left as it is, "
    "so changes to settings last only until you quit. Upgrade to use it.",
    Loss.SETTINGS_SET_ASIDE: "The settings file was damaged ({cause}), and is set aside as {path}.",
    Loss.SETTINGS_IGNORED: "These settings in {path} are unknown or have an impossible value, "
    "and are ignored: {settings}.",
    Loss.SETTINGS_NOT_SAVED: "Settings can’t be saved in {path}: {cause}.",
    Loss.KEY_NEWER: "{path} is from a newer Triad Lantern. Upgrade to use it. "
    "You are playing with a guest key, so your badge will differ next time.",
    Loss.KEY_SET_ASIDE: "Your key’s file was damaged ({cause}), and is set aside as {path}. "
    "You have a new key and badge.",
    Loss.KEY_NOT_KEPT: "Your key can’t be kept in {path}: {cause}. "
    "You are playing with a guest key, so your badge will differ next time.",
    Loss.GAME_NOT_RECORDED: "This game is not being recorded in {path}: {cause}.",
    Loss.HISTORY_UNLISTABLE: "The games in {path} can’t be listed: {cause}.",
    Loss.COPY_NOT_SAVED: "The copy can’t be saved in {path}: {cause}.",
}
_DAMAGE = {
    Damage.TOO_LARGE: "it is over 64 KiB",
    Damage.NOT_TEXT: "it isn’t UTF-8 or UTF-16 text",
    Damage.NOT_JSON: "it isn’t valid JSON at line {line}",
    Damage.TOO_DEEP: "it holds a value too long or too deep to read",
    Damage.NO_VERSION: "it has no format version",
    Damage.NO_KEY: "it holds no key",
}


def file_problem(problem: FileProblem) -> str:
    why = cause(problem.cause) if problem.cause else ""
    settings = ", ".join(problem.settings)[:120]
    return harmless(_LOSSES[problem.loss].format(path=problem.path, cause=why, settings=settings))


def cause(error: OSError | Damaged) -> str:
    if isinstance(error, Damaged):
        return _DAMAGE[error.damage].format(line=error.line)
    if isinstance(error, FileExistsError | NotADirectoryError):
        return "a file is where its folder should be"
    if isinstance(error, IsADirectoryError):
        return "a folder is in its place"
    return harmless(error.strerror or str(error)).lower()
