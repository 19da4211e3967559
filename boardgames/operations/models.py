from django.db import models


class Installation(models.Model):
    """What all of the site's processes must agree on. It has one row."""

    key_digest = models.CharField(max_length=64, blank=True)
    setup_nonce = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return "This site"
