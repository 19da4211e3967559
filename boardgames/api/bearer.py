"""Who is asking: the player whose token the request carries."""

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.security import HttpBearer

from boardgames.accounts import membership
from boardgames.accounts.models import User
from boardgames.api.refusals import Unknown
from boardgames.tokens import issuing
from boardgames.tokens.models import Token
from boardgames.web import limits
from boardgames.web.refusals import NotAllowed


class TokenRequest(HttpRequest):
    """A request as a route gets it."""

    auth: Token
    user: User


class Bearer(HttpBearer):
    def __call__(self, request: HttpRequest) -> Token:
        token: Token | None = super().__call__(request)
        if token is None:
            sentence = _("Send a token in the header Authorization, after the word Bearer.")
            raise _counted(request, Unknown(sentence, code="token_needed"))
        return token

    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        if not token.strip():  # A shell sends this for a variable that is not set.
            return None
        if (known := issuing.recognise(token.strip())) is None:
            sentence = _("This token is unknown, or has ended.")
            raise _counted(request, Unknown(sentence, code="bad_token"))
        limits.count_by_period("api_requests", known.pk)
        if membership.is_outsider(known.player):
            raise NotAllowed(_("This site is for members only."), code="members_only")
        if known.read_only and request.method != "GET":
            raise NotAllowed(_("This token can only read."), code="read_only")
        request.user = known.player
        return known


def _counted(request: HttpRequest, refusal: Unknown) -> Unknown:
    """Only failures count, so that one broken program does not shut out its whole club."""
    limits.count_by_period("bad_tokens", limits.network_of_request(request))
    return refusal


def require_good_name(player: User) -> None:
    """Pages lead such a player to choose a name before anything new. Their matches go on."""
    if player.must_rename:
        raise NotAllowed(_("This account must first choose another name."), code="must_rename")
