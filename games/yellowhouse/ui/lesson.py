"""One round, from the gifts to the last card."""

from django.utils.translation import gettext_lazy as _

from games.lessons import TUTOR, Lesson, Response, Task, script

DEALT = script("deal MMMMIIIPPSSS/MMIIIIPPPSSS, tutor give passion skill")
LED = DEALT + script("you give money money, tutor claim inspiration")
OUTBID = LED + script("you claim money, tutor strengthen passion support")
SECOND_TRICK = OUTBID + script("you strengthen skill, you claim inspiration, tutor claim skill")
ENDGAME = SECOND_TRICK + script("""
    you strengthen passion support, tutor strengthen money support,
    tutor claim inspiration, you claim passion, tutor pass
""")
LED_LOW = ENDGAME + script("you claim inspiration, tutor claim skill")

PASSED = Response(
    "pass", _("You may pass, but you get rid of no cards, and your opponent leads next.")
)

GIFT = Task(
    DEALT,
    _("Give two cards."),
    _("Empty your hand first to win. A round opens with gifts: tap money twice, and give both."),
    (
        Response(
            "give money money",
            _("Each gift lifted its token one level. Money is at 3, and you still hold two."),
            solves=True,
        ),
        Response("give money *", _("One money card lifts its token only to 2. Give two of them.")),
        Response("*", _("That leaves money at level 1. Give two money cards to lift it.")),
    ),
)
CLAIM = Task(
    LED,
    _("Claim higher."),
    _("The tutor led inspiration, at level 1. Answer with the element that stands highest."),
    (
        Response(
            "claim money",
            _("Nothing stood above money, so the tutor had to pay to lift passion to 4."),
            solves=True,
            sequel=script("tutor strengthen passion support"),
        ),
        PASSED,
        Response("*", _("Level 2 does beat level 1, but the track shows money higher still.")),
    ),
)
STRENGTHEN = Task(
    OUTBID,
    _("Strengthen."),
    _("To beat 4, lift skill from 2 to 5. Each step costs a skill card. Do it without Support."),
    (
        Response(
            "strengthen skill",
            _("Three discards and a claim: four cards gone! A fourth claim ends the trick."),
            solves=True,
        ),
        PASSED,
        Response(
            "*", _("Support saved you a card, but you want to get rid of cards. Try it without.")
        ),
    ),
)
SUPPORT = Task(
    SECOND_TRICK,
    _("Use Support."),
    _("In the next trick you must beat 5. Lift passion, and let Support replace one discard."),
    (
        Response(
            "strengthen passion support",
            _("You kept a passion card, now at level 6. You may use Support three times a round."),
            solves=True,
        ),
        PASSED,
        Response("*", _("That spent all your passion. With Support you keep one, at level 6.")),
    ),
)
LEAD = Task(
    ENDGAME,
    _("Plan your way out."),
    _("A little later, you lead with three cards left. Only one lead wins. Which?"),
    (
        Response(
            "claim inspiration",
            _("Lead low, and keep your high card to win the lead back."),
            solves=True,
            sequel=script("tutor claim skill"),
        ),
        Response(
            "claim money",
            _("Money won one trick. Then the tutor beat your low card, and you have no answer."),
            sequel=script("tutor pass, you claim inspiration, tutor claim skill"),
        ),
    ),
)
REGAIN = Task(
    LED_LOW,
    _("Win the lead back."),
    _("The tutor claimed skill, at level 5. This is what you kept your high card for."),
    (
        Response(
            "claim money",
            _("The tutor passed. The last to claim leads the next trick, and that is you."),
            solves=True,
            sequel=script("tutor pass"),
        ),
        PASSED,
    ),
)
LAST_CARD = Task(
    LED_LOW + script("you claim money, tutor pass"),
    _("Empty your hand."),
    _("The leader may claim with any card, however low. Play your last one."),
    (
        Response(
            "claim inspiration",
            _("You score your last card. Two of one element, or any three, win the match."),
            solves=True,
        ),
    ),
)

LESSON = Lesson((GIFT, CLAIM, STRENGTHEN, SUPPORT, LEAD, REGAIN, LAST_CARD), first=TUTOR)
