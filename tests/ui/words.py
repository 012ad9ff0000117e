"""The text of a frame, as a player reads it."""

from lantern.ui.drawing.marks import Label


def words(frame):
    """The top layer's text. Labels side by side on one line are joined."""
    text, last = "", None
    for mark in frame.marks[frame.layer_start :]:
        if isinstance(mark, Label):
            touching = last and abs(last.right - mark.rect.x) < 0.01
            text += ("" if touching else " ") + mark.span.text
            last = mark.rect
    return " ".join(text.split())
