"""The system's usual reasons for refusing a file. Its own words for them are in one language."""

import errno

from lantern.phrases import Phrase, trc

_CAUSES: dict[int | None, Phrase] = {
    errno.EACCES: trc("why a file can’t be used", "permission denied"),
    errno.EPERM: trc("why a file can’t be used", "operation not permitted"),
    errno.ENOENT: trc("why a file can’t be used", "no such file or directory"),
    errno.ENOTDIR: trc("why a file can’t be used", "not a directory"),
    errno.ENOSPC: trc("why a file can’t be used", "no space left on device"),
    errno.EDQUOT: trc("why a file can’t be used", "disk quota exceeded"),
    errno.EROFS: trc("why a file can’t be used", "read-only file system"),
    errno.EIO: trc("why a file can’t be used", "input/output error"),
}
_SHARING_VIOLATION = 32
"""Windows files this under EACCES, though its cure is another."""


def usual_cause(error: OSError) -> Phrase | None:
    if getattr(error, "winerror", None) == _SHARING_VIOLATION:
        return trc("why a file can’t be used", "another program is using it")
    return _CAUSES.get(error.errno)
