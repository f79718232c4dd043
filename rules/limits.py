"""The stated limits of play. Each is well above what a table brings."""

MAX_CREATURES = 500
MAX_EFFECTS = 200  # on one creature
MAX_GEAR = 200  # pieces on one sheet
MAX_DICE = 1_000  # in one roll
MAX_SIDES = 1_000
MAX_NUMBER = 1_000_000  # hit points, damage and other amounts
MAX_BONUS = 1_000  # scores, modifiers and DCs
MAX_LEVEL = 200
MAX_SLOTS = 50  # of one spell level
MAX_NAME = 80  # characters
MAX_DAYS = 3_650  # in one duration
MAX_NESTING = 12  # of outcomes within outcomes, and of abilities that use others
MAX_EVENTS = 50_000  # caused by one command
MAX_STEPS = 100_000  # outcomes resolved and dice rolled, by one command
