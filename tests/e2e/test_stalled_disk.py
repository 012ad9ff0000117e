"""A whole game on real links, while one seat's disk stalls for longer than its peers would wait."""

from lantern import api

STALL = """
import sys, time

opened = []

def stall(event, arguments):
    if event == "open" and str(arguments[0]).endswith("seat-1.jsonl"):
        opened.append(arguments[0])
        if len(opened) == 5:
            time.sleep(11)
            print("stalled", file=sys.stderr)

sys.addaudithook(stall)
"""


def test_the_game_goes_on_and_the_transcript_is_whole(start_seat, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(STALL)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    host = start_seat("host", "--port=0", fresh=True)
    guest = start_seat("join", host.event("hosting")["address"], fresh=True)
    (host_code, _), (guest_code, errors) = host.exit(), guest.exit()
    assert (host_code, guest_code, errors.strip()) == (0, 0, "stalled")
    [ours], [theirs] = host.transcripts, guest.transcripts
    assert ours.read_bytes() == theirs.read_bytes() and api.verify(ours).exit_code == 0
