"""All that the window shows or says comes from a catalogue.

In a language that has no letters, any letter that is left came from somewhere else.
"""

import re
from functools import cache

import pytest
from arcade import key

from lantern.phrases import tr
from lantern.protocol.keys import badge
from lantern.storage import folders
from lantern.storage.settings import Settings
from lantern.ui import language
from lantern.ui.access.tree import tree_of
from lantern.ui.drawing.frame import Frame
from lantern.ui.drawing.marks import Label
from lantern.ui.language.choice import NAMES
from lantern.ui.widgets.question import Choice, Question
from tests.ui.user import listening, pages
from tools.gallery.posing import CROWD, FAMILY, WRITTEN, game_of
from tools.gallery.scenes import SCENES

pytestmark = pytest.mark.slow

OURS = "¤"
LAYOUTS = (360, 640), (640, 360), (1280, 720)
CODES = r"\b[0-9A-Z]{4}(-[0-9A-Z]{3,4})+(-[0-9A-Z]*…)?"
BYTES = r"\b([0-9a-f]{2}|[0-9a-f]*\d[0-9a-f]*)\b"
KEYS = r"\b(F\d+|(Ctrl|Cmd)\+Z)\b"
LETTERS = r"\b[A-Z]\b"
"""Of a key, of a file among those compared, or of a code that is spelt out."""


class Letterless:
    @staticmethod
    @cache
    def gettext(message):
        return re.sub(r"(\{\w+\})|[^\W\d]", lambda found: found[1] or OURS, message)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, singular, plural, n):
        return self.gettext(plural)


@pytest.fixture
def user(monkeypatch):
    monkeypatch.setitem(language.by_setting, "es", language.Language("es", Letterless()))
    return listening(settings=Settings(language="es"))


@pytest.fixture(autouse=True)
def only_names_are_cut_silently(monkeypatch):
    draw_name = Frame.name

    def checked(frame, rect, name, *after, **options):
        assert OURS not in name.text
        return draw_name(frame, rect, name, *after, **options)

    monkeypatch.setattr(Frame, "name", checked)


def texts(frame):
    yield "\n".join(mark.span.text for mark in frame.marks if isinstance(mark, Label))
    for node in tree_of(frame).nodes.values():
        yield from (node.name, node.description, node.value)


def as_drawn(text):
    """A pattern for the text, broken anywhere into lines, or cut short."""
    pattern = ""
    for character in reversed("".join(text.split())):
        pattern = re.escape(character) + (rf"\s*(?:…|{pattern})" if pattern else "")
    return pattern


def any_of(texts):
    return "|".join(map(as_drawn, sorted(texts, key=len, reverse=True)))


@cache
def never_translated():
    """A pattern for names, codes and keys."""
    badges = (badge(player.key) for player in game_of(CROWD).players)
    known = {"Triad Lantern", "Noto Sans CJK", *FAMILY, *CROWD, *WRITTEN, *NAMES.values(), *badges}
    return re.compile("|".join([any_of(known), CODES, BYTES, KEYS, LETTERS]))


def words_in(texts):
    left = (never_translated().sub(" ", text) for text in texts)
    return {word for text in left for word in re.findall(r"[^\W\d_]+", text)}


def uncatalogued(user):
    seen = set()
    for size in LAYOUTS:
        user.window.resize(size)
        seen.update(text for frame in pages(user) for text in texts(frame))
    for fact in (key.F2, key.F3, key.F4, key.F5, key.F6):
        user.key_down(fact)
    user.wait(0)
    seen.update(user.window.reader.said)
    # The files differ from test to test, so their pattern is compiled only where it is needed.
    if not (left := [text for text in seen if words_in([text])]):
        return set()
    files = [folders.data(), folders.downloads(), *folders.data().rglob("*")]
    a_file = any_of({*map(str, files), *(path.name for path in files)})
    return words_in(re.sub(a_file, " ", text) for text in left)


@pytest.mark.parametrize("scene", SCENES)
def test_every_word_comes_from_a_catalogue(user, scene):
    SCENES[scene](user.navigator)
    assert uncatalogued(user) == set()


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (Question("Plain title", tr("Sam waits.")), {"Plain", "title"}),
        (Question(tr("Title"), f"{tr('Glued')} {tr('up')}"), {"Glued", "up"}),
        (Question(tr("Title"), tr("Wait for {who}.", who="everyone")), {"everyone"}),
        (Question(tr("Title"), tr("Text"), (Choice("ok", tr("Stay").upper()),)), {"STAY"}),
    ],
)
def test_a_word_from_anywhere_else_is_found(user, question, words):
    user.navigator.ask(question)
    assert uncatalogued(user) == words
