"""Changes of style that must wait until a text is in the window's language."""

from lantern.ui.drawing.text import Line, Span


def emphasised(whole: Span, part: Span) -> Line:
    """The whole, with that part of it in its own style, wherever the language puts it."""
    before, found, after = whole.text.rpartition(part.text)
    # The space before it goes with it, so that large type stands further off.
    words = before.rstrip(" ")
    spans = whole.saying(words), part.saying(before[len(words) :] + found), whole.saying(after)
    return tuple(span for span in spans if span.text)


def capitals(span: Span) -> Span:
    return span.saying(span.text.upper())
