"""A designer's own tables: a bad cell is pointed out."""

import pytest

from playbench.errors import BadInputError
from tests.games.star_trader.scene import TABLES, settings_with, version_with


@pytest.mark.parametrize(
    ("table", "line", "column", "reason"),
    [
        ("stops", "bay,1,1", "name", "already a planet"),
        ("stops", "Void,1,1", "name", "no lanes lead to Void from Gate"),
        ("planets", "Dell,1,1", "name", "no lanes lead to Dell from Gate"),
        ("lanes", "e,Cvoe,Ash", "start", "Did you mean 'Cove'?"),
        ("lanes", "e,Ash,Nowhere", "end", "not a planet or a stop"),
        ("lanes", "e,Ash,ash", "end", "two different spaces"),
        ("supplies", "x,Deep,ore,4,5,2", "planet", "'Deep' is not a planet"),
        ("supplies", "x,Cove,tea,4,5,2", "good", "'tea' is not a good"),
        ("supplies", "x,Ash,ore,4,5,2", "good", "Ash already lists ore"),
        ("supplies", "x,Cove,ore,2,5,2", "price", "which are 3 and 11"),
        ("demands", "x,Ash,ore,9,5,2", "good", "sells a good or buys it, once"),
        ("demands", "x,Cove,ore,12,5,2", "price", "which are 3 and 11"),
        ("ships", "Tug,10,3,2,none,0,tea", "cargo", "'tea' is not a good"),
        ("ships", "Tug,10,3,2,mining,1,", "cargo", "Choose from: ore, fuel, silk"),
        ("ships", "Tug,10,3,2,cloaking,1,", "special", "cloaking"),
        ("ships", "Tug,10,3,0,none,0,", "speed", "1"),
        ("news", "x,1,price,Nowhere,ore,1", "place", "not a planet or a stop"),
        ("news", "x,1,stock,Cove,ore,1", "subject", "not a good that Cove lists"),
        ("news", "x,1,close lane,Ash,Cove,0", "subject", "there is no lane"),
        ("news", "x,1,open lane,Gate,Ash,0", "subject", "there is already a lane"),
        ("news", "x,1,open lane,Ash,Ash,0", "subject", "two different spaces"),
    ],
)
def test_a_bad_cell_is_named_by_file_row_and_column(tmp_path, table, line, column, reason):
    path = tmp_path / "mine.csv"
    path.write_text("\n".join([*TABLES[table], line]))
    with pytest.raises(BadInputError) as caught:
        settings_with(f"{table}={path}")
    place, _, message = str(caught.value).partition(": ")
    assert place == f"{path}, row {len(TABLES[table]) + 1}, column {column}"
    assert reason in message


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        (("prices.lowest=9", "prices.highest=8"), "above prices.highest"),
        (("start.credits=5", "start.seat_credits=-2"), "start in debt"),
        (("news.boom.count=60", "news.sale.count=1"), "news.sale, column count: this makes 61 cards"),
    ],
)
def test_settings_that_make_no_game_are_refused(changes, reason):
    with pytest.raises(BadInputError, match=reason):
        version_with(*changes, players=4)
