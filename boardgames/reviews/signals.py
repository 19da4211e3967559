"""How higher apps hear of a review."""

from boardgames.web.signals import IsolatedSignal

review_done = IsolatedSignal()
"""With the `match`, in the transaction that stores its last judgements."""
