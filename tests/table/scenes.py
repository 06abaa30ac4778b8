"""What several tests of a lone table have in common."""

from pi_node.bearings import KIT_LAYOUT
from tests.helpers.lone_table import BLANK, PAT, TWO

TURNED = [KIT_LAYOUT[turn:] + KIT_LAYOUT[:turn] for turn in range(4)]
ANY_WAY_ROUND = [*TURNED, *(layout[::-1] for layout in TURNED)]


def lindas_blank_is_missed(table):
    table.throw(PAT, TWO, BLANK)
