"""Check Triad Lantern transcripts without the game's code: python tools/second_verifier.py FILE...

Written from docs/reference/transcript.md alone, and needing only `cryptography`. Exits 0 for a
complete game, 1 for an invalid one, 2 for an unreadable file and 3 for a game with no result.
Among several files the gravest wins, in the order 1, 2, 3, 0.
"""

import hashlib
import json
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate, combinations
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

COMPLETE, INVALID, UNREADABLE, NO_RESULT = range(4)
MAX_BYTES = 1 << 20
MAX_DEPTH = 16
WHITE_SPACE = " \t\r\n"
RECORD_START = re.compile(r'\{[ \t\r\n]*+("|\Z)')
START_AFTER_THE_END = re.compile(
    r"\{[ \t\r\n]*+"
    '"(triad-lantern|charter|type|body|signature|round|dice|winners|points|held|abort)"'
)
SMALL_ORDER = re.compile(
    "0[01](00){30}[08]0|e[cde](ff){30}[7f]f"
    "|26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc[08]5"
    "|c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03[7f]a"
)
TOTAL_PAYS = {4: 50, 5: 18, 6: 14, 7: 12, 8: 8, 9: 6, 10: 6}  # a total t pays as 21 - t does

Object = dict[str, Any]
Shape = Callable[[Any], bool]


class Invalid(Exception):
    """A check failed."""


class Unreadable(Exception):
    """This is not a transcript of version 1."""


class CutShort(Exception):
    """The text ends too early."""


class Aborted(Exception):
    """A sound end record closes the transcript."""


def require(holds: bool, check: str) -> None:
    if not holds:
        raise Invalid(f"the {check} check fails")


# Reading


def decode(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise Unreadable("it is larger than 1 MiB")
    text = data.decode(json.detect_encoding(data), "replace").rstrip(WHITE_SPACE + "\0")
    if "\0" in text and "\ufffd" in text:
        raise Unreadable("it is not text")
    return text


def scan(text: str, start: int) -> tuple[Object | None, int]:
    """The JSON object at `start` or None, and where it ends or stops being JSON."""

    def members(pairs: list[tuple[str, Any]]) -> Object:
        # No shape has the key "", so an object that repeats a key will fit none.
        found = dict(pairs)
        return found if len(found) == len(pairs) else found | {"": None}

    def number(digits: str) -> float:
        # int() refuses thousands of digits, and anything this long is out of range.
        return int(digits) if len(digits) < 12 else float(digits)

    decoder = json.JSONDecoder(object_pairs_hook=members, parse_int=number)
    try:
        return decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        return None, error.pos
    except RecursionError:
        raise Unreadable("it is nested too deeply") from None


def is_too_deep(record: str) -> bool:
    if record.count("{") + record.count("[") <= MAX_DEPTH:
        return False
    bare = re.sub(r'"(?:[^"\\]|\\.)*"?', "", record)
    return max(accumulate((c in "{[") - (c in "}]") for c in bare)) > MAX_DEPTH


class Records:
    """The records of a text, one at a time."""

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.skipped: list[str] = []

    def next(self, begins: re.Pattern[str] = RECORD_START) -> Object | None:
        found = begins.search(self.text, self.at)
        start = found.start() if found else len(self.text)
        self.skipped.append(self.text[self.at : start])
        if not found:
            return None
        record, self.at = scan(self.text, start)
        if is_too_deep(self.text[start : self.at]):
            raise Unreadable("it is nested too deeply")
        if record is None:
            require(re.fullmatch(r'"?[-\\0-9A-Za-z]*', self.text[self.at :]) is not None, "syntax")
            raise CutShort
        return record


# Shapes


def integer(low: int = -(2**31), high: int = 2**31 - 1) -> Shape:
    return lambda value: type(value) is int and low <= value <= high


def string(pattern: str) -> Shape:
    matches = re.compile(pattern).fullmatch
    return lambda value: type(value) is str and matches(value) is not None


def array(item: Shape, most: int, least: int = 0) -> Shape:
    return lambda items: (
        type(items) is list and least <= len(items) <= most and all(map(item, items))
    )


def exactly(fields: dict[str, Shape]) -> Shape:
    return lambda value: (
        type(value) is dict
        and value.keys() == fields.keys()
        and all(fits(value[name]) for name, fits in fields.items())
    )


def either(*shapes: Shape) -> Shape:
    return lambda value: any(fits(value) for fits in shapes)


def null(value: Any) -> bool:
    return value is None


def choices(value: Any) -> bool:
    return (
        type(value) is dict
        and len(value) <= 50
        and all(map(ID, value))
        and all(map(integer(), value.values()))
    )


def signed(kind: str, **further: Shape) -> Shape:
    body = exactly({"type": string(kind), "session": HEX32, "seat": SEAT} | further)
    return exactly({"type": string("signed"), "body": body, "signature": string("[0-9a-f]{128}")})


HEX32, ID = string("[0-9a-f]{64}"), string("[a-z0-9-]{1,16}")
NAME = string(r"[^\ud800-\udfff]{1,24}")
SEAT, ROUND, POINTS = integer(0, 7), integer(1, 5), array(integer(), 8)
LIMITS = exactly(dict.fromkeys(("confirm", "result", "peer", "receipts", "session"), integer(1)))
CHARTER = exactly(
    {
        "protocol": integer(1, 1),
        "rules": string("sic-bo-maryland-1"),
        "limits": either(null, LIMITS),
        "seats": array(exactly({"key": HEX32, "name": NAME, "nonce": HEX32}), 8, least=1),
    }
)
HEADER = exactly({"triad-lantern": integer(1, 1), "charter": CHARTER})
MOVES = {
    "accept": signed("accept"),
    "commit": signed("commit", round=ROUND, commitment=HEX32),
    "lock": signed("lock", round=ROUND, commitments=array(HEX32, 8)),
    "reveal": signed("reveal", round=ROUND, choices=choices, salt=HEX32),
    "receipt": signed("receipt", chain=HEX32, points=POINTS),
}
MOVE = either(*MOVES.values())
REASON = string(
    "left|backgrounded|crashed|missed-deadline|no-answer|withheld"
    "|invalid-message|false-reveal|equivocation|session-limit"
)
ABORT = signed("abort", reason=REASON, about=either(null, SEAT), evidence=array(MOVE, 9))
END = exactly({"type": string("end"), "held": array(MOVE, 8), "abort": ABORT})
ROLL = exactly(
    {
        "type": string("roll"),
        "round": ROUND,
        "dice": array(integer(), 3, least=3),
        "winners": array(ID, 50),
        "points": POINTS,
    }
)
RECORD = either(MOVE, ABORT, ROLL, END)


def misplaced(record: Object) -> Invalid:
    """The failure of a record that is not the one due."""
    return Invalid(f"the {'order' if RECORD(record) else 'shape'} check fails")


# Bytes and rules


def canonical(value: Any) -> bytes:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def labelled(label: str, data: bytes) -> bytes:
    return f"triad-lantern/1/{label}\0".encode() + data


def hashed(label: str, data: bytes) -> bytes:
    return hashlib.sha256(labelled(label, data)).digest()


def is_signed(key: str, data: bytes, signature: str) -> bool:
    try:
        public = Ed25519PublicKey.from_public_bytes(bytes.fromhex(key))
        public.verify(bytes.fromhex(signature), data)
    except (InvalidSignature, ValueError):
        return False
    return True


def draw(block: bytes) -> list[int]:
    faces: list[int] = []
    while len(faces) < 3:
        faces += [byte % 6 + 1 for byte in block if byte < 252]
        block = hashed("redraw", block)
    return faces[:3]


def multiples(dice: list[int]) -> dict[str, int]:
    """What each of the fifty predictions, in order, gains for each point on it. A loser has -1."""
    total, triple, faces = sum(dice), len(set(dice)) == 1, range(1, 7)
    rows = [("small", total <= 10 and not triple, 1), ("big", total >= 11 and not triple, 1)]
    rows += [(f"double-{n}", dice.count(n) >= 2, 8) for n in faces]
    rows += [(f"triple-{n}", dice.count(n) == 3, 150) for n in faces]
    rows += [("any-triple", triple, 24)]
    rows += [(f"total-{t}", total == t, TOTAL_PAYS[min(t, 21 - t)]) for t in range(4, 18)]
    rows += [(f"pair-{a}-{b}", a in dice and b in dice, 5) for a, b in combinations(faces, 2)]
    rows += [(f"single-{n}", n in dice, dice.count(n)) for n in faces]
    return {name: pays if wins else -1 for name, wins, pays in rows}


IDS = multiples([1, 1, 1]).keys()


# The session


class Session:
    """Follows one transcript, raising at the first thing that keeps it from being complete."""

    def __init__(self, text: str) -> None:
        self.records = Records(text)
        self.number = 0  # of the record being read
        self.id = self.chain = ""
        self.keys: list[str] = []
        self.commitments: list[str] = []
        self.dice: list[list[int]] = []
        self.points: list[int] = []

    def follow(self) -> None:
        self.header()
        self.step("accept")
        for number in range(1, 6):
            commits = self.step("commit", number)
            self.commitments = [body["commitment"] for body in commits]
            locks = self.step("lock", number)
            reveals = self.step("reveal", number)
            joined = b"".join(map(canonical, commits + locks + reveals))
            self.chain = hashed("chain", bytes.fromhex(self.chain) + joined).hex()
            self.roll(number, reveals)
        self.step("receipt")
        self.finish()

    def take(self) -> Any:
        self.number += 1
        if (record := self.records.next()) is None:
            raise CutShort
        return record

    def header(self) -> None:
        try:
            header = self.take()
        except (Invalid, CutShort):
            header = None
        version = header.get("triad-lantern") if type(header) is dict else None
        if integer(2)(version):
            raise Unreadable("its format is newer, so upgrade this verifier")
        if not integer(1, 1)(version):
            raise Unreadable("it is not a transcript")
        require(HEADER(header), "shape")
        self.keys = [seat["key"] for seat in header["charter"]["seats"]]
        require(len(set(self.keys)) == len(self.keys), "shape")
        self.id = self.chain = hashed("session", canonical(header["charter"])).hex()
        self.points = [1000] * len(self.keys)

    def step(self, kind: str, number: int | None = None) -> list[Object]:
        bodies = []
        for seat in range(len(self.keys)):
            record = self.take()
            if seat == 0 and END(record):
                self.end(record, kind, number)
            if not (MOVES[kind](record) and record["body"]["seat"] == seat):
                raise misplaced(record)
            self.move(record, kind, number)
            bodies.append(record["body"])
        return bodies

    def authenticate(self, message: Object) -> None:
        body = message["body"]
        require(body["session"] == self.id, "session")
        require(max(body["seat"], body.get("about") or 0) < len(self.keys), "seat")
        data = labelled(body["type"], canonical(body))
        require(is_signed(self.keys[body["seat"]], data, message["signature"]), "signature")

    def move(self, message: Object, kind: str, number: int | None) -> None:
        body = message["body"]
        require((body["type"], body.get("round")) == (kind, number), "order")
        self.authenticate(message)
        if kind == "lock":
            require(body["commitments"] == self.commitments, "lock")
        elif kind == "reveal":
            sealed = {name: body[name] for name in ("session", "round", "seat", "choices", "salt")}
            commitment = hashed("commitment", canonical(sealed | {"chain": self.chain})).hex()
            require(commitment == self.commitments[body["seat"]], "reveal")
            values = body["choices"].values()
            require(body["choices"].keys() <= IDS and sum(values) <= 100, "draft")
            require(all(value > 0 and value % 10 == 0 for value in values), "draft")
        elif kind == "receipt":
            require((body["chain"], body["points"]) == (self.chain, self.points), "receipt")

    def roll(self, number: int, reveals: list[Object]) -> None:
        salts = b"".join(bytes.fromhex(body["salt"]) for body in reveals)
        dice = draw(hashed("dice", bytes.fromhex(self.id) + bytes([number]) + salts))
        pays = multiples(dice)
        self.dice.append(dice)
        for seat, body in enumerate(reveals):
            self.points[seat] += sum(pays[name] * value for name, value in body["choices"].items())
        record = self.take()
        if not ROLL(record):
            raise misplaced(record)
        due = [number, dice, [name for name in pays if pays[name] > 0], self.points]
        require([record[name] for name in ("round", "dice", "winners", "points")] == due, "roll")

    def end(self, record: Object, kind: str, number: int | None) -> None:
        seats = [message["body"]["seat"] for message in record["held"]]
        require(len(seats) < len(self.keys) and seats == sorted(set(seats)), "end")
        for message in record["held"]:
            self.move(message, kind, number)
        self.authenticate(record["abort"])
        self.finish()
        raise Aborted(f"an abort in the name of seat {record['abort']['body']['seat']} ends it")

    def finish(self) -> None:
        self.number += 1
        try:
            more = self.records.next(START_AFTER_THE_END) is not None
        except CutShort:
            more = True
        require(not more, "end")


@dataclass(frozen=True)
class Verdict:
    exit_code: int
    words: str
    dice: list[list[int]] = field(default_factory=list)  # of each round played
    points: list[int] = field(default_factory=list)  # by seat, after those rounds


def verify(data: bytes) -> Verdict:
    try:
        session = Session(decode(data))
        session.follow()
    except Unreadable as error:
        return Verdict(UNREADABLE, f"unreadable: {error}")
    except Invalid as error:
        return Verdict(INVALID, f"invalid: {error} at record {session.number}")
    except Aborted as error:
        code, words = NO_RESULT, f"aborted, no result: {error}"
    except CutShort:
        code, words = NO_RESULT, "unfinished, no result: the file stops early"
    else:
        code, words = COMPLETE, f"complete: dice {session.dice}, points {session.points}"
    if "".join(session.records.skipped).strip(WHITE_SPACE):
        words += "; other text was skipped, and nobody signed it"
    for seat, key in enumerate(session.keys):
        if SMALL_ORDER.fullmatch(key):
            words += f"; anyone can sign for seat {seat}, so its signatures prove nothing"
    return Verdict(code, f"{words}; session {session.id}", session.dice, session.points)


def main(paths: list[str]) -> int:
    if not paths or paths[0] in ("-h", "--help"):
        print(__doc__, file=sys.stdout if paths else sys.stderr)
        return 0 if paths else 2
    codes = set()
    for path in paths:
        try:
            with Path(path).open("rb") as file:
                verdict = verify(file.read(MAX_BYTES + 1))
        except OSError as error:
            verdict = Verdict(UNREADABLE, f"unreadable: {error.strerror}")
        # A file's name is anyone's text, and the console may not be UTF-8.
        print(re.sub("[^ -~]", lambda odd: ascii(odd[0])[1:-1], f"{path}: {verdict.words}"))
        codes.add(verdict.exit_code)
    return min(codes, key=[INVALID, UNREADABLE, NO_RESULT, COMPLETE].index)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
