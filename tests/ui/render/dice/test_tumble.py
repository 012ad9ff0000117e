from itertools import combinations, pairwise, product
from math import cos, radians, sin

import numpy as np
import pytest
from pyglet.math import Vec3

from lantern.rules.predictions import ROLLS
from lantern.ui.render.dice import shape
from lantern.ui.render.dice.die import FACE_ON, HALF_EDGE, RADIUS, ROUNDING, X, Y, reach
from lantern.ui.render.dice.tumble import DELAYS, LANDINGS, poses

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("tumbles")]

STEPS = 540


@pytest.fixture(scope="module")
def tumbles():
    """Whole tumbles, each a list of moments, at over three times the rate of drawing."""
    return [
        [poses(roll, step / STEPS, seed) for step in range(STEPS + 1)]
        for seed, roll in enumerate(ROLLS[::13])
    ]


@pytest.fixture(scope="module")
def every_pose(tumbles):
    return [pose for tumble in tumbles for moment in tumble for pose in moment]


def front_face(pose):
    """The value most nearly facing the viewer, and the cosine of its angle from them."""
    x, y, z = (shape.to_view(axis) for axis in pose.axes)
    facing, value = max(((x * n.x + y * n.y + z * n.z).z, value) for n, value in FACE_ON.items())
    return value, facing


def core_corners(dice):
    """For each pose, the centres of the eight balls whose hull is the die, from its own centre."""
    signs = np.array([*product((-1, 1), repeat=3)])
    return signs @ np.array([pose.axes for pose in dice]) * HALF_EDGE * (1 - ROUNDING)


@pytest.mark.parametrize("seed", [0, 1, -7, 2**70])
def test_all_216_rolls_rest_left_to_right_with_their_values_to_the_viewer(seed):
    for number, roll in enumerate(ROLLS):
        dice = sorted(poses(roll, 1, seed + number), key=lambda pose: pose.centre.x)
        values, facings = zip(*map(front_face, dice), strict=True)
        assert values == roll
        assert min(facings) > cos(radians(20))


def test_resting_dice_lie_flat_on_the_tray_and_hide_nothing_of_each_other(tumbles):
    for tumble in tumbles:
        assert [pose.centre.y for pose in tumble[-1]] == pytest.approx([HALF_EDGE] * 3)
        for left, right in pairwise(tumble[-1]):
            widths = [reach(p.axes, X) * shape.magnification(p.centre) for p in (left, right)]
            assert right.centre.x - left.centre.x > sum(widths)


def test_dice_never_pass_through_each_other(tumbles):
    for tumble in tumbles:
        for moment in tumble:
            for a, b in combinations(moment, 2):
                assert a.centre.distance(b.centre) >= 2 * RADIUS - 1e-9


def test_dice_stay_over_the_tray_and_never_sink_into_it(every_pose):
    corners = core_corners(every_pose)
    lowest = corners[range(len(corners)), corners[:, :, 1].argmin(1)]
    x, y, z = (lowest + [pose.centre for pose in every_pose]).T
    assert y.min() - HALF_EDGE * ROUNDING > -1e-9
    assert ((x / shape.TRAY_HALF_WIDTH) ** 2 + (z / shape.TRAY_HALF_DEPTH) ** 2).max() < 1


def test_dice_never_leave_the_paper(every_pose):
    to_view = np.array([shape.to_view(Vec3(*axis)) for axis in np.eye(3)])
    corners = (core_corners(every_pose) @ to_view).T[:2]
    middles = np.array([shape.to_picture(pose.centre) for pose in every_pose]).T
    grown = np.array([shape.magnification(pose.centre) for pose in every_pose])
    (x, y), radius = middles[:, None] + corners * grown, HALF_EDGE * ROUNDING * grown
    for angle in map(radians, range(0, 360, 15)):
        across = (x + radius * cos(angle)) / shape.PAPER_HALF_WIDTH
        up = (y + radius * sin(angle) - shape.PAPER_MIDDLE) / shape.PAPER_HALF_HEIGHT
        assert (abs(across) ** shape.PAPER_POWER + abs(up) ** shape.PAPER_POWER).max() < 1


def test_dice_never_jump_from_one_moment_to_the_next(tumbles):
    for tumble in tumbles:
        for before, after in pairwise(tumble):
            for a, b in zip(before, after, strict=True):
                assert a.centre.distance(b.centre) < HALF_EDGE / 3
                assert min(map(Vec3.dot, a.axes, b.axes)) > cos(radians(10))


def test_a_die_touches_the_tray_at_each_landing_and_is_in_the_air_between():
    def lifts(progress):
        return [pose.centre.y - reach(pose.axes, Y) for pose in poses((2, 4, 6), progress / 3, 3)]

    for delay in DELAYS:
        landed = lifts(LANDINGS[0] + delay)
        die = landed.index(min(landed))
        assert [lifts(at + delay)[die] for at in LANDINGS] == pytest.approx([0, 0, 0], abs=1e-9)
        assert all(lifts((a + b) / 2 + delay)[die] > 0.02 for a, b in pairwise(LANDINGS))


def test_one_die_comes_to_rest_in_each_third_from_left_to_right(tumbles):
    for tumble in tumbles:
        for sixths, at_rest in (1, 0), (2, 1), (3, 1), (4, 2), (5, 2), (6, 3):
            moment = zip(tumble[STEPS * sixths // 6], tumble[-1], strict=True)
            assert [now == end for now, end in moment] == [place < at_rest for place in range(3)]


def test_the_first_pose_gives_nothing_of_the_roll_away(tumbles):
    def outline(moment):
        dice = sorted(moment, key=lambda pose: pose.centre.x)
        return [part for pose in dice for vector in (pose.centre, *pose.axes) for part in vector]

    for tumble in tumbles:
        assert outline(tumble[0]) == pytest.approx(outline(tumbles[0][0]), abs=1e-6)


def test_the_seed_varies_the_tumble_and_the_rest():
    for progress in (0.5, 1):
        assert poses((1, 2, 3), progress, 1) != poses((1, 2, 3), progress, 2)


def test_progress_beyond_either_end_holds_still():
    assert poses((1, 2, 3), 1.4, 0) == poses((1, 2, 3), 1, 0)
    assert poses((1, 2, 3), -0.2, 0) == poses((1, 2, 3), 0, 0)
