from games.presentation import Board, Choice, Wording
from games.registry import Game
from tests.fourth_game.pebbles.rules import PebblesRules


class PebblesWording(Wording):
    title = "Pebbles"
    designer = "Traditional"
    publisher = "None"
    tagline = "Take the last pebble."
    minutes = 1
    option_labels = {"heap": "Size of the heap"}

    def refusal(self, refused):
        return "Take one, two or three of the pebbles that are left."

    def note(self, note, names):
        return f"{names[note.seat]} took {note.params['count']}."

    def score(self, score):
        return f"{score} in hand"


class PebblesBoard(Board):
    picking = "ordered"

    def context(self, view, names):
        return {"pebbles": range(1, view.heap + 1)}

    def choices(self, view, moves):
        return [Choice(f"Take {move}", picks=(str(move),)) for move in moves]

    def prompt(self, view):
        return "Take up to three pebbles."

    def read_out(self, view, names):
        return f"The heap holds {view.heap}."


class Pebbles(Game):
    default = True
    name = "tests.fourth_game.pebbles"

    rules = PebblesRules()
    wording = PebblesWording()
    board = PebblesBoard()
