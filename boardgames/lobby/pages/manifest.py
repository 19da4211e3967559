"""What a phone needs to put the site on its home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from boardgames.accounts.models import Policy

ICONS = (
    ("art/icon-192.png", "192x192", "any"),
    ("art/icon-512.png", "512x512", "any"),
    ("art/icon-maskable.png", "512x512", "maskable"),
)


@require_safe
@cache_control(max_age=24 * 60 * 60)
def manifest(request: HttpRequest) -> JsonResponse:
    description = {
        "name": Policy.current().name,
        "description": _("Play board games online with your friends."),
        "start_url": reverse("lobby:home"),
        "display": "standalone",
        "background_color": "#22336e",
        "theme_color": "#22336e",
        "icons": [
            {"src": static(path), "sizes": sizes, "type": "image/png", "purpose": purpose}
            for path, sizes, purpose in ICONS
        ],
    }
    return JsonResponse(description, content_type="application/manifest+json")
