import os

import pytest


@pytest.fixture
def environment(monkeypatch):
    """Sets variables for one test, with none of the site's own left over."""
    for name in [name for name in os.environ if name.startswith(("BOARDGAMES_", "EMAIL_"))]:
        monkeypatch.delenv(name)

    def set_variables(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))

    return set_variables
