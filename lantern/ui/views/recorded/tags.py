"""The tag and the colour that show a recorded game's rank or verdict."""

from lantern.play.recorded_game import RecordedGame
from lantern.transcript.verify import ExitCode
from lantern.ui.drawing.text import Span, strong
from lantern.ui.drawing.theme import Colour, Theme
from lantern.ui.wording.verdicts import rank_or_verdict


def tag_colour(theme: Theme, recorded: RecordedGame) -> Colour:
    verdict, me = recorded.verdict, recorded.me
    if verdict.game and (ranks := verdict.game.ranks):
        return theme.gold if me is not None and ranks[me] == 1 and ranks[1:] else theme.text
    return theme.quiet if verdict.exit_code is ExitCode.NO_RESULT else theme.bad


def game_tag(theme: Theme, recorded: RecordedGame) -> Span:
    return strong(rank_or_verdict(recorded), tag_colour(theme, recorded))
