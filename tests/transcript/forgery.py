"""Transcripts whose seats sign whatever they are told to, so that the checks behind a valid
signature are reached. Everything after a lie is consistent with it."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tests.transcript.edits import joined
from tools.second_verifier import canonical, draw, hashed, labelled, multiples

KEYS = [Ed25519PrivateKey.from_private_bytes(bytes([n]) * 32) for n in (1, 2, 3)]
PUBLIC = [key.public_key().public_bytes_raw().hex() for key in KEYS]
CHOICES = {"double-4": 10, "small": 20}


def charter(**changes):
    """That of the test vectors in docs/reference/transcript.md."""
    limits = {"confirm": 45000, "peer": 10000, "receipts": 8000, "result": 6000, "session": 600000}
    seats = [
        {"key": PUBLIC[seat], "name": name, "nonce": f"a{seat}" * 32}
        for seat, name in enumerate(["Ana", "Zoë"])
    ]
    return {"limits": limits, "protocol": 1, "rules": "sic-bo-maryland-1", "seats": seats} | changes


def sign(body, key):
    signature = key.sign(labelled(str(body.get("type")), canonical(body)))
    return {"type": "signed", "body": body, "signature": signature.hex()}


def forge(*, terms=None, choices=CHOICES, rival=(), lie=lambda body: body, keys=KEYS[:2]):
    """A two-seat game: seat 0 has `choices`, seat 1 `rival`, and bodies go through `lie`."""
    terms = terms or charter()
    session = chain = hashed("session", canonical(terms)).hex()
    records, points = [{"triad-lantern": 1, "charter": terms}], [1000, 1000]

    def step(kind, by_seat):
        common = {"type": kind, "session": session}
        bodies = [lie(common | {"seat": seat} | more) for seat, more in enumerate(by_seat)]
        records.extend(map(sign, bodies, keys))
        return b"".join(map(canonical, bodies))

    step("accept", [{}, {}])
    for number in range(1, 6):
        opened = [
            {"round": number, "choices": chosen, "salt": f"{number}{seat}" * 32}
            for seat, chosen in enumerate([choices, dict(rival)])
        ]
        sealed = [
            hashed("commitment", canonical(each | {"session": session, "seat": s, "chain": chain}))
            for s, each in enumerate(opened)
        ]
        said = step("commit", [{"round": number, "commitment": each.hex()} for each in sealed])
        said += step("lock", [{"round": number, "commitments": [c.hex() for c in sealed]}] * 2)
        said += step("reveal", opened)
        chain = hashed("chain", bytes.fromhex(chain) + said).hex()
        drawn_from = f"{session}{number:02x}" + "".join(each["salt"] for each in opened)
        dice = draw(hashed("dice", bytes.fromhex(drawn_from)))
        pays = multiples(dice)
        points = [
            before + sum(pays.get(k, -1) * v for k, v in each["choices"].items())
            for before, each in zip(points, opened, strict=True)
        ]
        winners = [name for name in pays if pays[name] > 0]
        records.append(
            {"type": "roll", "round": number, "dice": dice, "winners": winners, "points": points}
        )
    step("receipt", [{"chain": chain, "points": points}] * 2)
    return records


def ended(records, held=(), key=KEYS[0], **changes):
    """These records and then an end record, whose abort is seat 0's unless changed."""
    session = hashed("session", canonical(records[0]["charter"])).hex()
    body = {"type": "abort", "session": session, "seat": 0, "reason": "left", "about": 0}
    abort = sign(body | {"evidence": []} | changes, key)
    return joined([*records, {"type": "end", "held": list(held), "abort": abort}])


class Anyone:
    """Signs for the key of the curve's neutral point, which has no private half."""

    public = "01" + "00" * 31

    @staticmethod
    def sign(_):
        return bytes.fromhex("01" + "00" * 63)


def with_weak_seat(**options):
    """A forged game whose seat 1 has that key."""
    terms = charter()
    terms["seats"][1]["key"] = Anyone.public
    return forge(terms=terms, keys=[KEYS[0], Anyone], **options)
