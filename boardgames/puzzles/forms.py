from django import forms

from boardgames.puzzles.models import Grade
from games.puzzling import puzzle_games

LARGEST_NUMBER = 2**31 - 1


class NextForm(forms.Form):
    game = forms.ChoiceField(choices=lambda: [(game.slug, game.title) for game in puzzle_games()])
    grade = forms.TypedChoiceField(choices=Grade.choices, coerce=int, required=False)
    after = forms.IntegerField(min_value=0, max_value=LARGEST_NUMBER, required=False)
