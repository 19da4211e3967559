from games.registry import Game
from games.soluna.board import SolunaBoard
from games.soluna.bot import SolunaMind
from games.soluna.lesson import LESSON
from games.soluna.rules import SolunaRules
from games.soluna.wording import SolunaWording


class Soluna(Game):
    default = True
    name = "games.soluna"

    rules = SolunaRules()
    wording = SolunaWording()
    board = SolunaBoard()
    mind = SolunaMind()
    lesson = LESSON
