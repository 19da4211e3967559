"""What lets a player back into an account: a confirmed address, and the links sent to it."""
