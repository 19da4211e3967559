"""The installed games. Enough settings to run them without the site, a database or a file."""

INSTALLED_APPS = [
    "games.soluna",
    "games.teatime",
    "games.yellowhouse",
]

# Django would otherwise move the process, and each program that it starts, to Chicago.
TIME_ZONE = None
