"""Every ending, problem, verdict and ruling reaches its reader through the catalogue."""

import errno
import re
from dataclasses import replace
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import pytest

from lantern import api, phrases
from lantern.play.recorded_game import RecordedGame
from lantern.protocol import endings, explanations
from lantern.protocol.keys import badge
from lantern.protocol.messages import RECEIPT_STEP
from lantern.protocol.snapshot import CutOff, Ending, LostContact, Quiet, Reason, Snapshot, Stuck
from lantern.rules.predictions import PREDICTIONS, ROLLS
from lantern.storage.problems import Damage, Damaged, FileError, FileProblem
from lantern.transcript.checks import dice_story, round_checks
from lantern.transcript.compare import Comparison
from lantern.transcript.verify import audit_bytes, check_file
from lantern.ui.wording import rulings, verdicts
from lantern.ui.wording.endings import ending_text, quiet_text
from lantern.ui.wording.lobby import table_name
from lantern.ui.wording.network import explain
from lantern.ui.wording.rounds import why_lost
from lantern.ui.wording.storage import file_problem
from signalling.adapters import AdapterKind
from signalling.entry import Typo
from signalling.invite import Address
from signalling.messages import Dismissal
from signalling.problems import Cause, Problem
from tests.samples import sample
from tests.transcript.edits import changed, joined, save
from tests.transcript.forgery import Anyone, ended, forge, sign, with_weak_seat
from tools.simulation.faults import Fault, Kind
from tools.simulation.table import play

RECORDS = forge()
GAME = joined(RECORDS)
FINISHED = check_file(sample("eight-seats")).game
GAMES = FINISHED, replace(FINISHED, rounds=FINISHED.rounds[:2])
FINDINGS = None, CutOff(1), LostContact(0, 1), Stuck(0, 1)


class Wordless:
    """A language that keeps only the placeholders, so any word that is left went round it."""

    def gettext(self, message):
        return f"«{' '.join(re.findall('{.*?}', message))}»"

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, n):
        return self.gettext(plural)


def english(texts):
    """The words that are left, other than players' names, badges and hexadecimal."""
    read = [phrases.read(text, Wordless(), name=lambda _: "") for text in texts]
    assert read and all(read)
    found = {word for text in read for word in re.findall(r"\b[A-Za-z]{2,}\b", text)}
    badges = {badge(player.key) for game in (FINISHED, api.read(GAME)) for player in game.players}
    return {word for word in found - badges if not re.fullmatch("[a-f]{2}|[A-Z]{4}", word)}


def test_a_sentence_that_is_glued_together_is_caught():
    assert english([phrases.tr("{said}", said=f"{phrases.tr('Hello')}!")]) == {"Hello"}


def every_ending(game):
    for reason, about in product(Reason, (None, 0, 1)):
        yield endings.on_its_word(game, 0, reason, about)
        if about is not None:
            yield Ending(reason, 0, about, True, explanations.proof(game, reason, about))
    for step, awaited in product(range(RECEIPT_STEP + 1), ([2], [2, 3])):
        yield Ending(Reason.WITHHELD, 0, 1, False, explanations.held_up(game, 0, 1, step, awaited))


@pytest.mark.parametrize("me", [None, 0, 1, 2], ids=["no-seat", "reporter", "accused", "third"])
def test_each_seat_reads_every_ending_in_its_own_language(me):
    assert not english(
        ending_text(replace(game, ending=ending), me, finding)
        for game in GAMES
        for ending, finding in product(every_ending(game), FINDINGS)
    )


def test_every_wait():
    waits = (Quiet(1, 9),), (Quiet(1, 9), Quiet(2, 9))
    assert not english(
        quiet_text(Snapshot(game, me, (), quiet=quiet, finding=finding), 0)
        for game, me, quiet, finding in product(GAMES, range(3), waits, FINDINGS)
    )


def test_every_network_problem():
    hosts = "192.168.1.20", "100.64.0.1", "203.0.114.1"
    adapters = [SimpleNamespace(kind=kind) for kind in AdapterKind]
    networks = [((), None), *((tuple(adapters), via) for via in (None, *adapters))]
    assert not english(
        explain(Problem(cause, Address(host), number, held, via), platform)
        for cause, host, number, (held, via), platform in product(
            (*Cause, *Dismissal, *Typo), hosts, (0, 2), networks, ("linux", "darwin")
        )
    )


def test_every_file_problem():
    usual = "EACCES", "EPERM", "ENOENT", "ENOSPC", "EROFS", "EEXIST", "EISDIR", "ENOTDIR"
    causes = [OSError(getattr(errno, name), "In English") for name in usual]
    causes += [Damaged(damage, 1) for damage in Damage]
    problems = (FileProblem(loss, Path("1"), cause) for loss, cause in product(FileError, causes))
    assert not english(map(file_problem, problems))


def test_every_reason_for_a_loss():
    lost = [(p, roll) for p, roll in product(PREDICTIONS, ROLLS) if not p.multiple(roll)]
    assert not english({why_lost(*each) for each in lost})


@pytest.fixture(scope="module")
def cheats():
    kinds = Kind.FALSE_REVEAL, Kind.TWO_COMMITMENTS, Kind.FALSE_RECEIPT
    faults = [Fault(kind, seat=2, round=2, victims=frozenset({1})) for kind in kinds]
    return [play(3, 3, fault).transcripts[:2] for fault in faults]


def test_every_verdict(tmp_path, cheats):
    contents = [
        *(sample(name).read_bytes() for name in ("solo", "aborted", "unfinished")),
        *(b"", b"hello", b"\0\xff\xfe1", bytes(2**20 + 1), b'{"triad-lantern":2000}'),
        *(GAME, GAME + GAME, GAME + b"{}", b"hello\n" + GAME.replace(b"\n", b"\nhello\n")),
        *(joined(RECORDS[:at] + RECORDS[at + 1 :]) for at in range(1, 12)),
        *(changed(GAME, 10, (key,), [1, 1, 1]) for key in ("dice", "points")),
        *(changed(GAME, 10, ("round",), value) for value in (2, 0.5)),
        changed(GAME, 4, ("signature",), "0" * 128),
        *(joined(forge(choices=bad)) for bad in ({"big": 5}, {"big": 2000}, {"1": 10})),
        joined(with_weak_seat()),
        *(data for copies in cheats for data in copies),
    ]
    texts = []
    for path in (*save(tmp_path, contents), tmp_path, tmp_path / "missing"):
        for me in (None, 0):
            recorded = replace(RecordedGame.load(path), me=me)
            texts += [say(recorded) for say in (verdicts.headline, verdicts.rank_or_verdict)]
        texts += [recorded.verdict.message, verdicts.verdict_details(recorded)]
        if failed := recorded.failed:
            texts += [*failed.passed, failed.failed]
        game = recorded.verdict.game
        for played in game.rounds if game else ():
            texts += [*round_checks(game, played.number), *dice_story(played)]
    # The id of a prediction is quoted from the file.
    assert english(texts) == {"big"}


def test_every_ruling(cheats):
    weak = with_weak_seat()[:5]
    framed = sign(weak[4]["body"] | {"commitment": "0" * 64}, Anyone)
    edited = changed(GAME, 10, ("points", 1), 2000)
    tables = [
        *([GAME, other] for other in (GAME, edited, b"", joined(RECORDS[:-1]))),
        [GAME, sample("solo").read_bytes()],
        [GAME, joined(forge(choices={"big": 10}))],
        [edited, edited, b"", b""],
        [ended(RECORDS[:3]), joined(RECORDS[:10])],
        [joined(forge(choices={}))] * 2,
        [joined(weak), joined([*weak[:4], framed])],
        *cheats,
    ]
    copies = (dict(zip("ABCD", map(audit_bytes, table), strict=False)) for table in tables)
    assert not english(rulings.against_history(Comparison(each)) for each in copies)


def test_a_tables_name_is_its_hosts_in_the_readers_language():
    name = table_name("{n} 100%")
    assert (name, phrases.read(name, Wordless())) == ("{n} 100%’s table", "«{n} 100%»")
    assert phrases.read(table_name("Kitchen\x1b"), Wordless()) == "«Kitchen\ufffd»"
