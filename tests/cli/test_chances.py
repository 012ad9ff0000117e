"""`ways_to_lead` and `average_net`, in `replay --json`."""

import json

from lantern import api
from tests.transcript.edits import joined, save
from tests.transcript.forgery import forge


def test_100_on_big_against_10_on_triple_6(run, tmp_path):
    [path] = save(tmp_path, [joined(forge(choices={"big": 100}, rival={"triple-6": 10}))])
    code, out, _ = run("replay", path, "--json")
    assert code == 0 and json.loads(out) == api.replay(path)
    first = json.loads(out)["rounds"][0]["seats"]
    assert [(seat["ways_to_lead"], seat["average_net"]) for seat in first] == [
        (105, -2.78),
        (111, -3.01),
    ]


def test_the_points_before_the_round_count_and_a_tie_counts_for_each():
    # The first roll is 4-3-1, so Small puts seat 0 ahead by just what it can lose in round 2.
    second = api.replay(joined(forge(choices={"small": 20})))["rounds"][1]["seats"]
    assert [(seat["ways_to_lead"], seat["average_net"]) for seat in second] == [
        (216, -0.56),
        (111, 0),
    ]
