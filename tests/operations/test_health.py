from urllib.request import urlopen

import pytest
from django.db import connection


def test_a_served_site_is_healthy(site):
    with urlopen(f"{site.url}/healthz") as response:
        assert (response.status, response.read()) == (200, b"ok\n")


@pytest.mark.django_db
def test_a_site_whose_database_cannot_be_read_is_not_healthy(client):
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE django_migrations")
    assert client.get("/healthz").status_code == 503
