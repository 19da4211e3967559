"""What the board says of the even bot's level."""

from django.utils.formats import number_format

from boardgames.matches.even_results import Ignored, even_bot, share_beaten
from boardgames.matches.scene import Scene, Sitter
from games import even
from games.presentation import gettext as _


def level_in_figures(level: float) -> str:
    return number_format(f"{level:.1f}")


def on_its_seat(sitter: Sitter) -> str:
    return "" if sitter.even_level is None else level_in_figures(sitter.even_level)


def after_the_result(scene: Scene) -> str:
    """Empty for any other match, and until the level has followed the result."""
    if (bot := even_bot(scene)) is None or bot.even_level is None or scene.from_position:
        return ""
    share, was, now = share_beaten(scene), bot.even_level, bot.next_even_level
    if isinstance(share, Ignored):
        return {
            Ignored.NO_RESULT: _("This does not change the bot’s level."),
            Ignored.LEFT_EARLY: _("So short a match does not change the bot’s level."),
            Ignored.HELPED: _("A win with Hint or Undo does not raise the bot’s level."),
        }[share]
    if now is None:
        return ""
    if share > 0.5 and now > was:
        sentence = _("The bot’s level rises from %(before)s to %(after)s.")
    elif share < 0.5 and now < was:
        sentence = _("The bot’s level falls from %(before)s to %(after)s.")
    elif now == was == even.HIGHEST:
        sentence = _("The bot stays at its highest level, %(after)s.")
    elif now == was:
        sentence = _("The bot’s level stays at %(after)s.")
    else:  # Another match ended meanwhile.
        sentence = _("With your other matches, the bot’s level comes to %(after)s.")
    return sentence % {"before": level_in_figures(was), "after": level_in_figures(now)}
