"""A label's picture, put together from its words as the painter does."""

from math import ceil

from PIL import Image

from lantern.ui.drawing.fonts import measure
from lantern.ui.render.masks import Mask, placed_words, word_mask


def label_mask(text, font, size, script=""):
    margin = 2 * ceil(size)
    image = Image.new("L", (ceil(measure(text, font, size, script)) + 2 * margin, 2 * margin))
    for x, word in placed_words(text, font, size, script):
        mask = word_mask(word)
        image.paste(255, (margin + x + mask.left, margin + mask.top), mask.image)
    return Mask(image, -margin, -margin)
