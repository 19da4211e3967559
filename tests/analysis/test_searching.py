from concurrent.futures.process import BrokenProcessPool

import pytest

from boardgames.analysis import searching
from boardgames.schedule import pools
from games.analysing import Inquiry, analyse
from games.position_text import read_position
from games.registry import get_game
from tests.analysis.pages import ENDGAME, board, data, listed
from tests.children import as_a_child_would
from tests.playing import client_of

pytestmark = pytest.mark.django_db

SLUG = "yellowhouse"


def inquiry(other="M2"):
    return Inquiry.of(read_position(get_game(SLUG), ENDGAME.replace(".M2 ", f".{other} ")), 0)


@pytest.fixture
def searches(monkeypatch):
    """Each search that is run. `searches.after` is called when one ends."""

    class Searches(list):
        def after(self):
            pass

    def submit(function, *arguments):
        run.append(arguments)
        answer = as_a_child_would(function, *arguments)
        run.after()
        return answer

    run = Searches()
    monkeypatch.setattr(pools.analysis, "submit", submit)
    return run


def test_the_board_comes_at_once_and_its_marks_get_better(client, threads, searches):
    first = board(client, SLUG, position=ENDGAME)
    assert set(listed(first).values()) == {""}
    assert "<progress" in first.text
    assert client.get(data(first, "waiting")).status_code == 204
    seen = []
    searches.after = lambda: seen.append(client.get(data(first, "waiting")))
    threads.run()
    assert set(listed(seen[1]).values()) == {"chance"}
    assert ">Estimate<" in seen[1].text
    last = client.get(data(seen[1], "waiting"))
    assert all("hindsight" in tone for tone in listed(last).values())
    assert ">Hindsight<" in last.text
    assert data(last, "waiting") is None


@pytest.mark.parametrize("field", [{"ahead": "1"}, {"marks": "off"}])
def test_a_board_that_shows_no_marks_begins_no_search(client, threads, field):
    board(client, SLUG, position=ENDGAME, **field)
    assert not threads


def test_visitors_take_turns_and_whoever_has_no_marks_goes_first(threads, searches):
    one, two, late = inquiry(), inquiry("PS"), inquiry("S2")
    searching.progress_of("north", one)
    searching.progress_of("south", two)
    searches.after = lambda: len(searches) == 3 and searching.progress_of("east", late)
    threads.run()
    assert searches[:6] == [(one, 0), (two, 0), (one, 1), (late, 0), (two, 1), (one, 2)]


def test_a_visitor_holds_one_child_at_a_time_for_their_latest_position(threads, searches):
    searching.progress_of("north", inquiry())
    searching.progress_of("north", inquiry("PS"))
    meanwhile = []
    searches.after = lambda: threads and (threads.run(), meanwhile.extend(searches))
    threads.run()
    assert meanwhile == [(inquiry("PS"), 0)]


def test_a_search_stops_when_no_page_asks_and_goes_on_from_there(threads, searches, monkeypatch):
    with monkeypatch.context() as patch:
        searches.after = lambda: patch.setattr(searching, "WANTED_SECONDS", -1)
        searching.progress_of("north", inquiry())
        threads.run()
    del searches.after
    assert searching.progress_of("north", inquiry()).done == 1
    threads.run()
    assert [number for _, number in searches] == [0, 1, 2]


def test_two_processes_run_each_search_once(threads, searches, monkeypatch):
    def another_process_is_asked():
        monkeypatch.setattr(searching, "searcher", searching.Searcher())
        searching.progress_of("north", inquiry())
        threads.run()

    searching.progress_of("north", inquiry())
    searches.after = another_process_is_asked
    threads.run()
    assert [number for _, number in searches] == [0, 1, 2]
    assert searching.progress_of("north", inquiry()).marks == analyse(inquiry())


def test_nobody_can_tell_that_another_has_analysed_a_hand(threads):
    before = board(client_of("east"), SLUG, position=ENDGAME, ahead=1).text
    board(client_of("north"), SLUG, position=ENDGAME)
    threads.run()
    assert board(client_of("east"), SLUG, position=ENDGAME).text == before


def test_a_search_whose_children_keep_dying_is_given_up_in_words(client, threads, searches):
    def die():
        raise BrokenProcessPool

    searches.after = die
    waiting = data(board(client, SLUG, position=ENDGAME), "waiting")
    threads.run()
    answer = client.get(waiting)
    assert len(searches) == searching.MOST_FAILURES
    assert "The search failed" in answer.text
    assert data(answer, "waiting") is None


def test_past_the_limit_on_searches_the_board_still_plays(client, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"analysis_searches": "1/60s/key"}
    board(client, SLUG)
    answer = board(client, SLUG, position=ENDGAME)
    assert "asked for many marks" in answer.text
    assert listed(answer)
