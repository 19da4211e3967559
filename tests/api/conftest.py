import pytest

from boardgames.accounts.models import User
from tests.api.programs import Program


@pytest.fixture
def north(db):
    return Program(User.objects.create_user("north"))


@pytest.fixture
def south(db):
    return Program(User.objects.create_user("south"))
