from django.db import models


class Chore(models.Model):
    """When a piece of housekeeping is next due, for all workers together."""

    name = models.CharField(max_length=200, primary_key=True)
    due_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
