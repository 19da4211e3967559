"""What lets a player back into an account: a former name, a confirmed address and its links."""
