"""The commands that read match records. They need no database and write no file."""

COMMANDS = {
    "replay": "Play records through the rules, and show where each stands",
}
"""Each name is a module here with a `Command`, imported only when it is called."""
