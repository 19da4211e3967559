"""The account forms, filled in as a visitor would."""

import base64
import hmac
import re
import time

from allauth.account.models import EmailAddress

PASSWORD = "seven discs at dusk"
NEW_PASSWORD = "a yellow house in Arles"


def sign_up(client, name, password=PASSWORD, **fields):
    data = {"username": name, "password1": password, "password2": password, **fields}
    return client.post("/accounts/signup/", data)


def log_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password})


def logged_in_as(client):
    page = client.get("/accounts/")
    return page.context["user"].username if page.status_code == 200 else None


def refusals(response, field):
    return [error.code for error in response.context["form"].errors.as_data().get(field, [])]


def link_in(mail):
    return re.search(r"http://testserver(/accounts/\S+)", mail)[1]


def code_for(key):
    """What an authenticator app shows now, by RFC 6238."""
    digest = hmac.digest(base64.b32decode(key), int(time.time() // 30).to_bytes(8, "big"), "sha1")
    number = int.from_bytes(digest[digest[-1] & 15 :][:4], "big") & 0x7FFFFFFF
    return f"{number % 10**6:06}"


def give_confirmed_address(player, address):
    EmailAddress.objects.create(user=player, email=address, verified=True).set_as_primary()


def ask_for_reset(client, address, **fields):
    return client.post("/accounts/password/reset/", {"email": address, **fields}, follow=True)


def choose_password(client, link, password=NEW_PASSWORD):
    """Opens a reset link, and sends its form."""
    return client.post(client.get(link).url, {"password1": password, "password2": password})


def manage_email(client, action, address, password=PASSWORD):
    fields = {f"action_{action}": "", "email": address, "password": password}
    return client.post("/accounts/email/", fields, follow=True)
