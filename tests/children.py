"""A stand-in for the pools of child processes."""

import pickle
from concurrent.futures import Future


def as_a_child_would(function, *arguments):
    """Do the work here and now. A real child dies on anything that comes from the site's code."""
    sent = pickle.dumps((function, arguments))
    assert b"boardgames." not in sent
    function, arguments = pickle.loads(sent)
    future = Future()
    future.set_result(function(*arguments))
    return future
