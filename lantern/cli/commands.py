"""Runs the command that the arguments name."""

from argparse import Namespace

from lantern.cli import arguments, terminal

_WINDOW_OPTIONS = ("name", "display", "port", "target")
_NOT_FOUND = 2


def run(words: list[str]) -> int:
    asked = arguments.parser().parse_args(words)
    if asked.command == "replay" and not asked.form:
        from lantern.cli import targets

        target = targets.one_game(asked.words)
        if target.problem:
            terminal.tell(target.problem)
            return _NOT_FOUND
        asked.target = target.path
    elif asked.command not in ("solo", "host", "join"):
        return terminal.guarded(lambda: _run_in_terminal(asked))
    from lantern.cli import window_commands

    options = {option: getattr(asked, option, None) for option in _WINDOW_OPTIONS}
    return window_commands.run(asked.command, **options)


def _run_in_terminal(asked: Namespace) -> int:
    match asked.command:
        case "odds":
            from lantern.cli import odds

            return odds.run(asked.roll, as_json=asked.json)
        case "verify":
            from lantern.cli import verify

            return verify.run(asked.words, asked.jobs, as_json=asked.json)
        case "replay":
            from lantern.cli import replay

            return replay.run(asked.words, asked.form)
        case "compare":
            from lantern.cli import compare

            return compare.run(asked.words)
        case "stats":
            from lantern.cli import stats

            return stats.run(asked.words, asked.jobs)
        case _:
            from lantern.cli import doctor

            return doctor.run()
