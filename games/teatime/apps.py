from games.registry import Game
from games.teatime.board import TeaTimeBoard
from games.teatime.bot import TeaTimeMind
from games.teatime.lesson import LESSON
from games.teatime.rules import TeaTime
from games.teatime.wording import TeaTimeWording


class TeaTimeGame(Game):
    default = True
    name = "games.teatime"

    rules = TeaTime()
    wording = TeaTimeWording()
    board = TeaTimeBoard()
    mind = TeaTimeMind()
    lesson = LESSON
