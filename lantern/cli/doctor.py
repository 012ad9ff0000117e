"""`lantern doctor`: tries what the game needs from this machine, and says what to fix."""

import shutil
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

from lantern import __version__
from lantern.cli import firewalls
from lantern.cli.diagnoses import Diagnosis, Grade
from lantern.cli.rehearsal import rehearse
from lantern.protocol.names import harmless
from lantern.storage import files, folders
from lantern.ui.window import probe
from lantern.ui.wording.storage import cause
from signalling.adapters import AdapterKind, adapters, confined

_NETWORKS = {
    AdapterKind.HOME: "This computer is {where}.",
    AdapterKind.CABLE: "No router gave out {where}. That is right for two computers on one cable. "
    "Otherwise, reconnect.",
    AdapterKind.HOTSPOT: "{where} is a router's address, as on a hotspot that this computer runs.",
    AdapterKind.TUNNEL: "{where} is a tunnel or a VPN. Friends who are on it too can join by that "
    "address, from any home. If it is not for them and tables can't be reached, turn it off.",
    AdapterKind.VIRTUAL: "{where} leads only to virtual machines or containers.",
}


def run() -> int:
    """Exits 1 if anything must be fixed."""
    print(f"Triad Lantern {__version__}, Python {sys.version.split()[0]}, {sys.platform}\n")
    grades = set()
    for check in (_graphics, _audio, _folders, _addresses, rehearse, firewalls.diagnoses):
        for diagnosis in check():
            # At once, so that if a driver takes the process down, the last line shows where.
            print(_format(diagnosis), flush=True)
            grades.add(diagnosis.grade)
    print("\nFix what is marked FIX." if Grade.FIX in grades else "\nNothing needs fixing here.")
    return 1 if Grade.FIX in grades else 0


def _format(diagnosis: Diagnosis) -> str:
    label = f"{diagnosis.grade:<6}{diagnosis.topic:<11}"
    if not sys.stdout.isatty():
        return label + diagnosis.text
    return textwrap.fill(
        diagnosis.text,
        max(40, shutil.get_terminal_size().columns - 1),
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_long_words=False,
        break_on_hyphens=False,
    )


def _graphics() -> Iterator[Diagnosis]:
    try:
        found = probe.graphics()
    except probe.NoGraphics as error:
        yield Diagnosis(Grade.FIX, "Graphics", str(error))
        return
    text = f"OpenGL {found.version[0]}.{found.version[1]} on {found.renderer}."
    if found.in_software:
        advice = "That draws without a graphics card: if rolls stutter, use a smaller window."
        yield Diagnosis(Grade.NOTE, "Graphics", f"{text} {advice}")
    else:
        yield Diagnosis(Grade.OK, "Graphics", text)


def _audio() -> Iterator[Diagnosis]:
    if system := probe.audio():
        yield Diagnosis(Grade.OK, "Audio", f"Sound goes through {system}.")
        return
    text = "No audio device was found, so the game runs silent until one is connected."
    if sys.platform == "linux":
        text += " It needs PulseAudio or PipeWire (Debian: libpulse0), or OpenAL (libopenal1)."
    yield Diagnosis(Grade.NOTE, "Audio", text)


def _folders() -> Iterator[Diagnosis]:
    for folder in (folders.config(), folders.transcripts(), folders.logs()):
        try:
            _try_writing(folder)
        except OSError as error:
            problem = f"{harmless(str(folder))} can't be written: {cause(error)}."
            yield Diagnosis(Grade.FIX, "Folders", f"{problem} Mend that, or set LANTERN_HOME.")
            return
    yield Diagnosis(
        Grade.OK, "Folders", f"Games are kept in {harmless(str(folders.transcripts()))}"
    )


def _try_writing(folder: Path) -> None:
    files.create_like(folder / "trial.tmp", b"\n").unlink()


def _addresses() -> Iterator[Diagnosis]:
    if confined():
        text = "LANTERN_NETWORK=loopback keeps the game on this computer. Unset it to meet others."
        yield Diagnosis(Grade.NOTE, "Network", text)
        return
    ranked = adapters()
    if ranked[0].kind in (AdapterKind.VIRTUAL, AdapterKind.LOOPBACK):
        text = "This computer is on no home network. To play with others, join their Wi-Fi."
        yield Diagnosis(Grade.FIX, "Network", text)
    for adapter in ranked:
        if text := _NETWORKS.get(adapter.kind, ""):
            where = f"{adapter.address} ({harmless(adapter.name)})"
            grade = Grade.OK if adapter.kind is AdapterKind.HOME else Grade.NOTE
            yield Diagnosis(grade, "Network", text.format(where=where))
