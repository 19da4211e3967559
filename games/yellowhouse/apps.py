from games.registry import Game
from games.yellowhouse.board import YellowHouseBoard
from games.yellowhouse.bot import YellowHouseMind
from games.yellowhouse.lesson import LESSON
from games.yellowhouse.rules import YellowHouse
from games.yellowhouse.wording import YellowHouseWording


class YellowHouseGame(Game):
    default = True
    name = "games.yellowhouse"

    rules = YellowHouse()
    wording = YellowHouseWording()
    board = YellowHouseBoard()
    mind = YellowHouseMind()
    lesson = LESSON
