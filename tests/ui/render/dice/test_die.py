from math import pi, sqrt

import pytest

from lantern.ui.render.dice.die import FACE_ON, HALF_EDGE, RADIUS, X, Y, Z, axes_of, reach, turn


def test_each_value_is_on_one_face_and_opposite_faces_add_to_seven():
    assert sorted(FACE_ON.values()) == [1, 2, 3, 4, 5, 6]
    assert [FACE_ON[axis] + FACE_ON[-axis] for axis in (X, Y, Z)] == [7, 7, 7]


def test_one_two_and_three_run_clockwise_as_on_chinese_dice():
    normal_of = {value: normal for normal, value in FACE_ON.items()}
    assert normal_of[1].cross(normal_of[2]) == -normal_of[3]


def test_a_quarter_turn_is_anticlockwise_about_its_axis():
    x, y, z = axes_of(turn(Z * 3, pi / 2))
    assert [*x, *y, *z] == pytest.approx([*Y, *-X, *Z])


def test_a_die_reaches_half_an_edge_to_a_face_and_its_radius_to_a_corner():
    assert reach((X, Y, Z), -Y) == pytest.approx(HALF_EDGE)
    assert reach((X, Y, Z), (X + Y + Z) / sqrt(3)) == pytest.approx(RADIUS)
