from tests.site_settings import *  # noqa: F403

ROOT_URLCONF = "tests.operations.serving.holding_urls"
MIDDLEWARE = ["tests.operations.serving.holding_urls.hold", *MIDDLEWARE]  # noqa: F405
REQUEST_SECONDS = 3
