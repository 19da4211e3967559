"""How long another table's move can wait while the site does one large job."""

import asyncio

from tests.benchmarks.speed.players import PASSWORD
from tests.benchmarks.speed.quiet import PAUSE, SLUGS
from tests.site import Site

MATCHES = 5_000
REPORTS = 2_000

# The busiest sample player's matches become the guest's.
LEND = """
from boardgames.accounts.models import User
from boardgames.history.models import Entry, Tally
from boardgames.matches.models import Match, Seat
old, new = (User.objects.get(username=name).pk for name in ("sample-1", "{guest}"))
for model, column in [(Seat, "user"), (Match, "host"), (Entry, "user"), (Entry, "against"),
                      (Tally, "user"), (Tally, "against")]:
    model.objects.filter(**{{column: old}}).update(**{{column: new}})
print(Seat.objects.filter(user=new).count())
"""
REPORT = """
from boardgames.accounts.models import User
from boardgames.moderation.models import Case, Report
User.objects.filter(username="{moderator}").update(is_moderator=True)
case = Case.objects.create(player=User.objects.get(username="sample-2"))
names = [f"reporter-{{n}}" for n in range({reports})]
people = User.objects.bulk_create(User(username=n, folded_name=n, name_skeleton=n) for n in names)
Report.objects.bulk_create(Report(case=case, reporter=one, category="spam") for one in people)
print(case.player_id)
"""
CHECK = """
from boardgames.matches.models import Seat
from boardgames.moderation.models import Case
print(Seat.objects.filter(user__deleted_at__isnull=False).count(), Case.objects.open().count())
"""


async def longest_move_during(table, job):
    running, times = asyncio.ensure_future(job), []
    while not running.done():
        await asyncio.sleep(PAUSE)
        times.append(await table.move())
    await running
    return max(times), len(times)


async def large_jobs(bench):
    folder = bench.folder / "large"
    folder.mkdir()
    site = Site(folder)
    site.manage("migrate")
    site.manage("fill", "--matches", str(MATCHES * 12 // 5), "--players", "8", "--pool", "9")
    site.start()
    try:
        table, account = await bench.table(SLUGS[0], site=site), await bench.player(site)
        guest = type(account)(site.port)
        await guest.ask("GET", "/accounts/login/")
        await guest.ask("POST", f"/games/{SLUGS[0]}/tables/", {"nickname": "veteran"})
        matches = int(site.python(LEND.format(guest="veteran")))
        assert matches >= MATCHES, matches
        reported = site.python(REPORT.format(moderator=account.name, reports=REPORTS)).strip()
        for _ in range(50):
            await table.move()
        login = {"login": account.name, "password": PASSWORD}
        close = f"/moderation/players/{reported}/close/?read={REPORTS}"
        jobs = {
            f"a guest with {matches} matches logs in": (guest, "/accounts/login/", login),
            f"a case of {REPORTS} reports is closed": (account, close, {"reason": "Dealt with."}),
            "that account is deleted": (guest, "/privacy/delete/", {"password": PASSWORD}),
        }
        for name, (browser, path, fields) in jobs.items():
            longest, moves = await longest_move_during(table, browser.ask("POST", path, fields))
            bench.report(f"longest move in s: {name}", longest, f"of {moves}", at_most=0.25)
        await table.close()
        assert site.python(CHECK).split() == [str(matches - 1), "0"], "A job was not done."
    finally:
        site.kill()
