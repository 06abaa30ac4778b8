"""What each lamp shows at each moment. This runs under both MicroPython and CPython.

No meaning rests on colour alone: "stay" is steady, "move" pulses in a wave that runs the way to go, and "no hub"
blinks one lamp at each table.
"""

TABLES = 12
LAMPS = 4 * TABLES
WAVE_MS = 900
BLINK_MS = 2000

# No lamp's three colours add up to more than 150 of 765, which holds 48 lamps under 0.6 A.
OFF = (0, 0, 0)
NO_HUB = (90, 0, 0)
COLOURS = {
    ".": OFF,
    "s": (0, 110, 20),  # stay
    "<": (0, 40, 110),  # move towards table 1
    ">": (110, 40, 0),  # move away from it
    "r": (45, 45, 45),  # the roller
    "w": (80, 60, 0),  # has won this round
}


def parse(line: str) -> "str | None":
    """One letter for each lamp, or None if the line is not a whole, valid one."""
    words = line.split()
    letters = "".join(words[1:])
    if words[:1] != ["lamps"] or len(letters) > LAMPS or any(len(word) != 4 for word in words[1:]):
        return None
    return letters + "." * (LAMPS - len(letters)) if all(letter in COLOURS for letter in letters) else None


def colour(letters: "str | None", lamp: int, now_ms: int) -> "tuple[int, int, int]":
    """`letters` is None while there is no hub."""
    if letters is None:
        return NO_HUB if lamp % 4 == 0 and now_ms % BLINK_MS < BLINK_MS // 4 else OFF
    letter = letters[lamp]
    red, green, blue = COLOURS[letter]
    if letter not in "<>":
        return red, green, blue
    age_ms = (now_ms + (lamp if letter == "<" else -lamp) * WAVE_MS // 6) % WAVE_MS
    percent = 100 - 85 * age_ms // WAVE_MS
    return red * percent // 100, green * percent // 100, blue * percent // 100
