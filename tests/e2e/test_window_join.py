"""`lantern join` with a pasted message, at a real window."""

from signalling.entry import parse
from tests.e2e.player import Player


def test_a_message_with_two_tables_is_asked_about_and_the_chosen_one_is_joined(
    desktop, home, start_seat
):
    code = start_seat("host", "--port=0").event("hosting")["code"]
    message = f"not http://127.0.0.1:9/, the code is {code.lower()}!"
    player = Player(desktop, home, "join", message, "--name", "Mei")
    player.until(screen="Dialog")
    player.enter()
    player.until(screen="Join")
    player.sees("Which one do you mean?")
    player.click(f"choice-{parse(code)}")
    player.can("ready")
