from tests.site_settings import *  # noqa: F403

ROOT_URLCONF = "tests.operations.serving.streaming_urls"
