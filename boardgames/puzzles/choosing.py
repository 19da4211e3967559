"""Which puzzle someone gets. None means that it is still being searched for."""

from contextlib import suppress
from datetime import date

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Abs

from boardgames.accounts.models import Policy
from boardgames.puzzles import stock
from boardgames.puzzles.models import FIRST_POINTS, Grade, Puzzle, mu_of
from boardgames.puzzles.solvers import Solver
from boardgames.puzzles.stock import Shelf
from games.puzzling import puzzle_games
from games.registry import Game

WEEK = (Grade.EASY,) * 2 + (Grade.MEDIUM,) * 3 + (Grade.HARD,) * 2
MOST_ON_A_SHELF = 2000
_AIM_BELOW = 100
"""So that a solver passes about two puzzles in three."""
_FITS_WITHIN = 150


class Exhausted(Exception):
    """The shelf is full, and has nothing left for this solver."""


def games_on_offer() -> list[Game]:
    """A puzzle of a game that is switched off still opens, but nobody is led to one."""
    return [game for game in puzzle_games() if game.slug not in Policy.current().games_off]


def daily_shelf(day: date) -> Shelf:
    games = games_on_offer()
    return Shelf(games[day.toordinal() % len(games)], WEEK[day.weekday()])


def offered() -> QuerySet[Puzzle]:
    slugs = [game.slug for game in puzzle_games()]
    return Puzzle.objects.filter(slug__in=slugs, in_stock=False, match=None)


def of_the_day(day: date) -> QuerySet[Puzzle]:
    return offered().filter(day=day).exclude(slug__in=Policy.current().games_off)


def daily(day: date) -> Puzzle | None:
    """It comes from the stock, so nobody has seen it before."""
    if puzzle := stock.first_readable(of_the_day(day)):
        return puzzle
    shelf = daily_shelf(day)
    if fresh := stock.first_in_stock(shelf):
        Puzzle.objects.filter(day=day).exclude(pk__in=offered()).delete()  # Its game has gone.
        offered().filter(day=day).exclude(pk__in=of_the_day(day)).update(day=None)
        with suppress(IntegrityError), transaction.atomic():  # Another request came first.
            shelf.stock.filter(pk=fresh.pk).update(day=day, in_stock=False)
    return of_the_day(day).first()


def following(shelf: Shelf, solver: Solver, after: int, today: date) -> Puzzle | None:
    """The oldest that the solver has not tried, of those numbered above `after`."""
    given_out = shelf.puzzles.filter(in_stock=False)
    untried = given_out.exclude(pk__in=solver.attempts.values("puzzle")).exclude(day=today)
    puzzle = stock.first_readable(untried.filter(pk__gt=after))
    if puzzle is None and _is_full(shelf):
        puzzle = stock.first_readable(untried)
        if puzzle is None:
            raise Exhausted
    if puzzle is None:
        return _from_stock(shelf)
    stock.top_up(shelf)
    return puzzle


def fitting(game: Game, solver: Solver, after: int, today: date) -> Puzzle | None:
    """One that has come back, or else the untried one nearest the solver's rating.

    Only puzzles numbered above `after` are looked at, so that skipping never goes in a circle.
    """
    puzzles = offered().filter(slug=game.slug)
    if back := stock.first_readable(come_back(solver).filter(slug=game.slug, pk__gt=after)):
        return back
    aim = solver.rating_in(game.slug).points - _AIM_BELOW
    untried = puzzles.exclude(pk__in=solver.attempts.values("puzzle")).exclude(day=today)
    nearest = untried.order_by(Abs(F("mu") - mu_of(aim)), "pk")
    # A new puzzle could be no harder than the hardest grade, and no easier than the easiest.
    least = min(aim, FIRST_POINTS[Grade.HARD]) - _FITS_WITHIN
    most = max(aim, FIRST_POINTS[Grade.EASY]) + _FITS_WITHIN
    fits = nearest.filter(mu__range=(mu_of(least), mu_of(most)), pk__gt=after)
    if puzzle := stock.first_readable(fits):
        return puzzle
    shelf = Shelf(game, min(Grade, key=lambda grade: abs(FIRST_POINTS[grade] - aim)))
    if not _is_full(shelf):
        return _from_stock(shelf)
    if puzzle := stock.first_readable(nearest.filter(pk__gt=after)) or stock.first_readable(
        nearest
    ):
        return puzzle
    raise Exhausted


def come_back(solver: Solver) -> QuerySet[Puzzle]:
    return offered().filter(pk__in=solver.due.values("puzzle"))


def _is_full(shelf: Shelf) -> bool:
    return shelf.puzzles.filter(in_stock=False).count() >= MOST_ON_A_SHELF


def _from_stock(shelf: Shelf) -> Puzzle | None:
    if puzzle := stock.first_in_stock(shelf):
        shelf.stock.filter(pk=puzzle.pk).update(in_stock=False)
        stock.top_up(shelf)
    return puzzle
