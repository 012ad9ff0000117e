"""The command line's grammar."""

import re
from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter

from lantern import __version__
from lantern.protocol.names import tidy_name

_PATH = "a file, a folder or a session code"
_VERIFY_CODES = """exit codes (with several files the gravest wins: 1, 2, 3, 0):
  0  complete and consistent
  1  damaged or altered
  2  unreadable, or not a transcript
  3  consistent, but no result"""
_COMPARE_CODES = """exit codes:
  0  the same story, and no cheat is proven
  1  a cheat is proven, signatures conflict, the sessions differ, or a file is altered
  2  a file is unreadable
  3  nothing conflicts, but they end differently"""


def _port(text: str) -> int:
    if not re.fullmatch("[0-9]{1,5}", text) or not 1 <= int(text) <= 65535:
        raise ArgumentTypeError(f"{text!a} is not a port from 1 to 65535")
    return int(text)


def _jobs(text: str) -> int:
    if not re.fullmatch("[1-9][0-9]{0,3}", text):
        raise ArgumentTypeError(f"{text!a} is not a number of processes")
    return int(text)


def _roll(text: str) -> tuple[int, ...]:
    faces = re.fullmatch(r"\s*([1-6])[-,\s]+([1-6])[-,\s]+([1-6])\s*", text)
    if not faces:
        raise ArgumentTypeError(f"{text!a} is not three dice from 1 to 6, such as 4,4,6")
    return tuple(map(int, faces.groups()))


def _name(text: str) -> str:
    if not (name := tidy_name(text)):
        raise ArgumentTypeError("a name needs at least one visible character")
    return name


def parser() -> ArgumentParser:
    # No abbreviations: each one that worked would be a promise that a later flag could break.
    top = ArgumentParser(
        prog="lantern",
        description="Sic Bo for free fictional points. With no command, opens the menu.",
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"Triad Lantern {__version__}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, does: str, epilog: str | None = None) -> ArgumentParser:
        return commands.add_parser(
            name,
            help=does,
            description=f"{does[0].upper()}{does[1:]}.",
            epilog=epilog,
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    solo = command("solo", "play alone")
    host = command("host", "open a table on this network")
    host.add_argument("--port", type=_port, metavar="N", help="listen on this port")
    join = command("join", "knock at a table")
    join.add_argument("target", metavar="CODE_OR_ADDRESS")
    for playing in (solo, host, join):
        playing.add_argument("--name", type=_name, help="play under this name")
        playing.add_argument("--display", choices=("standard", "theater", "fullscreen"))

    odds = command("odds", "show the pay table, or the winners of a roll")
    odds.add_argument("--roll", type=_roll, metavar="A,B,C", help="three dice, such as 4,4,6")
    odds.add_argument("--json", action="store_true", help="print JSON")

    verify = command("verify", "check transcripts", _VERIFY_CODES)
    verify.add_argument("--json", action="store_true", help="print JSON")

    replay = command("replay", "watch a transcript, or print it as a report")
    replay.add_argument("words", nargs="+", metavar="FILE", help="a file, or a session code")
    forms = replay.add_mutually_exclusive_group()
    for form in ("text", "json", "csv"):
        does = f"print {form if form == 'text' else form.upper()} and open no window"
        forms.add_argument(f"--{form}", dest="form", action="store_const", const=form, help=does)

    compare = command("compare", "rule on several copies of one game", _COMPARE_CODES)
    compare.add_argument("words", nargs="+", metavar="PATH", help=_PATH)

    stats = command("stats", "count faces and totals against their expected shares")
    for many in (verify, stats):
        many.add_argument("words", nargs="*", metavar="PATH", help=f"{_PATH}; History if none")
        many.add_argument("--jobs", type=_jobs, metavar="N", help="use at most N cores")

    command("doctor", "check graphics, audio and network")
    return top
