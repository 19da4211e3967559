"""The commands that need no database and no data folder."""

COMMANDS = {
    "replay": "Play records through the rules, and show where each stands",
    "suggest": "Give the move that a bot would play next in each record",
    "review": "Judge the moves of each record",
    "analyse": "Judge every legal move where each record stops",
    "arena": "Play matches between our bots and your own programs",
    "connect": "Put your own program on a site, as a bot",
}
"""Each name is a module here with a `Command`, imported only when it is called."""
