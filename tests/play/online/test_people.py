"""Looks, reactions, latecomers and rematches, over real links."""

import time

from lantern.play.status import Connecting, InSession, Knocking, problem_of
from lantern.protocol.looks import Emblem, Hue, Look
from lantern.protocol.reactions import Reaction
from lantern.rules.draft import Draft
from signalling.messages import Dismissal
from tools.scripted import table

KOI = Look(Emblem.KOI, Hue.GREEN)


def said(status):
    return {reacted.key: reacted.reaction for reacted in getattr(status, "reactions", ())}


def test_a_look_picked_in_the_lobby_is_in_every_seats_game_and_tally(room):
    bots = _, bo, _ = room.table(3)
    bo.online.wish_for(KOI)
    for bot in bots:
        bot.lobby(lambda lobby: lobby.looks[1] == KOI)
    room.finish(room.start(bots))
    [looks] = {bot.status.looks for bot in bots}
    assert looks[:2] == (Look(), KOI) and len(set(looks)) == 3
    for bot in bots:
        assert bot.reach(InSession, lambda s: s.tally.games).tally.looks[bo.key] == KOI


def test_a_reaction_reaches_every_seat_in_lobby_game_and_ending_and_is_not_recorded(room):
    bots = ann, bo, cy = room.table(3)
    for bot in bots:
        bot.lobby(lambda lobby: table.is_linked(lobby, 3))

    def react(sender, reaction):
        sender.online.react(reaction)
        for bot in bots:
            bot.until(lambda status: said(status).get(sender.key) is reaction)

    react(ann, Reaction.GOOD_LUCK)
    room.start(bots)
    react(bo, Reaction.OH_NO)
    path = table.finish(bots)
    react(cy, Reaction.WELL_PLAYED)
    assert not any(word in path.read_text() for word in ("good-luck", "oh-no", "well-played"))


def test_a_reaction_right_behind_a_confirm_is_not_lost(room):
    ann, bo = room.start(room.table(2))
    with bo.frozen():
        bo.online.confirm(1, Draft())
        bo.online.react(Reaction.GOOD_LUCK)
    assert said(ann.until(said)) == {bo.key: Reaction.GOOD_LUCK}


def test_a_nudge_counts_only_from_a_seat_that_is_waiting(room):
    bots = ann, bo, cy = room.start(room.table(3))
    bo.tamper(lambda visit: visit._mesh.send_aside(b"nudge"))
    cy.online.confirm(1, Draft())
    for bot in bots:
        bot.reach(InSession, lambda status: status.snapshot.confirmed[2])
    cy.online.react(Reaction.NUDGE)
    assert said(ann.until(said)) == {cy.key: Reaction.NUDGE}


def test_a_flood_of_reactions_and_of_nonsense_shows_as_a_trickle_and_ends_no_game(room):
    bots = ann, bo = room.start(room.table(2))
    began = time.monotonic()

    def flood(visit):
        for payload in [b"wow", b"laugh", b"", b"<b>free text</b>", b"\xff" * 200] * 200:
            for pipe in visit._mesh._links[ann.key]._pipes.values():
                pipe.send(b"\x03" + payload)

    bo.tamper(flood)
    ann.until(said)
    room.finish(bots)
    shown = {each for _, status in ann.wakes for each in getattr(status, "reactions", ())}
    assert {each.reaction for each in shown} <= {Reaction.WOW, Reaction.LAUGH}
    assert 1 <= len(shown) <= 2 + (time.monotonic() - began) / 2


def test_new_session_makes_a_seat_ready_whoever_presses_it_first(room):
    bots = ann, bo, cy = room.start(room.table(3))
    room.finish(bots)
    bo.online.play_again()
    ann.reach(InSession, lambda status: bo.key in status.wanting_another)
    ann.online.play_again()
    lobby = ann.lobby(lambda lobby: lobby.seats[1].ready)
    assert [seat.ready for seat in lobby.seats] == [True, True, False]
    cy.online.play_again()
    ann.lobby(lambda lobby: lobby.can_start)


def test_minimising_on_the_way_back_clears_ready(room):
    bots = ann, bo = room.start(room.table(2))
    room.finish(bots)
    bo.online.play_again()
    bo.online.backgrounded()
    ann.online.play_again()
    assert not bo.lobby().seats[1].ready


def test_a_latecomer_knocks_as_the_game_ends_and_the_host_sees_who_waits(room):
    bots = ann, bo = room.start(room.table(2))
    late = room.bot("Cy")
    late.online.join(str(ann.address), wait=True)
    late.reach(Connecting, problem_of)
    room.finish(bots)
    assert ann.reach(InSession, lambda status: status.waiting).waiting == (late.online.me,)
    ann.online.admit(late.key)
    bo.online.leave()
    ann.online.play_again()
    lobby = ann.lobby(lambda lobby: lobby.departed)
    assert (lobby.knocks, lobby.departed) == ((late.online.me,), (bo.online.me,))
    assert isinstance(late.status, Knocking)


def test_a_latecomer_is_told_when_the_host_closes_from_the_end_screen(room):
    bots = ann, _ = room.start(room.table(2))
    room.finish(bots)
    late = room.bot("Cy")
    late.online.join(str(ann.address), wait=True)
    ann.reach(InSession, lambda status: status.waiting)
    ann.online.leave()
    assert late.problem().cause is Dismissal.CLOSED
