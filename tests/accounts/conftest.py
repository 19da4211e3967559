import pytest

from boardgames.accounts.models import Policy, User
from tests.accounts.visiting import PASSWORD


@pytest.fixture
def guests_off(db):
    Policy(guests_allowed=False).save()
    yield
    Policy.forget()


@pytest.fixture
def alice(db):
    return User.objects.create_user("Alice", password=PASSWORD)
