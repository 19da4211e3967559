"""Bot accounts play where they are admitted, and their owners speak for them."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from boardgames.accounts.models import Policy, User
from boardgames.matches.models import Presence
from boardgames.notifications.kinds import registry
from boardgames.notifications.models import Notification
from boardgames.privacy.deleting import delete_account
from boardgames.tournaments import entering
from boardgames.tournaments.pages.room import TournamentRoom
from boardgames.web.refusals import NotAllowed
from tests.playing import bot_account, client_of, move, player
from tests.tournaments.events import Event, match_at, work
from tests.tournaments.test_entrants import ban

pytestmark = pytest.mark.django_db


def with_bots(*names, players=0, bots="admitted", **terms):
    event = Event(players, bots=bots, **terms)
    for name in names:
        entering.join(event.code, bot_account(name))
    return event


def connect(name):
    until = timezone.now() + timedelta(hours=1)
    Presence.objects.create(user=player(name), place="elsewhere", until=until)


def told(name):
    """The notices that still hold."""
    own = Notification.objects.filter(user=player(name), kind__startswith="tournament-")
    return [
        registry[one.kind].words(one)
        for one in own.order_by("pk")
        if own.filter(registry[one.kind].holds, pk=one.pk).exists()
    ]


def present(event):
    return {one.name for one in event.view.present}


def miss_a_match(event, time):
    match = match_at(event.table_of("robby"))
    if event.table_of("robby")["players"][0] != "robby":
        move(match)
    else:
        client_of("north").get(match.get_absolute_url())
    time.passes_with_the_worker(100)
    work()


@pytest.mark.parametrize(
    ("terms", "api", "words"),
    [
        ({"rated": "on"}, True, "only casual matches"),
        ({"boards": "real"}, True, "cannot play on real boards"),
        ({}, False, "switched off"),
    ],
)
def test_bots_are_refused_with_terms_under_which_they_could_not_play(terms, api, words):
    Policy(api_allowed=api).save()
    fields = {"name": "Cup", "game": "soluna", "bots": " Only", **terms}
    made = client_of("host").post("/tournaments/", fields)
    edited = Event(0).post("edit", status=422, **fields)
    assert made.status_code == 422
    assert words in made.text
    assert words in edited.text


def test_each_term_takes_only_those_who_fit_it():
    bot_account()
    closed, mixed, alone = Event(0), with_bots(), with_bots(bots="only")
    assert closed.refused("join", 403, "maker", bot="robby") == "bots_not_admitted"
    assert closed.refused("invite", 403, player="robby") == "bots_not_admitted"
    assert mixed.refused("entrants", 403, name="Old Tom") == "device_needed"
    assert alone.refused("join", 403, "maker") == "bots_only"
    assert alone.refused("join", 403, Client(), nickname="Ann") == "bots_only"
    assert alone.refused("entrants", 403, name="Old Tom") == "bots_only"
    assert alone.refused("invite", 403, player="maker") == "bots_only"
    assert "bot" not in str(closed.json)


def test_only_its_owner_enters_and_withdraws_a_bot():
    event, _bot = with_bots(visibility="link"), bot_account()
    assert 'name="bot" value="robby"' in client_of("maker").get(event.url).text
    for _twice in range(2):
        event.post("join", "maker", bot=" Robby ")
    assert event.refused("withdraw", 403, bot="robby") == "not_your_bot"
    assert event.refused("join", 403, Client(), bot="robby", nickname="Ann") == "not_your_bot"
    assert present(event) == {"robby"}
    assert event.url in client_of("maker").get("/tournaments/").text
    event.post("withdraw", "maker", bot="robby")
    assert not present(event)


def test_an_owner_who_was_removed_cannot_send_a_bot_instead():
    event = with_bots(players=1)
    entering.remove(event.code, player("host"), event.entrant("north").id)
    with pytest.raises(NotAllowed, match="removed north"):
        entering.join(event.code, bot_account(owner="north"))


def test_an_owner_has_two_bots_among_people_and_those_that_have_played_count():
    event, _third = with_bots("robby", "hal", players=2).start(), bot_account("marvin")
    event.post("withdraw", "maker", bot="hal")
    assert event.refused("join", 409, "maker", bot="marvin") == "too_many_bots"
    event.post("join", "maker", bot="hal")
    entering.join(event.code, bot_account("eliza", "other"))
    assert len(with_bots("robby", "hal", "marvin", bots="only").points) == 3


def test_new_terms_withdraw_those_who_no_longer_fit_and_say_so():
    event = Event(1)
    event.post("entrants", name="Old Tom")
    event.post("preview")
    event.post("edit", bots="only")
    assert (event.points, event.view.draft) == ({}, None)
    assert event.acts[0].endswith("were withdrawn: north, Old Tom.")
    assert told("north") == ["Club night is now for bots alone, so you were withdrawn."]
    assert told("host") == ["Withdrawn from Club night by its new terms: 2."]
    for name in ("robby", "hal", "marvin"):
        entering.join(event.code, bot_account(name))
    event.post("edit", bots="admitted")
    assert present(event) == {"robby", "hal"}
    assert told("maker") == [
        "Your bot marvin no longer fits the terms of Club night, so it is out.",
        "The organiser changed the terms of Club night. It admits bots.",
    ]
    assert event.start().refused("edit", 409, bots="none") == "already_started"


def test_no_table_with_a_bot_gets_onto_a_real_board():
    event = with_bots("robby", players=3)
    event.post("preview")
    people, mixed = sorted(
        event.view.draft.tables, key=lambda table: any(s.player.is_bot for s in table.seats)
    )
    assert event.refused("board", 422, round=1, table=mixed.number) == "bot_at_the_table"
    event.post("board", round=1, table=people.number)
    event.post("swap", one=event.entrant("robby").id, other=people.seats[0].player.id)
    assert not match_at(event.start().table_of("robby")).closed_to_programs


def test_an_offline_bot_gives_a_walkover_and_comes_back_by_connecting(time):
    event = with_bots("robby", players=1, rounds=3).start()
    assert told("maker") == ["Your bot robby was offline when its match in Club night began."]
    assert "it is offline. Connect it." in client_of("maker").get(event.url).text
    miss_a_match(event, time)
    assert (event.points, present(event)) == ({"north": 1, "robby": 0}, {"north"})
    assert told("maker") == ["Your bot robby missed a match in Club night, and sits out."]
    assert "It comes back when it connects" in client_of("maker").get(event.url).text
    connect("robby")
    work()
    assert (present(event), told("maker")) == ({"north", "robby"}, [])


def test_a_walkover_is_told_to_both_sides_of_a_knockout(time):
    event = with_bots("robby", players=1, format="knockout").start()
    match = match_at(event.table_of("robby"))
    miss_a_match(event, time)
    assert "Your bot robby did not play its match in Club night, and is out." in told("maker")
    assert told("host") == ["Club night is over."]
    for path in (match.get_absolute_url(), "/notifications/"):
        assert "gives a walkover to whoever came" in client_of("north").get(path).text
    assert "ended early" not in Client().get(event.url).text


def test_a_bot_that_is_back_in_a_knockout_is_no_longer_said_to_be_out(time):
    event = with_bots("robby", players=1, format="knockout").start()
    miss_a_match(event, time)
    event.row.entrants.update(state="present")
    assert not any("is out" in words for words in told("maker"))


@pytest.mark.parametrize(("by", "news"), [("host", []), ("chief", ["Club night is over."])])
def test_an_organiser_is_told_of_an_end_that_was_not_their_own(by, news):
    User.objects.create_user("chief", is_staff=True, is_superuser=True)
    with_bots("robby", players=1).start().post("end", by)
    assert told("host") == news


def test_a_tournament_that_runs_out_of_players_says_so(time):
    event = with_bots("robby", players=1, rounds=3, pause=0).start()
    miss_a_match(event, time)
    assert "It ended early, with fewer than two players left." in Client().get(event.url).text


def test_a_connected_bot_that_does_not_move_waits_for_its_owner(time):
    event = with_bots("robby", "hal", bots="only", rounds=3).start()
    first, second = event.tables[0]["players"]
    connect(first)
    connect(second)
    time.passes_with_the_worker(100)
    work()
    assert (event.tables[0]["points"], present(event)) == ([0, 1], {second})
    event.post("join", "maker", bot=first)
    assert present(event) == {first, second}


def test_people_do_not_wait_for_an_api_that_is_off():
    event = with_bots("robby", players=1, rounds=3)
    connect("robby")
    Policy(api_allowed=False).save()
    event.start()
    work()
    assert (event.points, present(event)) == ({"north": 1, "robby": 0}, {"north"})
    assert "bots give walkovers" in Client().get(event.url).text
    assert event.refused("join", 403, "maker", bot="robby") == "api_off"
    Policy(api_allowed=True).save()
    work()
    assert present(event) == {"north", "robby"}


def test_a_contest_of_bots_waits_for_the_api_and_then_runs_by_itself(time):
    event = with_bots("robby", "hal", "marvin", bots="only", format="round-robin", pause=0)
    Policy(api_allowed=False).save()
    assert event.start().tables[0] | {"players": 0} == {"match": None, "players": 0, "points": None}
    Policy(api_allowed=True).save()
    time.passes(20)
    work()
    for _round in range(3):
        event.play_round()
    assert (event.json["status"], sum(event.points.values())) == ("over", 3)
    places = {f"Place of your bot {name}: {rank}." for name, rank in event.ranks.items()}
    assert {words.removeprefix("Club night is over. ") for words in told("maker")} == places


@pytest.mark.parametrize(
    "go",
    [lambda: ban("robby"), lambda: ban("maker"), lambda: delete_account(player("robby"))],
    ids=["ban", "owner's ban", "delete"],
)
def test_a_bot_that_goes_gives_up_its_table_and_wedges_nothing(go):
    event = with_bots("robby", players=3, pause=0).start()
    (stays,) = set(event.table_of("robby")["players"]) - {"robby"}
    go()
    work()
    assert event.points[stays] == 1
    event.play_round()
    assert len(event.json["rounds"]) == 2
    assert not any(one.is_bot for one in event.view.present)


def test_an_owner_is_invited_for_a_bot_and_has_its_place_in_the_chat():
    event, _bot = with_bots(), bot_account()
    room, owner = TournamentRoom(event.row), player("maker")
    event.post("invite", player="robby")
    assert (told("maker"), room.admits(owner)) == (["Your bot robby is invited to Club night."], 0)
    event.post("join", "maker", bot="robby")
    assert (told("maker"), room.admits(owner)) == ([], True)
    event.post("remove", entrant=event.entrant("robby").id)
    assert told("maker") == ["Your bot robby was removed from Club night."]
    assert not room.admits(owner)
    assert owner.pk in room.shut_out()


@pytest.mark.parametrize("form", ["swiss", "knockout"])
def test_every_page_and_export_labels_a_bot(form):
    starts = (timezone.now() + timedelta(days=2)).strftime("%Y-%m-%dT%H:%M")
    event = with_bots("robby", players=1, format=form, starts=starts)
    for path in (event.url, f"{event.url}screen/", f"{event.url}calendar.ics", "/tournaments/"):
        assert "Bots admitted" in Client().get(path).text.replace("\r\n ", ""), path
    for step in (work, event.start, event.play_round):
        step()
        for path in (event.url, f"{event.url}screen/"):
            page = event.organiser.get(path).text.replace("/robby/", "")
            page = page.replace('</bdi><span class="bot-label">', "")
            assert page.count("robby") == page.count("robby [bot]") > 0, path
    assert event.json["bots"] == "admitted"
    assert {row["player"]: row["bot"] for row in event.json["standings"]} == {
        "north": False,
        "robby": True,
    }
    head, *rows = (
        line.split(",") for line in Client().get(f"{event.url}standings.csv").text.split()
    )
    assert (head[-1], {row[1]: row[-1] for row in rows}) == (
        "bot",
        {"north": "false", "robby": "true"},
    )
