import errno
import os
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lantern.play.ownership import Ownership
from lantern.storage import profile
from lantern.ui.wording.storage import file_problem

SAMPLE = (Path(__file__).parent / "samples" / "profile-1.json").read_text()
# As OpenSSL derives it from the sample's private key.
SAMPLED_KEY = "03a107bff3ce10be1d70dd18e74bc09967e4d6309ba50d5f1ddc8664125531b8"


def claimed():
    identity = profile.claim()
    identity.release()
    return identity


def test_the_key_is_made_on_first_use_and_kept():
    first, second = claimed(), claimed()
    assert first.key.public == second.key.public
    assert first.problem is second.problem is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_gives_the_same_key_for_ever(encoding):
    profile.path().write_bytes(SAMPLE.replace("\n", "\r\n").encode(encoding))
    assert claimed().key.public == SAMPLED_KEY


def test_version_1_is_written_exactly_as_its_frozen_sample(monkeypatch):
    monkeypatch.setattr("secrets.token_bytes", lambda count: bytes(range(count)))
    claimed()
    assert profile.path().read_bytes() == SAMPLE.encode()


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps it private by the folder's access list")
def test_only_its_owner_can_read_the_key_whatever_the_umask():
    previous = os.umask(0)
    try:
        claimed()
    finally:
        os.umask(previous)
    assert stat.S_IMODE(profile.path().stat().st_mode) == 0o600


def test_a_guest_key_is_fresh_and_leaves_nothing_behind(home):
    assert profile.guest().key.public != profile.guest().key.public
    assert list(home.iterdir()) == []


def test_a_held_key_is_refused_until_any_thread_releases_it():
    held = profile.claim()
    with pytest.raises(profile.KeyInUse):
        profile.claim()
    releasing = threading.Thread(target=held.release)
    releasing.start()
    releasing.join()
    assert claimed().key.public == held.key.public


def test_solo_signs_with_the_lasting_key_even_while_it_is_held():
    made = profile.solo_key().public
    held = profile.claim()
    assert made == held.key.public == profile.solo_key().public


def test_copies_that_start_together_make_one_key():
    with ThreadPoolExecutor(4) as copies:
        keys = set(copies.map(lambda _: profile.solo_key().public, range(4)))
    assert keys == {profile.public_key()}


@pytest.mark.parametrize("content", ["", SAMPLE.replace('"version": 1', '"version": 2')])
def test_solo_has_a_key_whatever_the_profile_holds_and_leaves_it_alone(content):
    profile.path().write_text(content)
    assert profile.solo_key().public != SAMPLED_KEY
    assert profile.path().read_text() == content


def test_the_hold_on_the_key_dies_with_its_process():
    script = (
        "from lantern.storage import profile\n"
        "held = profile.claim(); print(held.key.public, flush=True); input()"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", script], stdin=pipe, stdout=pipe) as other:
        key = other.stdout.readline().decode().strip()
        with pytest.raises(profile.KeyInUse):
            profile.claim()
        other.kill()
    assert claimed().key.public == key


@pytest.mark.parametrize("content", ["", SAMPLE[:50], SAMPLE.replace("1f", ""), '{"version": 1}'])
def test_a_damaged_key_is_set_aside_and_a_new_one_kept(home, content):
    profile.path().write_text(content)
    identity = claimed()
    assert "damaged" in (warning := file_problem(identity.problem)) and "000102" not in warning
    assert (home / "profile.damaged-1.json").read_text() == content
    assert claimed().key.public == identity.key.public


def test_a_newer_versions_key_is_left_alone_and_not_held():
    newer = SAMPLE.replace('"version": 1', '"version": 2')
    profile.path().write_text(newer)
    first, second = profile.claim(), profile.claim()
    assert "newer" in (warning := file_problem(first.problem)) and "guest" in warning
    assert len({first.key.public, second.key.public, SAMPLED_KEY}) == 3
    assert profile.path().read_text() == newer


def test_an_unwritable_folder_gives_a_guest_key_and_says_why(tmp_path, monkeypatch):
    (tmp_path / "home").write_text("a file")
    monkeypatch.setenv("LANTERN_HOME", str(tmp_path / "home"))
    warning = file_problem(claimed().problem)
    assert "a file is where its folder should be" in warning and "guest" in warning


def test_a_sound_key_in_a_read_only_folder_is_still_the_players(monkeypatch):
    def read_only(path, flags, *rest, real=os.open, **named):
        if flags & (os.O_CREAT | os.O_WRONLY | os.O_RDWR):
            raise OSError(errno.EROFS, "Read-only file system")
        return real(path, flags, *rest, **named)

    profile.path().write_text(SAMPLE)
    monkeypatch.setattr(os, "open", read_only)
    identity = claimed()
    assert (identity.key.public, identity.problem) == (SAMPLED_KEY, None)


def test_a_new_key_is_kept_and_the_old_ones_games_stay_the_players():
    old = profile.claim()
    with pytest.raises(profile.KeyInUse):
        profile.replace_key()
    old.release()
    new = profile.replace_key()
    assert new.problem is None and new.key.public == profile.public_key() != old.key.public
    assert Ownership().owns_solo("00" * 32, old.key.public)
    new.release()
