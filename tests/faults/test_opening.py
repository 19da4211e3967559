from asgiref.sync import async_to_sync

from boardgames.matches.live.sockets import LiveSocket


def test_news_for_a_socket_that_is_still_opening_is_dropped():
    """daphne raises if anything is sent before the socket is accepted."""
    socket, sent = LiveSocket(), []

    async def note(message):
        sent.append(message["text"])

    socket.base_send = note
    async_to_sync(socket.send)("early")
    socket.accepted = True
    async_to_sync(socket.send)("in time")
    assert sent == ["in time"]
