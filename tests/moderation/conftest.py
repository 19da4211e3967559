import pytest

from boardgames.accounts.models import User


@pytest.fixture
def mod(time):
    return User.objects.create_user("warden", is_moderator=True)


@pytest.fixture
def second_mod(time):
    return User.objects.create_user("keeper", is_moderator=True)


@pytest.fixture
def administrator(time):
    return User.objects.create_user("owner", is_staff=True, is_superuser=True)
