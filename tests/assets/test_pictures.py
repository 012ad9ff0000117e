import numpy as np
import pytest
from PIL import Image

from lantern import assets
from tests.assets.contrast import contrast
from tools.art import icon
from tools.art.__main__ import paint_lantern

QUIET_TEXT = (0xBD, 0xB3, 0xD4)


def pixels(path):
    with path.open("rb") as file, Image.open(file) as image:
        return np.asarray(image).astype(int)


def test_quiet_text_can_be_read_on_every_pixel_of_the_backdrop():
    assert contrast(QUIET_TEXT, pixels(assets.path("backdrop.jpg"))).min() >= 4.5


def test_the_backdrop_has_no_flat_bands():
    """Undithered, so slow a gradient would hold one colour across most 8 by 8 blocks."""
    blocks = pixels(assets.path("backdrop.jpg"))[:896].reshape(112, 8, 200, 8, 3)
    flat = (np.ptp(blocks, axis=(1, 3)) == 0).all(axis=-1)
    assert flat.mean() < 0.02


@pytest.mark.parametrize("size", [16, 32, 64, 128, 256])
def test_each_icon_is_its_size_with_clear_corners_and_is_what_the_script_paints(size):
    shipped = pixels(assets.path(f"icon-{size}.png"))
    assert shipped.shape == (size, size, 4)
    assert (shipped[0, 0, 3], shipped[size // 2, size // 2, 3]) == (0, 255)
    assert abs(shipped - np.asarray(icon.paint(size))).mean() < 0.5


def test_the_lantern_is_what_the_script_paints_from_the_shape_that_the_dice_move_in(tmp_path):
    paint_lantern(tmp_path)
    painted = list(tmp_path.iterdir())
    assert len(painted) == 3
    for path in painted:
        assert abs(pixels(assets.path(path.name)) - pixels(path)).mean() < 0.5


def test_all_the_assets_come_to_under_two_megabytes():
    files = [file for file in assets.path(".").iterdir() if file.is_file()]
    assert 0 < sum(len(file.read_bytes()) for file in files) < 2_000_000
