"""`lantern replay` with `--text`, `--json` or `--csv`."""

from lantern.cli.terminal import tell
from lantern.protocol.names import harmless
from lantern.transcript import report
from lantern.transcript.verify import ExitCode, check_file

_FORMS = {"text": report.as_text, "json": report.as_json, "csv": report.as_csv}


def run(path: str, form: str) -> int:
    verdict = check_file(path)
    if verdict.exit_code is not ExitCode.COMPLETE:
        tell(f"{harmless(path)}: {verdict.message}")
    if verdict.game is None or verdict.failure:
        return verdict.exit_code
    print(_FORMS[form](verdict.game), end="")
    return 0
