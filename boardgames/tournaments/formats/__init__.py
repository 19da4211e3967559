"""Pairing and scoring, as pure functions. A player is any whole number."""
