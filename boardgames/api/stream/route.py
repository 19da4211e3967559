from ninja import Router

from boardgames.api.bearer import TokenRequest
from boardgames.api.stream.response import StreamResponse

router = Router(tags=["Matches"])


@router.get("stream", summary="Follow your matches and challenges")
def stream(request: TokenRequest) -> StreamResponse:
    """JSON Lines, without end. It opens with your unfinished matches and the challenges that
    await your answer, and then an empty line. After that comes a line for each change, and an
    empty one every 10 seconds. If it ends, or is silent for 25 seconds, open it again.

    Refusals: `too_many_streams`.
    """
    return StreamResponse(request.auth)
