from datetime import timedelta

import pytest
from django.utils import timezone

from boardgames.accounts.models import User
from boardgames.web import compiled

pytestmark = pytest.mark.django_db


def joined_between(but, since, until):
    players = User.objects.filter(date_joined__lt=until, date_joined__gt=since, is_guest=False)
    return players.exclude(pk=but).order_by("pk").values_list("pk", "date_joined", "is_bot")[:3]


def test_a_compiled_query_gives_what_the_orm_gives_whatever_its_values():
    now, day = timezone.now(), timedelta(days=1)
    players = [User.objects.create_user(f"player{n}", date_joined=now - n * day) for n in range(6)]
    quick, sizes = compiled.query(joined_between), []
    for player, days in zip(players, (0, 3, 2, 9, 3, 2), strict=True):
        values = player.pk, now - days * day, now + day
        assert quick(*values) == list(joined_between(*values))
        sizes.append(len(quick(*values)))
    assert sizes == [0, 2, 2, 3, 3, 2]


def test_a_query_that_changes_its_argument_is_refused():
    @compiled.query
    def successor(key):
        return User.objects.filter(pk=key + 1).values_list("pk")

    with pytest.raises(TypeError, match="successor"):
        successor(1)
