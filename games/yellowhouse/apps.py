from games.registry import Game
from games.yellowhouse.engine.analyst import YellowHouseAnalyst
from games.yellowhouse.engine.bot import YellowHouseMind
from games.yellowhouse.engine.coach import YellowHouseCoach
from games.yellowhouse.position_notation import YellowHouseNotation
from games.yellowhouse.rules import YellowHouse
from games.yellowhouse.ui.board import YellowHouseBoard
from games.yellowhouse.ui.editor import YellowHouseEditor
from games.yellowhouse.ui.lesson import LESSON
from games.yellowhouse.ui.reasons import YellowHouseReasons
from games.yellowhouse.ui.wording import YellowHouseWording
from games.yellowhouse.view_json import view_json


class YellowHouseGame(Game):
    default = True
    name = "games.yellowhouse"

    rules = YellowHouse()
    wording = YellowHouseWording()
    board = YellowHouseBoard()
    mind = YellowHouseMind()
    analyst = YellowHouseAnalyst()
    coach = YellowHouseCoach()
    reasons = YellowHouseReasons()
    lesson = LESSON
    notation = YellowHouseNotation()
    editor = YellowHouseEditor()
    view_json = staticmethod(view_json)
