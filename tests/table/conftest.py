from itertools import count

import pytest

from tests.helpers.lone_table import LoneTable


@pytest.fixture
def sit(tmp_path):
    tables, numbers = [], count()

    def sit_down(*preset, laps=3, **how):
        tables.append(LoneTable(tmp_path / f"journal-{next(numbers)}", *preset, **how))
        tables[-1].laps(laps)
        return tables[-1]

    yield sit_down
    for table in tables:
        table.close()
