"""Every POST route, sent twice and with its first answer lost, has the outcome of one request."""

import pickle
import re
from http.cookies import SimpleCookie

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core import mail
from django.core.cache import caches
from django.db import connection
from django.urls import resolve
from django.utils.crypto import get_random_string

from boardgames.matches.models import Seat
from tests.forms import Browser, Form
from tests.playing import HTMX
from tests.whole_site.asking import undone
from tests.whole_site.routes import rows, views

PAGE = HTMX | {"HX-Current-URL": "http://testserver/"}
MOVE = "matches/<slug:code>/move/"
ANSWERED_OTHERWISE = {
    MOVE: {200: (409, None), 302: (409, None)},  # Its version tells a repeat.
    "admin/logout/": {200: (302, "/admin/")},  # Its farewell is only for one who was logged in.
}
UNDOES = {"/unfollow/": "/follow/", "/unblock/": "/block/", "/chat/on/": "/chat/off/"}
STORE_NOTHING = {
    "accounts/reauthenticate/",
    "games/<slug:slug>/lesson/",
    "matches/<slug:code>/review/<int:event>/",
    "privacy/download/",
    # Refused to everyone.
    "accounts/2fa/reauthenticate/",
    "admin/accounts/user/<path:object_id>/delete/",
    "admin/matches/match/<path:object_id>/change/",
    # These need a secret or an earlier step, and are in tests/web/test_repeats.py.
    "accounts/2fa/totp/activate/",
    "accounts/2fa/totp/deactivate/",
    "matches/<slug:code>/take-back/",
    "setup/<slug:token>/",
    # It needs a token, as do the API's other routes, which are in tests/api.
    "api/v1/matches/<slug:code>/move",
    # It needs a device, and deletes it.
    "notifications/push/off/",
}


def stored():
    """Every row of every table, and the mail that has gone."""
    Seat.objects.update(shown=True)  # Looking at a board does this, and a repeat shows one.
    with connection.cursor() as cursor:
        tables = {}
        for model in apps.get_models(include_auto_created=True):
            if model is not Session:
                cursor.execute(f'SELECT * FROM "{model._meta.db_table}"')
                tables[model._meta.db_table] = sorted(map(repr, cursor.fetchall()))
    return tables | {"sessions": set(Session.objects.all()), "mail": len(mail.outbox)}


def form_of(asker, row, role):
    browser = Browser()
    browser.cookies = SimpleCookie(asker.cookies[role])
    path = f"{row.path.format_map(asker.values)}?{asker.encoded(row.query)}"
    fields = {name: value.format_map(asker.values) for name, value in row.form.items()}
    browser.cookies["csrftoken"] = token = get_random_string(32)
    return Form(browser, path, fields | {"csrfmiddlewaretoken": token, "repeat_key": "k"})


def gist(response):
    return response.status_code, response.get("Location") or response.get("HX-Redirect")


def session_of(browser):
    cookie = browser.cookies.get(settings.SESSION_COOKIE_NAME)
    return cookie.value if cookie else ""


def give_it_something_to_undo(form):
    for undo, do in UNDOES.items():
        if undo in form.path:
            return Form(form.browser, form.path.replace(undo, do), form.fields).send()
    return None


def faults_of(form, headers, first, once):
    """The first answer was lost. The second arrives, and the form is then sent yet again."""
    begun = first.cookies.get(settings.SESSION_COOKIE_NAME)
    session = begun.value if begun else session_of(form.browser)
    due = gist(first)
    if first.status_code < 400:
        due = ANSWERED_OTHERWISE.get(first.wsgi_request.resolver_match.route, {}).get(due[0], due)
    for when in ("after a lost answer", "twice"):
        again = form.send(headers)
        if gist(again) != due or again.status_code >= 500:
            yield f"{when}, answered {gist(first)}, then {gist(again)}"
        if session_of(form.browser) != session:
            yield f"{when}, left the browser in another session"
    if changed := [name for name, rows in stored().items() if rows != once[name]]:
        yield f"changed {changed} again"
    if session and session.encode() in pickle.dumps(caches["receipts"]._cache):
        yield "stored a session's key"


def route_of(asker, row):
    return resolve(row.path.format_map(asker.values)).route


def posts():
    return [row for row in rows() if row.method == "POST"]


def test_each_form_counts_once(asker):
    wrong, idle, at_first = [], {route_of(asker, row) for row in posts()}, stored()
    for row in posts():
        cases = [(row.insider, None)]
        if not row.path.startswith(("/accounts/", "/admin", "/moderation/")):
            cases.append((row.insider, PAGE))
        # These change hands: a visitor may become a guest, and a guest an account.
        cases += [(role, None) for role in ("visitor", "guest") if row.answers[role] != "in"]
        for role, headers in cases:
            del mail.outbox[at_first["mail"] :]
            with undone():
                form = form_of(asker, row, role)
                before = stored() if give_it_something_to_undo(form) else at_first
                first, once = form.lose(headers), stored()
                if once != before:
                    idle.discard(route_of(asker, row))
                faults = faults_of(form, headers, first, once)
                wrong += [f"{row} as {role}{' by htmx' * bool(headers)}: {one}" for one in faults]
    assert not wrong, "\n".join(wrong)
    assert idle == STORE_NOTHING, f"Rows that change nothing show nothing: {idle - STORE_NOTHING}"


def test_every_route_that_acts_on_a_post_has_a_row_that_posts(asker):
    """A route may do without one only if it refuses a POST, or does with it what a GET does."""
    posted = {route_of(asker, row) for row in posts()}
    missing = set()
    for row in rows():
        if route_of(asker, row) in posted or row.path.startswith("/admin/"):
            continue
        with undone():
            form = form_of(asker, row, row.insider)
            if (answer := form.send()).status_code == 405:
                continue
        with undone():
            page = form_of(asker, row, row.insider).browser.get(form.path)
        if gist(answer) != gist(page) or _posts_to_itself(page):
            missing.add(str(row))
    assert not missing


def _posts_to_itself(page):
    forms = re.findall(r'<form[^>]*method="post"[^>]*>', "" if page.streaming else page.text)
    own = f'action="{page.wsgi_request.path}"'
    return any("action=" not in form or own in form for form in forms)


def test_only_a_move_is_exempt():
    exempt = {route for route, view in views() if hasattr(view, "repeats_exempt")}
    assert exempt == {MOVE}
