import numpy as np
from PIL import Image

from lantern import resources
from tests.assets.contrast import contrast

QUIET_TEXT = (0xBD, 0xB3, 0xD4)


def test_quiet_text_can_be_read_on_every_pixel_of_the_backdrop():
    with Image.open(resources.ART / "backdrop.jpg") as backdrop:
        assert contrast(QUIET_TEXT, np.asarray(backdrop).astype(int)).min() >= 4.5
