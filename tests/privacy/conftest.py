from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal.auth import TOTP
from django.contrib.admin.models import CHANGE, LogEntry

from boardgames.accounts.models import Block, User
from boardgames.audit import log
from boardgames.chat.models import Message
from boardgames.lobby.models import Follow
from boardgames.matches.pace import Pace
from boardgames.moderation import evidence
from boardgames.moderation.models import Appeal, Case, Kind, Report, Sanction
from boardgames.tournaments import entering, organising
from tests import playing
from tests.accounts.visiting import PASSWORD


@pytest.fixture
def life(db):
    """Zelda, once Rudeword, who has left a trace everywhere."""
    zelda = User.objects.create_user(
        "Zelda", "hyrule@example.org", PASSWORD, time_zone="Asia/Tokyo"
    )
    south, reporter = playing.player("south"), playing.player("Informer")
    staff = User.objects.create_superuser("Warden")
    EmailAddress.objects.create(user=zelda, email=zelda.email, verified=True, primary=True)
    key = TOTP.activate(zelda, "JBSWY3DPEHPK3PXP").instance.data["secret"]
    over = playing.play_out(
        playing.start(names=("Zelda", "south"), rated=True, pace=Pace.read("300+3"))
    )
    in_play = playing.start("yellowhouse", names=("Zelda", "south"))
    waiting = playing.open_table(host="Zelda")
    Message.objects.create(match=over, author=zelda, text="my own words")
    Message.objects.create(match=over, author=south, text="an answer")
    quoted = evidence.gather(south, over, None)
    Case.objects.create(player=south).reports.create(
        reporter=zelda, category="spam", comment="my report", match=over, evidence=quoted
    )
    cup = organising.create(zelda, {"name": "Spring cup", "slugs": ["soluna"]})
    entering.join(cup.code, zelda)
    entering.invite(cup.code, zelda, south)
    Follow.objects.create(follower=zelda, followed=south)
    Follow.objects.create(follower=south, followed=zelda)
    Block.objects.create(blocker=reporter, blocked=zelda)
    case = Case.objects.create(player=zelda, note="a private note", closed_at=over.ended_at)
    Report.objects.create(case=case, reporter=reporter, category="name", comment="a complaint")
    sanction = Sanction.objects.create(
        player=zelda, moderator=staff, kind=Kind.RENAME, reason="Not that name", quote="Rudeword"
    )
    Appeal.objects.create(sanction=sanction, text="my appeal")
    log.record(staff, log.ADMIN_CHANGED, zelda, reason="a private note on ZELDA, once Rudeword")
    for changed in (zelda, zelda.emailaddress_set.get()):
        LogEntry.objects.log_actions(staff.pk, [changed], CHANGE, single_object=True)
    return SimpleNamespace(**locals())
