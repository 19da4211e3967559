"""How often a visitor may do a thing.

A club of forty shares one network address, so limits by address leave each member several tries.
"""

LIMITS = {
    "analysis_searches": (600, 300),
    "analysis_steps": (600, 60),
    "api_requests": (1500, 60),
    "bad_tokens": (120, 60),
    "choices": (60, 60),
    "confirmation_mails": (1, 180),
    "data_downloads": (5, 3600),
    "editor_steps": (600, 60),
    "entering": (120, 600),
    "explanations": (240, 60),
    "exports": (10, 600),
    "former_name_logins": (10, 300),
    "guests": (120, 600),
    "new_bots": (20, 86400),
    "new_tokens": (60, 3600),
    "organising": (1200, 600),
    "push_devices": (20, 3600),
    "puzzle_moves": (120, 60),
    "tournament_invitations": (300, 3600),
    "tournaments": (60, 3600),
    "uploads": (120, 3600),
}
"""The site's own, for `web.limits`: at most so many, in so many seconds."""

# The tight limits on allauth's pages are by "key": the name or the email address that is tried.
ACCOUNT_RATE_LIMITS = {
    "signup": "300/5m/ip",
    "login": "600/5m/ip",
    "login_failed": "300/5m/ip,10/5m/key",
    "reset_password": "120/5m/ip,5/15m/key",
    "reset_password_from_key": "300/5m/ip",
    "change_password": "10/m/user",
    "manage_email": "10/m/user",
    "confirm_email": None,  # See "confirmation_mails".
    **{action: f"{most}/{seconds}s/key" for action, (most, seconds) in LIMITS.items()},
}
