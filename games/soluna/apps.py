from games.registry import Game
from games.soluna.engine.analyst import SolunaAnalyst
from games.soluna.engine.bot import SolunaMind
from games.soluna.engine.coach import SolunaCoach
from games.soluna.position_notation import SolunaNotation
from games.soluna.rules import SolunaRules
from games.soluna.ui.board import SolunaBoard
from games.soluna.ui.editor import SolunaEditor
from games.soluna.ui.lesson import LESSON
from games.soluna.ui.reasons import SolunaReasons
from games.soluna.ui.wording import SolunaWording
from games.soluna.view_json import view_json


class Soluna(Game):
    default = True
    name = "games.soluna"

    rules = SolunaRules()
    wording = SolunaWording()
    board = SolunaBoard()
    mind = SolunaMind()
    analyst = SolunaAnalyst()
    coach = SolunaCoach()
    reasons = SolunaReasons()
    lesson = LESSON
    notation = SolunaNotation()
    editor = SolunaEditor()
    view_json = staticmethod(view_json)
