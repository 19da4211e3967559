from msgspec import Struct
from ninja import Router

from boardgames.api.bearer import TokenRequest

router = Router(tags=["Players"])


class MeJson(Struct, frozen=True):
    name: str
    bot: bool


@router.get("me", summary="Whose token this is")
def me(request: TokenRequest) -> MeJson:
    return MeJson(request.user.username, request.user.is_bot)
