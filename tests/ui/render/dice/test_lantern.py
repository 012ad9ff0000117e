"""What a real OpenGL context draws, read back from its pixels."""

import numpy as np
import pytest

from lantern.ui.render.dice.lantern import Lantern
from tests.assets.contrast import contrast, luminance

SIZES = [(150, 86), (330, 190), (500, 285)]


@pytest.fixture(scope="module")
def render(window):
    window.switch_to()
    ctx = window.ctx
    lantern = Lantern(ctx)

    def render(size, roll=(1, 4, 6), progress=1, light=1, seed=0, box=None, scissor=None):
        frame = ctx.framebuffer(color_attachments=[ctx.texture(size)])
        blending = ctx.blend_func
        with frame.activate(), ctx.enabled(ctx.BLEND):
            frame.clear(color=(0, 0, 0, 0))
            frame.scissor = scissor
            ctx.blend_func = ctx.ONE, ctx.ONE_MINUS_SRC_ALPHA
            lantern.draw(box or (0, 0, *size), size, roll, progress, light, seed)
            ctx.blend_func = blending
            pixels = np.frombuffer(frame.read(components=4), np.uint8)
        return pixels.reshape(size[1], size[0], 4).astype(int)

    return render


def patches(mask):
    """The connected parts of a mask, each as an array of rows and an array of columns."""
    left = {(row, column) for row, column in np.argwhere(mask).tolist()}
    while left:
        patch = [left.pop()]
        for row, column in patch:
            near = {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
            patch.extend(near & left)
            left -= near
        yield tuple(np.array(patch).T)


def faces(pixels):
    """For each pale face from left to right: its colour, and those of the round holes in it."""
    blue = pixels[..., 2]
    pale = blue > 0.72 * np.percentile(blue, 97)
    found = [patch for patch in patches(pale) if len(patch[0]) > pale.size / 80]
    for rows, columns in sorted(found, key=lambda patch: patch[1].mean()):
        around = np.s_[rows.min() - 1 : rows.max() + 2, columns.min() - 1 : columns.max() + 2]
        holes = [hole for hole in patches(~pale[around]) if is_round(hole, pale[around].shape)]
        pips = [np.median(pixels[around][hole], axis=0)[:3] for hole in holes]
        yield np.median(pixels[rows, columns], axis=0)[:3], pips


def is_round(hole, within):
    height, width = (np.ptp(along) + 1 for along in hole)
    enclosed = all(
        0 < along.min() <= along.max() < end - 1 for along, end in zip(hole, within, strict=True)
    )
    return enclosed and within[0] / 10 < width < 1.5 * height


@pytest.mark.parametrize("light", [1, 0])
@pytest.mark.parametrize("size", SIZES)
def test_the_pips_on_screen_count_up_to_the_roll(render, size, light):
    for seed in range(6):
        roll = (seed + 1, (seed + 2) % 6 + 1, (seed + 3) % 6 + 1)
        seen = faces(render(size, roll, light=light, seed=seed))
        assert tuple(len(pips) for _, pips in seen) == roll


def test_ones_and_fours_are_red_and_other_pips_are_not(render):
    for roll in ((1, 2, 3), (4, 5, 6)):
        for value, (_, pips) in zip(roll, faces(render((330, 190), roll)), strict=True):
            assert [red > 100 > green for red, green, _ in pips] == [value in (1, 4)] * value


@pytest.mark.parametrize("light", [1, 0])
def test_pips_have_three_to_one_contrast(render, light):
    seen = faces(render((330, 190), (1, 4, 6), light=light))
    ratios = [contrast(face, pip) for face, pips in seen for pip in pips]
    assert len(ratios) == 11
    assert min(ratios) >= 3


def test_dimmed_the_lantern_and_its_dice_give_under_a_third_of_the_light(render):
    lit, dim = (luminance(render((330, 190), light=light)[..., :3]) for light in (1, 0))
    assert dim.mean() < lit.mean() / 3
    assert np.percentile(dim, 97) < np.percentile(lit, 97) / 3


@pytest.mark.parametrize("size", [*SIZES, (1900, 1090)])
@pytest.mark.parametrize("progress", [0, 0.15, 1])
def test_everything_fades_to_nothing_at_the_edge_of_the_box(render, size, progress):
    pixels = render(size, progress=progress)
    assert pixels[size[1] // 2, size[0] // 2, 3] == 255
    assert not pixels[[0, -1]].any()
    assert not pixels[:, [0, -1]].any()


def test_the_box_is_measured_from_the_top_left_and_nothing_is_drawn_outside_it(render):
    pixels = render((400, 300), box=(31, 17, 330, 190))
    assert abs(pixels[17:207, 31:361] - render((330, 190))).mean() < 0.05
    pixels[17:207, 31:361] = 0
    assert not pixels.any()


def test_a_scissor_is_respected(render):
    pixels = render((330, 190), scissor=(0, 0, 165, 190))
    assert (pixels[:, :165] == render((330, 190))[:, :165]).all()
    assert not pixels[:, 165:].any()


def test_an_empty_box_draws_nothing(render):
    assert not render((50, 50), box=(10, 10, 0, 0)).any()


def test_edges_are_smooth_without_multisampling(render):
    """A render is close to the average of one with sixteen times the pixels, even at its edges."""
    small = render((350, 200), progress=0)
    large = render((1400, 800), progress=0).reshape(200, 4, 350, 4, 4).mean(axis=(1, 3))
    assert abs(small - large).max() < 64
