from contextlib import closing

import pytest

from tests.helpers.lone_room import LoneRoom


@pytest.fixture
def room(tmp_path):
    with closing(LoneRoom(tmp_path / "nights")) as made:
        yield made
