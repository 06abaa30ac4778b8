"""A real table with no hub, which is handed throws as its watcher would report them."""

from bunco.messages import Assignment, Briefing
from pi_node.bearings import KIT_LAYOUT
from pi_node.journal import Journal
from pi_node.screen import screen
from pi_node.table import Table
from pi_node.vision.reading.dice import Die
from pi_node.vision.throws import Throw
from tests.helpers.pencil import terms

LINDA, PAT, ROSA, BEV = 1, 2, 3, 4
BLANK, ONE, TWO, TRIPLE, BUNCO = (2, 3, 4), (1, 3, 4), (1, 1, 4), (5, 5, 5), (1, 1, 1)


def seen(values, chair=None, doubt=None, settles=False, layout=KIT_LAYOUT):
    dice = tuple(
        Die(x=100 + 60 * place, y=200, width=40, value=value, sure=True, lean=(0, 0), heat=1, faint=False)
        for place, value in enumerate(values)
    )
    return Throw(dice, doubt, settles, side=layout[chair - 1] if chair else None)


class LoneTable:
    """The target is 1 in every round."""

    def __init__(self, path, preset="classic", layout=KIT_LAYOUT, names=("Linda", "Pat", "Rosa", "Bev"), **options):
        self.layout, self.sounds, self._path, self._revision = layout, [], path, 0
        self.night = "night"
        self._switch_on()
        rules = terms(preset, **options)
        self.briefing = Briefing(lease="lease-1", table=2, round=1, phase="playing", terms=rules, names=names, sheet=())
        self.hear()

    def _switch_on(self):
        self._journal = Journal(self._path)
        self.table = Table(self._journal, self.sounds.append, lambda _ring: None)

    def restart(self):
        self.close()
        self._switch_on()

    def close(self):
        self._journal.close()

    def hear(self, **changes):
        self._revision += 1
        self.briefing = self.briefing.model_copy(update=changes)
        self.table.hear(Assignment(night=self.night, revision=self._revision, briefing=self.briefing))

    def next_round(self):
        self.hear(round=self.briefing.round + 1, lease=f"lease-{self.briefing.round + 1}", phase="playing")

    def ring(self):
        self.hear(phase="finishing")
        self.table.mark_bell(0, "still")

    def throw(self, chair, *throws, **how):
        for values in throws:
            self.table.see(seen(values, chair, layout=self.layout, **how))

    def blanks(self, *chairs):
        for chair in chairs:
            self.throw(chair, BLANK)

    def laps(self, count=3):
        for _ in range(4 * count):
            self.blanks(self.table.score.roller)

    def press(self, button):
        self.table.press(button, hub_is_there=False)

    @property
    def asks(self):
        return self.table.question and " ".join(self.table.question.lines(self.briefing.names))

    @property
    def standing(self):
        return self.table.score.us, self.table.score.them, self.table.score.roller

    @property
    def screen(self):
        return screen(self.table, None)
