"""Changes of style that must wait until a text is in the window's language."""

from lantern.ui.drawing.text import Line, Span


def emphasised(whole: Span, part: Span) -> Line:
    """The whole, with that part of it in its own style, wherever the language puts it."""
    before, found, after = whole.text.rpartition(part.text)
    spans = whole.saying(before), part.saying(found), whole.saying(after)
    return tuple(span for span in spans if span.text)


def capitals(span: Span) -> Span:
    return span.saying(span.text.upper())
