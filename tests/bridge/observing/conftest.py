from itertools import count

import pytest

from tests.bridge.observing.table import Table


@pytest.fixture
def open_table(tmp_path):
    tables, numbers = [], count()

    def open_table(*rules, **options):
        folder = tmp_path / str(next(numbers))
        folder.mkdir()
        tables.append(Table(folder, *rules, **options))
        return tables[-1]

    yield open_table
    for table in tables:
        table.core.close()


@pytest.fixture
def table(open_table):
    return open_table()
