import pytest
from django.test import Client
from django.utils import timezone

from boardgames.accounts.models import Policy, User
from boardgames.chat import talking
from boardgames.chat.models import Message
from boardgames.matches import finishing
from boardgames.matches.models import Match
from boardgames.moderation import cases, due, fair_play, words
from boardgames.moderation.models import Appeal, Case, Report, Sanction
from boardgames.reviews.models import Judgement, Review
from boardgames.web.refusals import Outdated
from tests.moderation.desk import act, appeal, case_path, give, report
from tests.playing import at_once, client_of, move, player, start


@pytest.fixture
def insult(mod):
    match = start()
    talking.say(match.code, player("north"), "Nice opening")
    return talking.say(match.code, player("south"), "You fool")


def test_a_report_keeps_the_name_and_the_chat_as_they_stood(mod, insult):
    report(query=f"message={insult.pk}")
    Message.objects.all().delete()
    User.objects.named("south").update(username="angel", folded_name="angel")
    page = client_of(mod).get(case_path("angel")).text
    assert page.index("Nice opening") < page.index("You fool")
    assert "Their name was then south." in page


def test_a_report_shows_no_chat_to_someone_who_may_not_read_it(insult):
    east = client_of("east")
    pages = [east.get(f"/report/?message={number}") for number in (insult.pk, 999)]
    User.objects.named("north").update(is_guest=True)
    pages.append(client_of("north").get(f"/report/?message={insult.pk}"))
    assert [page.status_code for page in pages] == [422] * 3
    pages.append(east.get(f"/report/?match={insult.match.code}"))
    assert not any("You fool" in page.text for page in pages)


def test_a_match_is_reported_against_one_of_its_players(insult):
    query = f"match={insult.match.code}"
    assert report("east", query, player=player("west").pk).status_code == 422
    assert report("east", query, player=player("south").pk).status_code == 302
    assert Report.objects.get().case.player == player("south")


@pytest.mark.parametrize(
    "query",
    ["", "player=north", "player=nobody", "player=%00", "match=%00", f"message={'9' * 30}"],
)
def test_a_report_about_nothing_is_refused_in_words(mod, query):
    page = report(query=query)
    assert page.status_code == 422
    assert "That cannot be done" in page.text


def test_reports_are_limited_and_a_repeat_counts_once(mod, time):
    player("south")
    for number in [0, *range(10)]:
        assert report(comment=str(number)).status_code == 302
    assert Report.objects.count() == 10
    assert report().status_code == 429
    time.passes(days=1)
    assert report().status_code == 302


def test_the_queue_groups_by_player_worst_then_oldest_and_leaves_out_staff(mod, second_mod, time):
    for name, category in [
        ("east", "spam"), ("west", "abuse"), ("south", "spam"), ("south", "abuse"),
        ("warden", "threats"), ("keeper", "threats"),
    ]:  # fmt: skip
        report(query=f"player={player(name)}", category=category)
        time.passes(1)
    rows = client_of(mod).get("/moderation/").context["rows"]
    assert [case.player.username for case, _ in rows] == ["west", "south", "east"]


def test_only_moderators_are_let_in(mod):
    for path in ("/moderation/", "/moderation/log/", "/moderation/appeals/", case_path()):
        assert Client().get(path).status_code == 302
        assert client_of("north").get(path).status_code == 403
        assert client_of(mod).get(path).status_code == 200


def test_a_player_is_found_by_name_or_by_part_of_it(mod):
    path, desk = case_path(), client_of(mod)
    assert desk.get("/moderation/?name=+SOUTH").url == path
    assert path in desk.get("/moderation/?name=out").text
    assert desk.get("/moderation/?name=%00&page=x").status_code == 200


def test_a_claim_keeps_others_off_until_it_lapses_or_is_released(mod, second_mod, time, insult):
    report()
    for moderator in (mod, second_mod):
        client_of(moderator).post(f"{case_path()}claim/")
    assert Case.objects.get().holder == mod
    assert act(second_mod, "mute").status_code == 409
    time.passes(minutes=30)
    give(second_mod, "mute")
    assert act(mod, "warn").status_code == 409
    client_of(second_mod).post(f"{case_path()}claim/", {"release": ""})
    give(mod, "warn")


@pytest.mark.django_db(transaction=True)
def test_of_two_claims_made_at_once_one_wins(mod, second_mod):
    south = player("south")
    report()
    outcomes = at_once(lambda: cases.claim(mod, south), lambda: cases.claim(second_mod, south))
    assert sorted(isinstance(outcome, Outdated) for outcome in outcomes) == [False, True]
    assert Case.objects.get().holder == (second_mod if outcomes[0] else mod)


def test_the_author_hears_the_outcome_and_the_player_never_hears_of_the_author(mod, insult):
    report("east")
    act(mod, "close")
    assert "took no action" in client_of("east").get("/notifications/").text
    assert not player("south").notifications.filter(kind="sanction").exists()
    report("east")
    give(mod, "mute", close="on")
    assert "has acted on your report" in client_of("east").get("/notifications/").text
    for path in ("/standing/", "/notifications/"):
        assert ">east" not in (page := client_of("south").get(path).text)
        assert " east" not in page


def test_a_report_that_came_meanwhile_is_not_closed_unread(mod, insult):
    report()
    read = Report.objects.get().pk
    report("east")
    client_of(mod).post(f"{case_path()}close/?read={read}", {"reason": "Nothing in it."})
    assert Case.objects.open().exists()


def test_a_case_holds_nothing_of_the_cards_of_a_match_in_play(mod):
    match = start("yellowhouse")
    report(query=f"match={match.code}", category="computer")
    page = client_of(mod).get(case_path()).text
    assert f'href="{match.get_absolute_url()}"' in page
    assert "/replay/" not in page
    assert match.events.first().text not in page
    assert Report.objects.get().evidence == {"name": "south", "chat": [], "authors": {}}


def test_perfect_play_from_a_set_position_is_no_sign_of_help(db):
    match = move(start(position="S2M2M4C4.----.---- p1 1-1 to3"))
    finishing.resign(match.code, player("south"))
    Judgement.objects.create(
        review=Review.objects.get(match=match), event=1, seat=0, exact=True, before=1, after=1,
        is_test=True,
    )  # fmt: skip
    assert fair_play.compare(match.seated[0].user) == []
    Match.objects.update(start_position="")
    assert fair_play.compare(match.seated[0].user)[0].own == fair_play.Share(1, 1)


def test_a_report_of_computer_help_compares_perfect_moves(mod):
    for names, kept in [(["north", "south"], [1, 1, 1, 0]), (["east", "west"], [1, 0])]:
        match = move(start(names=names))
        finishing.resign(match.code, player(names[0]))
        seat = match.seat_of(player(names[1])).number
        moves = [(seat, after) for after in kept] + [(1 - seat, 0)]
        for event, (mover, after) in enumerate(moves):
            Judgement.objects.create(
                review=Review.objects.get(match=match), event=event, seat=mover, exact=True,
                before=1, after=after, is_test=True,
            )  # fmt: skip
    report(category="computer")
    page = client_of(mod).get(case_path())
    (row,) = page.context["comparisons"]
    assert (row.own, row.usual) == (fair_play.Share(3, 4), fair_play.Share(1, 3))
    assert "75%" in page.text
    assert "33%" in page.text


@pytest.mark.parametrize(
    ("said", "found"),
    [
        ("What an ASS!", ["ass"]), ("a classic pass", []), ("CRETIN", ["crétin"]),
        ("go   àway_now", ["Go away"]), ("cre\u200btin", ["crétin"]), ("scheisse", ["Scheiße"]),
        ("?!", []),
    ],
)  # fmt: skip
def test_watched_words_match_whole_in_any_case_and_accents(said, found):
    assert words.found_in(said, "ass\n\n***\ncrétin\r\nGo away\nScheiße") == found


def test_a_watched_word_raises_a_case_and_no_sanction(mod):
    Policy(watched_words="fool").save()
    talking.say(start().code, player("south"), "You FOOL")
    assert Report.objects.get().category == "words"
    assert "You FOOL" in client_of(mod).get(case_path()).text
    assert not Sanction.objects.exists()


def test_repeated_abandoning_raises_a_case_and_a_growing_bar_from_pairing(mod, time):
    bars = []
    for _ in range(5):
        finishing.resign(start().code, player("south"))
        until = player("south").unpaired_until
        bars.append(until and (until - timezone.now()).total_seconds() / 60)
        time.passes(hours=3)
    assert bars == [None, None, 10, 30, 120]
    assert Case.objects.get().player == player("south")
    assert not player("south").is_barred
    assert "left unfinished" in client_of("south").get("/", follow=True).text


def test_the_log_is_searched_by_moderator_player_action_and_words(mod, second_mod):
    give(mod, "warn", reason="Shouting at the table")
    give(second_mod, "mute", "east")

    def actions(query):
        rows = client_of(mod).get(f"/moderation/log/?{query}").context["rows"]
        return [row["entry"].action for row in rows]

    assert actions("") == ["mute", "warn"]
    assert actions("moderator=KEEPER") == actions("player=east") == ["mute"]
    assert actions("action=warn") == actions("text=table+shout") == ["warn"]
    assert actions("player=nobody") == actions("text=%00") == []


def test_a_moderator_does_not_read_the_note_on_their_own_case(mod, administrator):
    report(query="player=warden")
    act(administrator, "close", "warden", reason="north is mistaken")
    assert "north is mistaken" in client_of(administrator).get("/moderation/log/").text
    assert "north is mistaken" not in client_of(mod).get("/moderation/log/").text


def test_markup_stays_text_on_every_page(mod):
    markup = "<img src=x>"
    message = talking.say(start().code, player("south"), markup)
    report(query=f"message={message.pk}", comment=markup)
    sanction = give(mod, "hide", query=f"message={message.pk}", reason=markup)
    appeal(sanction, markup)
    paths = [case_path(), "/moderation/log/", "/moderation/appeals/"]
    paths.append(f"/moderation/appeals/{Appeal.objects.get().pk}/")
    for page in [*map(client_of(mod).get, paths), client_of("south").get("/standing/")]:
        assert "&lt;img src=x&gt;" in page.text
        assert markup not in page.text


def test_evidence_goes_after_ninety_days_and_the_record_after_two_years(mod, time, insult):
    report(comment="Look")
    give(mod, "mute", close="on")
    ban = give(mod, "ban", hours="ever")
    time.passes(days=89)
    due.clear_old_records(timezone.now())
    assert Report.objects.get().evidence["chat"]
    time.passes(days=2)
    due.clear_old_records(timezone.now())
    assert Report.objects.values_list("evidence", "comment", "reporter").get() == ({}, "", None)
    assert "Case closed" in client_of(mod).get(case_path()).text
    time.passes(days=640)
    due.clear_old_records(timezone.now())
    assert (Case.objects.count(), Sanction.objects.get()) == (0, ban)
