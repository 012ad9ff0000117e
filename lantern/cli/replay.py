"""`lantern replay` with `--text`, `--json` or `--csv`."""

from lantern.cli import targets
from lantern.cli.terminal import tell
from lantern.protocol.names import harmless
from lantern.transcript import batch, checks, report
from lantern.transcript.verify import ExitCode


def run(words: list[str], form: str) -> int:
    target = targets.one_game(words)
    verdict, _ = audited = batch.audit(target)
    if verdict.exit_code is not ExitCode.COMPLETE or verdict.skipped_lines:
        tell(f"{harmless(target.path)}: {verdict.message}")
    if verdict.game is None or verdict.failure:
        return verdict.exit_code
    if form == "text":
        print(report.as_text(verdict.game, checks.failed_round(audited)), end="")
    else:
        print((report.as_json if form == "json" else report.as_csv)(verdict.game), end="")
    return 0
