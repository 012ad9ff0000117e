"""Transcripts in which every signature is good and any number of statements are false."""

from hypothesis import event, given
from hypothesis import strategies as st

from lantern import api
from lantern.transcript.checks import failed_round
from lantern.transcript.verify import audit_bytes
from tests.fuzzing import examples, picker
from tests.transcript.agreement import agreed
from tests.transcript.edits import joined
from tests.transcript.forgery import KEYS, ended, forge, sign

HONEST = forge()
SIGNED = [record for record in HONEST if record.get("type") == "signed"]
STEP_STARTS = [n for n, record in enumerate(HONEST) if record.get("body", {}).get("seat") == 0]
HASH = "5a" * 32
ADMISSIONS = ("left", "backgrounded", "crashed", "missed-deadline")
IDS = st.sampled_from(["small", "big", "triple-6", "total-4", "pair-1-2", "total-3", "pair-2-1"])
AMOUNTS = st.sampled_from([10, 20, 50, 90, 100, 110, 0, -10, 15, 2**31 - 8, -(2**31)])
CHOICES = st.dictionaries(IDS, AMOUNTS, max_size=3)


def falsified(body, data):
    """The body with one field changed, to what another message has or to something near."""
    pick = picker(data)
    field = pick(*sorted(body.keys() - {"type", "session", "seat"}) or ["session"])
    value = body[field]
    if field == "choices":
        return body | {field: data.draw(CHOICES)}
    if isinstance(value, list):
        other = HASH if field == "commitments" else pick(0, 2**31 - 1)
        near = [value[::-1], value[:1], [], value * 4, [other, *value[1:]], [*value[:1], other]]
    else:
        near = [] if field == "round" else [HASH]
    elsewhere = [record["body"][field] for record in SIGNED if field in record["body"]]
    return body | {field: pick(*pick(near or elsewhere, elsewhere))}


def is_legal(choices):
    amounts = choices.values()
    is_in_steps = all(amount > 0 and amount % 10 == 0 for amount in amounts)
    return is_in_steps and sum(amounts) <= 100 and not choices.keys() & {"total-3", "pair-2-1"}


def judged(transcript):
    """The verdict, once the second verifier agrees and the viewer has words for it."""
    agreed(transcript)
    audited = audit_bytes(transcript)
    failed_round(audited)
    verdict = audited[0]
    event("the check that failed", verdict.failure.check.value if verdict.failure else "none")
    return verdict


@examples(50)
@given(
    st.data(), st.one_of(st.just({}), CHOICES), st.sets(st.integers(0, len(SIGNED) - 1), max_size=2)
)
def test_a_game_is_complete_only_if_every_signed_statement_in_it_is_true(data, rival, places):
    said, lies = [], []

    def lie(body):
        said.append(falsified(body, data) if len(said) in places else body)
        lies.extend([body] if said[-1] != body else [])
        return said[-1]

    verdict = judged(joined(forge(rival=rival, lie=lie)))
    assert verdict.exit_code == (0 if is_legal(rival) and not lies else 1)


@examples(80)
@given(st.data(), st.sampled_from(STEP_STARTS), st.sampled_from(api.Reason), st.integers(0, 1))
def test_an_abort_proves_a_fault_only_of_a_seat_that_signed_something_false(
    data, length, reason, cheat
):
    pick, evidence, has_lied = picker(data), [], False
    nearby = [record for record in HONEST[max(1, length - 5) : length + 6] if record in SIGNED]
    for _ in range(pick(1, 2, 4, 9)):
        quoted = pick(*pick(nearby, nearby, SIGNED))
        is_own = quoted["body"]["seat"] == cheat
        if pick(False, is_own, is_own, True):
            quoted = sign(falsified(quoted["body"], data), KEYS[cheat])
            has_lied |= is_own and quoted not in SIGNED
        evidence.append(quoted)
    held, about = pick([], [HONEST[length]], [HONEST[length + 1]]), pick(1 - cheat, cheat, None)
    abort = {"seat": cheat, "reason": reason.value, "about": about, "evidence": evidence}
    transcript = ended(HONEST[:length], held, KEYS[cheat], **abort)
    verdict = judged(transcript)
    ending = verdict.game.ending
    event("proven", ending.proven)
    assert (verdict.exit_code, api.read(transcript).ranks) == (3, None)
    if ending.proven:
        is_admission = about == cheat and reason in ADMISSIONS
        assert ending.about == cheat and (has_lied or is_admission)
