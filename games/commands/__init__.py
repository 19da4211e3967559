"""The commands that read match records. They need no database and write no file."""

COMMANDS = {
    "replay": "Play records through the rules, and show where each stands",
    "suggest": "Give the move that a bot would play next in each record",
    "review": "Judge the moves of each record",
    "analyse": "Judge every legal move where each record stops",
}
"""Each name is a module here with a `Command`, imported only when it is called."""
