from tests.operations.serving.holding_settings import *  # noqa: F403

ROOT_URLCONF = "tests.api.stream.urls"
