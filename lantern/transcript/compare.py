"""Whether copies of a session's transcript tell the same story."""

import string
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from lantern.protocol import endings
from lantern.protocol.keys import is_weak
from lantern.protocol.messages import ACCEPT_STEP, RECEIPT_STEP, Abort, Signed, step_of
from lantern.protocol.snapshot import Game
from lantern.transcript import changes
from lantern.transcript.verify import Audit, Audited, ExitCode, audit_file

LABELS = string.ascii_uppercase


@dataclass(frozen=True, slots=True)
class Conflict:
    """Two messages under one seat's key for one step, which an honest seat never signs."""

    step: int
    seat: int
    versions: dict[str, Signed]
    """By the label of the copy that holds each."""
    proven: bool
    """False if anyone can sign for that key."""


class Comparison:
    """Several audited copies, each under one of `LABELS`, and how they differ."""

    def __init__(self, copies: Mapping[str, Audited]) -> None:
        self.verdicts = {label: verdict for label, (verdict, _) in copies.items()}
        self._audits = audits = {label: audit for label, (_, audit) in copies.items() if audit}
        self._sound = {label: a for label, a in audits.items() if not self.verdicts[label].failure}
        self.games: dict[str, Game] = {label: a.ledger.game for label, a in self._sound.items()}
        """The game in each sound copy: one that fails no check."""
        # A damaged header gives another id, so that of a damaged copy counts only once it's signed.
        self.sessions = {
            audit.ledger.session
            for label, audit in audits.items()
            if label in self._sound or audit.ledger.step > ACCEPT_STEP
        }
        self.conflicts = self._conflicts() if len(self.sessions) == 1 else []
        """Each step that a seat signed in two versions, in the order of play."""

    @classmethod
    def of_files(cls, paths: Iterable[Path]) -> "Comparison":
        """Compares these files, up to as many as there are labels."""
        return cls(dict(zip(LABELS, map(audit_file, paths), strict=False)))

    def having(self, code: ExitCode) -> list[str]:
        return [label for label, verdict in self.verdicts.items() if verdict.exit_code is code]

    def change_in(self, label: str) -> changes.Change | None:
        """How a damaged copy differs from the sound ones, if those don't conflict."""
        if label not in self._audits or label in self._sound or self.conflicts or not self.games:
            return None
        longest = max(self.games.values(), key=lambda game: len(game.rounds))
        return changes.find(self._audits[label], longest)

    @property
    def proves_cheating(self) -> bool:
        """Whether any one copy's ending does. `conflicts` has what only two copies prove."""
        return any(audit.proves_cheating for audit in self._sound.values())

    @property
    def all_agree(self) -> bool:
        alike = len(self.games) == len(self.verdicts) and len(self.sessions) == 1
        return alike and not self.conflicts and self.first_differing_step is None

    @property
    def first_differing_step(self) -> int | None:
        """For sound copies without conflicts: where one stops short, or they end differently."""
        first, *others = self._sound.values()
        if all(_essentials(other) == _essentials(first) for other in others):
            return None
        return min(audit.ledger.step for audit in self._sound.values())

    def _conflicts(self) -> list[Conflict]:
        versions: dict[tuple[int, int], dict[str, Signed]] = {}
        for label, audit in self._sound.items():
            for place, signed in _messages(audit).items():
                known = versions.setdefault(place, {})
                # Bodies count, not signatures: a key can sign one body in two ways.
                if all(signed.body != other.body for other in known.values()):
                    known[label] = signed
        return [
            Conflict(step, seat, known, not is_weak(self.games[min(known)].players[seat].key))
            for (step, seat), known in sorted(versions.items())
            if len(known) > 1
        ]


def _essentials(audit: Audit) -> object:
    """What copies must share to agree. Seats that catch one cheat each sign their own abort."""
    if audit.proves_cheating and (cheat := audit.ledger.game.ending):
        return audit.ledger.game.rounds, cheat.reason, cheat.about
    return audit.ledger.game, audit.abort


def _messages(audit: Audit) -> dict[tuple[int, int], Signed]:
    """By step and seat: what the file's seat held, or else what its abort quotes."""
    ledger = audit.ledger
    held = [signed for step in range(RECEIPT_STEP + 1) for signed in ledger.messages(step)]
    quoted = endings.authentic_evidence(ledger, audit.abort) if audit.abort else ()
    return {
        (step_of(signed.body), signed.body.seat): signed
        for signed in (*quoted, *held)
        if not isinstance(signed.body, Abort)
    }
