"""Lines, collisions and Alice in a first round, then the last choice of the same match."""

from django.utils.translation import gettext_lazy as _

from games.lessons import Lesson, Response, Task, script

DEALT = script("deal HcRq/pHrC/MqHm")
OPENED = DEALT + script("you c1, tutor d1-d2")
HATTERS_TAKEN = OPENED + script("you a1-c3, tutor a2-a3")
ENDGAME = HATTERS_TAKEN + script("""
    you c1-c2, tutor b1, you d3, tutor b3,
    deal CqQq/hRpC/QrMr,
    you a2, tutor a1-b2, you c2-b3, tutor d1-d2, you a2-a3, tutor b1-c1, you c3-d3,
    deal RpMc/qCmH/HpHr,
    you c2, tutor b1-b2, you b3-c3, tutor a1-a3, you c2-d2, tutor c1-d1, you d3,
    deal CmPp/hMcC/MmPm,
    you c3, tutor b2-c3, you d1-c2, tutor a3-b3, you d2-d3, tutor a1-b1, you c1, tutor a2,
    deal RqPq/pHrR/QhPc,
    tutor d1, you c1-d1, tutor a2-c2, you b3-c3, tutor d2-d3
""")

FIRST_CARD = Task(
    DEALT,
    _("Take a card."),
    _("A round’s first turn takes just one. Take the White Rabbit in the top row."),
    (
        Response(
            "c1",
            _("Alice filled the gap. The second turn may take two cards, and the tutor did."),
            solves=True,
            sequel=script("tutor d1-d2"),
        ),
        Response("c2", _("That Rabbit is mirrored, as its arch shows. Take the one above it.")),
        Response("*", _("That is another character. The Rabbit is third in the top row.")),
    ),
)
LINE = Task(
    OPENED,
    _("Take a line."),
    _("Now you may take up to three in a row, column or diagonal. Find the three Hatters."),
    (
        Response(
            "a1-c3",
            _("Sets grow fast: one card scores 1, three score 6, and five score 15."),
            solves=True,
            sequel=script("tutor a2-a3"),
        ),
        Response("??", _("That is one card. Pick both ends of a line to take all of it.")),
        Response("*", _("You missed a Hatter. All three lie on a diagonal from the top left.")),
    ),
)
COLLISION = Task(
    HATTERS_TAKEN,
    _("Zero beats one."),
    _("Your lone Rabbit scores 1; none scores 5. Take the mirrored Rabbit and Alice."),
    (
        Response(
            "c1-c2",
            _("The Rabbits collided: 4 points more. Alice adds 4 if you hold her at the very end."),
            solves=True,
        ),
        Response("c2", _("The Rabbits collided, but you left Alice. She can be part of the line.")),
        Response("*c2*", _("The Rabbits collided, but a new lone card costs you 4 points again.")),
        Response("b1-d3", _("The Rabbits collided, but two new lone cards cost you 8 points.")),
        Response("*c1", _("You have Alice, but still a lone Rabbit. Take the card below her too.")),
        Response("*", _("Another lone card costs you 4 points. Take the mirrored Rabbit.")),
    ),
)
LAST_CARD = Task(
    ENDGAME,
    _("Leave a bad card."),
    _("It is the last round, and you trail. The tutor cannot pass: what would hurt their set?"),
    (
        Response(
            "a1-b1",
            _("The tutor had to take the Queen, which broke their set of five. You win 27 to 26!"),
            solves=True,
            sequel=script("tutor a3"),
        ),
        Response(
            "b1",
            _("That gained most at once, but the tutor left you the last card. Make them take it."),
            sequel=script("tutor a1, you a3"),
        ),
        Response(
            "a1",
            _("The tutor took the safe Queen and left you the other. Leave them no choice."),
            sequel=script("tutor b1, you a3"),
        ),
        Response(
            "a3",
            _("That Queen would have collided with the tutor’s five mirrored ones. Leave it."),
            sequel=script("tutor a1, you b1"),
        ),
    ),
)

LESSON = Lesson((FIRST_CARD, LINE, COLLISION, LAST_CARD))
