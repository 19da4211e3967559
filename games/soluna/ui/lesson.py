"""The two ways to stack, then two endings of the same throw."""

from django.utils.translation import gettext_lazy as _

from games.lessons import Lesson, Response, Task, script

THROWN = script("deal SMTCMSCTTCSM")
OPENED = THROWN + script("you a>b, tutor c>d")
ONE_TO_GO = OPENED + script("you f>b, tutor i>j, you k>g, tutor e>l, you j>d, tutor h>d")
THREE_TO_GO = OPENED + script("you f>b, tutor e>h, you g>j, tutor i>d, you h>j, tutor b>d")

HEIGHT = Task(
    THROWN,
    _("Match the height."),
    _("A stack can go on any other of the same height. Pick a sun, then a moon to put it on."),
    (
        Response(
            "[afk]>[bel]",
            _("The stack is now 2 high, and the symbol that you lifted stays on top."),
            solves=True,
        ),
        Response("[bel]>[afk]", _("That put the moon on top. Pick the sun first.")),
        Response("[afk]>*", _("You lifted a sun, but not onto a moon. Look for a crescent.")),
        Response("*", _("That move is legal, but it did not lift a sun. Start with a gold disc.")),
    ),
)
SYMBOL = Task(
    OPENED,
    _("Match the symbol."),
    _("Stacks with the same top symbol fit at any height. Make a sun stack that is 3 high."),
    (
        Response(
            "[fk]>b", _("Same height or same symbol: every move is one of these."), solves=True
        ),
        Response("b>[fk]", _("A stack always moves whole, even onto a lower one."), solves=True),
        Response("[fk]>[fk]", _("Two single suns make only 2. Use the sun stack of 2.")),
        Response("[bd]>[bd]", _("Those matched by height, and made 4. Join two suns instead.")),
        Response("*", _("That made a stack of another kind. Join a single sun to the sun stack.")),
    ),
)
LAST_MOVE = Task(
    ONE_TO_GO,
    _("Move last."),
    _("Whoever cannot move loses. Leave no two stacks with the same height or symbol."),
    (
        Response(
            "l>g", _("Sun 3, moon 4, stars 5: nothing fits, so the tutor loses."), solves=True
        ),
        Response(
            "g>l",
            _("That left two suns, and the tutor joined them. Which symbol belongs on top?"),
            sequel=script("tutor b>l"),
        ),
        Response(
            "b>g",
            _("That left two stacks of 5, and the tutor joined them. Mind the heights."),
            sequel=script("tutor d>g"),
        ),
        Response(
            "g>b",
            _("That left two stacks of 5, and the tutor joined them. Mind the heights."),
            sequel=script("tutor b>d"),
        ),
    ),
)
SUNS_JOINED = _("The tutor joined the moons, 5 high against your 7 suns. You are stuck.")
MOONS_JOINED = _("The tutor joined the suns, 7 high against your 5 moons. You are stuck.")
LOOK_AHEAD = Task(
    THREE_TO_GO,
    _("Think ahead."),
    _("In this ending only one move wins. Find it, so that the tutor’s reply leaves you a move."),
    (
        Response("l>k", _("Now the tutor can only join the moons: 4 and 2 make 6."), solves=True),
        Response("d>k", SUNS_JOINED, sequel=script("tutor j>l")),
        Response("k>d", SUNS_JOINED, sequel=script("tutor j>l")),
        Response("j>l", MOONS_JOINED, sequel=script("tutor d>k")),
        Response("l>j", MOONS_JOINED, sequel=script("tutor d>k")),
        Response(
            "k>l",
            _("The tutor joined the suns, 8 high against 4 moons. Try the other disc on top."),
            sequel=script("tutor d>l"),
        ),
    ),
)
FINISH = Task(
    THREE_TO_GO + script("you l>k, tutor j>k"),
    _("Finish it."),
    _("The tutor had no choice, and both stacks are 6 high. Make the last move."),
    (
        Response(
            "*", _("The round is yours. A full match goes to whoever first wins four."), solves=True
        ),
    ),
)

LESSON = Lesson((HEIGHT, SYMBOL, LAST_MOVE, LOOK_AHEAD, FINISH), options={"rounds_to_win": 1})
