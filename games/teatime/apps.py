from games.registry import Game
from games.teatime.engine.analyst import TeaTimeAnalyst
from games.teatime.engine.bot import TeaTimeMind
from games.teatime.engine.coach import TeaTimeCoach
from games.teatime.position_notation import TeaTimeNotation
from games.teatime.rules import TeaTime
from games.teatime.ui.board import TeaTimeBoard
from games.teatime.ui.editor import TeaTimeEditor
from games.teatime.ui.lesson import LESSON
from games.teatime.ui.reasons import TeaTimeReasons
from games.teatime.ui.wording import TeaTimeWording
from games.teatime.view_json import view_json


class TeaTimeGame(Game):
    default = True
    name = "games.teatime"

    rules = TeaTime()
    wording = TeaTimeWording()
    board = TeaTimeBoard()
    mind = TeaTimeMind()
    analyst = TeaTimeAnalyst()
    coach = TeaTimeCoach()
    reasons = TeaTimeReasons()
    lesson = LESSON
    notation = TeaTimeNotation()
    editor = TeaTimeEditor()
    view_json = staticmethod(view_json)
