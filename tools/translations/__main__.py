"""Updates each language's .po from the source, compiles its .mo, and says what is left to do.

What is left includes each translation that strays from the glossary. It exits 1 while anything is
left, and 2 if the source, a catalogue or the glossary can't be used.
"""

import argparse
import sys
from io import TextIOWrapper
from pathlib import Path

from babel import UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import PoFileError

from tools.translations import files, glossary, source

ROOT = Path(__file__).resolve().parents[2]
_MOST_SHOWN = 10


def main(arguments: list[str], root: Path = ROOT) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--new", metavar="CODE", help="start a language, such as fr or pt_BR")
    new = parser.parse_args(arguments).new
    folder = root / "assets" / "translations"
    paths = {*folder.glob("*.po"), *([folder / f"{new}.po"] if new else [])}
    try:
        template = source.template(root / "lantern")
    except source.BadSource as error:
        print(error, file=sys.stderr)
        return 2
    return max((_update(path, template) for path in sorted(paths)), default=0)


def _update(path: Path, template: Catalog) -> int:
    try:
        old = files.read(path) if path.exists() else files.new_catalog(path.stem)
    except (ValueError, PoFileError, UnknownLocaleError) as error:
        print(f"{path.name} is not written: {error}", file=sys.stderr)
        return 2
    catalog = files.updated(old, template)
    path.write_bytes(files.po_bytes(catalog))
    path.with_suffix(".mo").write_bytes(files.mo_bytes(catalog))
    try:
        terms = glossary.read(path.with_name(glossary.FILE), path.stem)
    except glossary.BadGlossary as error:
        print(f"{path.name} is not checked against {glossary.FILE}: {error}", file=sys.stderr)
        return 2
    left = [*files.unfinished(catalog), *glossary.slips(catalog, terms)]
    done = len(catalog) - len({(message.context, message.id) for message, _ in left})
    print(f"{path.name}: {done} of {len(catalog)} messages are done.")
    for message, why in left[:_MOST_SHOWN]:
        print(f"  {why}: {files.forms(message.id)[0]!r}")
    if left[_MOST_SHOWN:]:
        print(f"  and {len(left) - _MOST_SHOWN} more")
    return 1 if left else 0


if __name__ == "__main__":
    if isinstance(sys.stdout, TextIOWrapper):
        # A pipe on Windows has a code page that lacks most of the glossary's words.
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(main(sys.argv[1:]))
