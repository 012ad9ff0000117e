"""One of the game's own seats, taking orders from the network benchmark."""

import json
import mmap
import random
import sys
import time
from pathlib import Path

from lantern.play.status import InSession
from lantern.protocol.charter import MAX_SEATS
from lantern.protocol.snapshot import Outcome
from lantern.storage import profile
from tools.scripted.bot import random_draft
from tools.scripted.plan import Plan, PlannedBot


class Runner:
    def __init__(self, address: str | None) -> None:
        plan = Plan("Seat", address=address) if address else Plan("Host", seats=MAX_SEATS)
        self._bot = PlannedBot(profile.guest().key, plan, lambda *_, **__: None)
        self._rng = random.Random(0)
        self._played = 0
        self._bot.arrive()
        self._bot.wait_in_lobby()

    def prepare(self) -> None:
        """Waits for a round to be open, in a new session if need be."""
        if self._bot.next_round(self._played) is None:
            self._new_session()
            self._bot.next_round(0)

    def go(self, at: float) -> tuple[float, float]:
        self._played += 1
        draft = random_draft(self._rng)
        time.sleep(max(0, at - time.monotonic()))
        went = time.monotonic()
        self._bot.online.confirm(self._played, draft)
        self._bot.reach(InSession, lambda s: len(s.snapshot.game.rounds) == self._played)
        return went, time.monotonic()

    def play(self, sessions: int) -> float:
        """Resident megabytes afterwards."""
        for _ in range(sessions):
            self._bot.play()
            self._new_session()
        return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 1e6

    def _new_session(self) -> None:
        snapshot = self._bot.reach(InSession).snapshot
        if snapshot.game.outcome is not Outcome.COMPLETE:
            raise RuntimeError(f"a session ended with no result: {snapshot}")
        self._played = 0
        self._bot.play_again()
        self._bot.wait_in_lobby()


def main() -> None:
    seat = Runner(json.loads(input())[1])
    print("null", flush=True)
    for line in sys.stdin:
        order, argument = json.loads(line)
        answer = getattr(seat, order)(*([] if argument is None else [argument]))
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
