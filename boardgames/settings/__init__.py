"""The site's settings, one topic to a module. See docs/operators/operating.md."""

from boardgames.settings.accounts import *  # noqa: F403
from boardgames.settings.application import *  # noqa: F403
from boardgames.settings.limits import *  # noqa: F403
from boardgames.settings.logs import *  # noqa: F403
from boardgames.settings.mail import *  # noqa: F403
from boardgames.settings.security import *  # noqa: F403
from boardgames.settings.storage import *  # noqa: F403
