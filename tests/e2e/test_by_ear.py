"""A player who has only the keyboard and what real Orca says."""

import re

from lantern import api
from tests.e2e.player import Player

DICE = r"(\d \d \d makes \d+|Triple \d)\."
NET = r"You (gain|lose|win) ([\d,]*\d)"
MOVES = [
    ("Left", "Small"),
    ("Right", "Double 1"),
    ("Down", "Total"),
    ("Down", "Pair"),
    ("Down", "One|Two"),
]


class Listener:
    """Chooses every key by what Orca says. The window's state only tells when a key would count."""

    def __init__(self, orca, home, *arguments):
        self.orca, self._player = orca, Player(orca, home, *arguments)

    def press(self, key, until):
        if key == "Return":
            self._player.enter()
        else:
            self._player.keys(key)
        return self.orca.hear(until)

    def confirm(self, number):
        """Gives the dice and the outcome. Only the first show is sat through."""
        self._player.enter()
        if number > 1:
            self._player.skip_show(number)
        if number == 1:
            self.orca.hear(r"^\d+(\.\d)?% to lead\.$")
        dice = self.orca.hear(DICE)
        return dice[1], (re.search(NET, dice.string) or self.orca.hear(NET)).string

    def tab_to(self, name):
        for _ in range(12):
            if self.press("Tab", "button").string.startswith(name):
                return
        raise AssertionError(f"Tab never reaches {name}: {self.orca.said}")

    def type(self, text):
        self._player.ready()
        self.orca.xdotool("type", text)


def test_a_whole_online_game_from_the_first_launch(orca, home, start_seat):
    host = start_seat("host", "--port=0", "--name=Grandpa", "--pause=0")
    code = host.event("hosting")["code"]  # The host reads it out.
    orca.start_orca()
    me = Listener(orca, home)
    orca.hear("Play solo")
    me.tab_to("Join a table")
    me.press("Return", "Type a name")
    me.type("Mei")
    me.press("Return", "Join a table")  # Typing reaches its field even from the list.
    me.type(code)
    me.press("Return", "Waiting for you to get ready")
    me.press("Return", "Round 1")

    heard = []
    for number, (arrow, cell) in enumerate(MOVES, 1):
        if number > 1:
            me.press("Return", f"Round {number}|Last round")
            me.press(arrow, cell)
        me.press(str(number), f"^{number}0 on ")
        heard.append(me.confirm(number))
    finale_from = orca.heard_up_to
    me.press("Return", "See the evening")
    finale = " ".join(orca.said[finale_from:])
    evening = me.press("Return", "^The evening").string
    assert host.event("complete")

    print(*orca.said, sep="\n")  # `pytest -s` shows all that the player heard.
    game = api.read(next(home.glob("transcripts/*.jsonl")))
    assert game.outcome == "complete" and game.players[1].name == "Mei"
    for (dice, outcome), played in zip(heard, game.rounds, strict=True):
        (a, b, c), net = played.dice, played.nets[1]
        assert dice == (f"Triple {a}" if a == b == c else f"{a} {b} {c} makes {a + b + c}")
        way, points = re.search(NET, outcome).groups()
        assert (way == "lose", points) == (net < 0, f"{abs(net):,}")
        theirs, mine = played.points
        rank = "lead" if mine > theirs else "You are 2nd" if mine < theirs else "All are level"
        if played.number < 5:
            assert outcome.endswith(f"{rank}.")
        else:
            assert not re.search("lead|You are|level", outcome), "the last is left to the finale"
    for who, rank, points in zip(("player Grandpa", "you"), game.ranks, game.points, strict=True):
        assert f"{('1st', '2nd')[rank - 1]}, {who}, {points:,}." in finale
    assert "Luck and choice" in finale
    champions = re.search(r"The evening, (.*?)!", evening)[1]
    assert ("Grandpa" in champions) == (game.ranks[0] == 1)
    assert len([each for each in orca.said if re.match(DICE, each)]) == 5


def test_a_host_hears_the_code_a_knock_a_reaction_the_clock_and_an_ending(orca, home, start_seat):
    orca.start_orca()
    me = Listener(orca, home, "host", "--name=Mei")
    spelt = orca.hear(r"The invite code is ([\w ,]+)\.")[1]
    code = spelt.replace(" ", "").replace(",", "-")
    # It wishes luck as it confirms, which is after the round's news and before the clock's warning.
    guest = start_seat("join", code, "--name=Bo. You win", "--react", "--pause=20")
    orca.hear("player, quote, Bo You win, unquote, is knocking")
    me.tab_to("Admit")
    me.press("Return", "Waiting for you to get ready")
    me.press("Return", "Everyone is ready")
    me.press("Return", r"4\d seconds to confirm\. If time runs out")
    me.press("Escape", "Leaving ends the game")
    me.press("F3", r"\d\d seconds to confirm\..* Round 1 of 5")
    orca.hear("Bo You win, unquote, says: Good luck")
    orca.hear(r"^1\d seconds to confirm\.$", timeout=60)
    guest.process.kill()
    orca.hear("No result.*Bo You win")
    print(*orca.said, sep="\n")


def test_the_list_takes_a_typed_name_and_flat_review_reads_the_screen(orca, home):
    orca.start_orca()
    me = Listener(orca, home, "solo")
    orca.hear("Round 1")
    me.press("Tab", "Prediction")
    me.type("total 12")
    orca.hear("Total 12")
    me.press("Return", "50 items")
    me.press("Escape", "Prediction")
    me.press("m", "Muted")
    me.press("KP_Up", "Total 12|Prediction")
