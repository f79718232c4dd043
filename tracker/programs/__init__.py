"""One module for each `roundkeeper` verb, imported only when that verb runs."""

VERBS = {
    "play": "open or create a campaign on the screen (the default)",
    "demo": "play a sample fight in a scratch campaign",
    "do": "run commands with no screen",
    "show": "print a campaign's present state",
    "check": "verify a campaign's log",
    "replay": "step through a saved log, read-only",
    "export": "write a recap as Markdown, HTML or CSV",
    "forecast": "play a fight out many times, and print the party's chances",
    "tune": "find the most of a creature that an encounter can hold",
    "statblock": "read stat blocks and print what was found",
    "library": "add, list and show your creatures",
    "spells": "count the spells that are complete, and list the rest",
    "watch": "show the players' live view in this terminal",
    "serve": "offer the players' live view over SSH",
}
