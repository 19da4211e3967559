"""The site's routes, on a server whose queues are soon full."""

from boardgames.operations.serving import queues
from tests.operations.serving.holding_urls import urlpatterns  # noqa: F401

queues.MOST_WAITING = 20
