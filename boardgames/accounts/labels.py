"""The label that a bot account's name carries wherever people read it."""


def labelled(name: str, *, is_bot: bool) -> str:
    """No player's name holds a space or a bracket, so none can pass for a labelled one.

    It is alike in every language, as a match's names are worked out once for all its viewers.
    """
    return f"{name} [bot]" if is_bot else name
