import pytest

from playbench.engine.loaded_game import load_game
from playbench.engine.settings.changes import changes_between
from playbench.engine.settings.layers import plain, resolve_settings, settings_from
from playbench.engine.settings.toml_export import as_toml
from playbench.errors import BadInputError
from tests.support import FIXTURES, toy, version_of

HUNT = load_game("hunt-or-gather")
CLEAN = "name,ones,twos,threes\nnuts,1,2,3\nwild figs,4,0,1\n"


def with_plants(tmp_path, content):
    path = tmp_path / "plants.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return plain(resolve_settings(HUNT, assignments=[f"plants={path}"]).plants)


def test_layers_apply_in_order_defaults_preset_file_and_changes(tmp_path):
    (rules := tmp_path / "mine.toml").write_text("purse = 7\nidle_rounds = 5\n")
    settings = resolve_settings(load_game("outbid"), "free-pass", rules, ["purse=8", "purse=9"])
    assert plain(settings) == {"purse": 9, "min_bid": 0, "hidden_purses": False, "idle_rounds": 5}


@pytest.mark.parametrize("joined", ["free-pass+hidden-purses", "hidden-purses + free-pass"])
def test_presets_joined_by_a_plus_all_apply(joined):
    settings = resolve_settings(load_game("outbid"), joined)
    assert (settings.min_bid, settings.hidden_purses) == (0, True)


@pytest.mark.parametrize(("joined", "steps"), [("playtest-1+proposal-move-3", 3), ("proposal-move-3+playtest-1", 6)])
def test_the_later_of_two_joined_presets_wins(joined, steps):
    assert resolve_settings(HUNT, joined).movement.steps == steps


@pytest.mark.parametrize(("joined", "part"), [("free-pass+hiden-purses", "'hiden-purses'"), ("free-pass+", "''")])
def test_an_unknown_part_of_a_joined_preset_is_named(joined, part):
    with pytest.raises(BadInputError, match=part):
        resolve_settings(load_game("outbid"), joined)


def test_a_rules_file_can_extend_joined_presets(tmp_path):
    (rules := tmp_path / "mine.toml").write_text('extends = "hidden-purses+free-pass"\npurse = 7\n')
    settings = resolve_settings(load_game("outbid"), rules=rules)
    assert (settings.min_bid, settings.hidden_purses, settings.purse) == (0, True, 7)


def test_a_rules_file_can_extend_a_preset(tmp_path):
    (rules := tmp_path / "mine.toml").write_text('extends = "hidden-purses"\npurse = 7\n')
    assert resolve_settings(load_game("outbid"), rules=rules).hidden_purses


@pytest.mark.parametrize(("content", "message"), [("", "no settings"), ("purse = ", "not valid TOML")])
def test_an_empty_or_broken_rules_file_is_refused(tmp_path, content, message):
    (rules := tmp_path / "mine.toml").write_text(content)
    with pytest.raises(BadInputError, match=message):
        resolve_settings(load_game("outbid"), rules=rules)


def test_a_dotted_key_changes_one_cell():
    before, after = resolve_settings(HUNT), resolve_settings(HUNT, assignments=["Animals.Bear.To-Hit=3"])
    assert (after.animals[-1].to_hit, after.animals[-1].life) == (3, 4)
    assert after.animals[:-1] == before.animals[:-1]


def test_lists_and_choices_can_be_set():
    settings = version_of(toy("dice_race"), "item_points=[4, 5,6]", "style=Fancy Free").settings
    assert (settings.item_points, plain(settings)["style"]) == ((4, 5, 6), "fancy_free")


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ("animals.baer.life=3", "Did you mean 'bear'"),
        ("animals.bear.lif=3", "Did you mean 'life'"),
        ("price=3", "equipment.price"),
        ("animals.bear.life=0", "animals.bear.life: '0' is out of range: it must be from 1 to 20"),
        ("equipment.price=2.5", "must be a whole number"),
        ("equipment.price=nan", "must be a whole number"),
        ("equipment.price=1,000", "must be a whole number"),
        ("trading.allowed=maybe", "true or false"),
        ("cards.pouch.carrier=dog", "hunter, gatherer"),
        ("equipment=3", "is a group"),
        ("animals=3", "is a table"),
        ("animals.bear=3", "is a group"),
        ("animals.bear.name=wolf", "already a row called 'wolf'"),
        ("equipment.price.x=3", "must be a whole number"),
        ("equipment.price", "KEY=VALUE"),
        ("board.columns=3", "no playable game: the village lies off the board"),
        ("weapons.bow.card=dart", "needs 'dart'"),
    ],
)
def test_a_bad_setting_is_named(assignment, message):
    with pytest.raises(BadInputError, match=message):
        version_of("hunt-or-gather", assignment)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "My plants,,,\n\n" + CLEAN.replace("\nnuts", "\n,,,\nnuts").rstrip(),
        'sep=;\n Name ;Notes;THREES;Twos;Ones;;\nnuts ;"a;\nb";3,0;2;1;;\n"wild\u00a0figs";;1.0;0;4E+00;;\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    assert with_plants(tmp_path, content) == [
        {"name": "nuts", "ones": 1, "twos": 2, "threes": 3},
        {"name": "wild figs", "ones": 4, "twos": 0, "threes": 1},
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("4,0", "4,many"), "plants.csv, row 3, column twos: 'many' must be a whole number"),
        (CLEAN.replace("4,0", "4,"), "row 3, column twos: this needs a value"),
        (CLEAN.replace("4,0", "4,0,5"), "row 3: there are more cells"),
        (CLEAN.replace("threes", "thres"), "Did you mean 'threes'"),
        (CLEAN.replace("threes", "twos"), "two columns"),
        (CLEAN.replace("nuts", "pâté").encode("cp1252"), "line 2: this is not UTF-8"),
        (CLEAN + "Total,5,2,4", "row 4: this looks like a row of totals"),
        ("name,ones,twos,threes", "no rows"),
        ("", "no header row"),
        (b"PK\x03\x04", "workbook"),
        (b"x" * (20 * 2**20 + 1), "larger than the limit of 20 MB"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_table_names_its_row_and_column(tmp_path, content, message):
    with pytest.raises(BadInputError, match=message):
        with_plants(tmp_path, content)


def test_exported_and_recorded_settings_read_back_exactly(tmp_path):
    (table := tmp_path / "plants.csv").write_text(CLEAN.replace("nuts", '"St. John\'s ""wort"""'))
    settings = resolve_settings(HUNT, assignments=[f"plants={table}", "danger.gatherers_die=no"])
    (exported := tmp_path / "rules.toml").write_text(as_toml(settings))
    assert resolve_settings(HUNT, rules=exported) == settings == settings_from(HUNT, plain(settings), "a record")


def test_a_rules_file_of_format_1_still_opens():
    settings = resolve_settings(HUNT, rules=FIXTURES / "rules-format-1.toml")
    assert (settings.animals[6].name, settings.animals[6].life, settings.equipment.price) == ("bear", 3, 2)


@pytest.mark.parametrize("typed", ["Coven,any", "[Coven, any]", '["Coven", "any"]', "['Coven','any']"])
def test_a_list_of_names_may_be_typed_with_or_without_quotes(typed):
    assert version_of("chaos-stone", f"lineup={typed}").settings.lineup == ("Coven", "any")


def test_a_row_that_comes_or_goes_is_one_change():
    before = resolve_settings(HUNT)
    figs = {"name": "figs", "ones": 1, "twos": 2, "threes": 0}
    after = settings_from(HUNT, {"plants": [*plain(before.plants)[1:], figs], "animals.bear.life": 3}, "")
    assert list(map(str, changes_between(before, after))) == [
        "animals.bear.life: 4 to 3",
        "plants.nuts: a row (ones=1, twos=2, threes=1) to (none)",
        "plants.figs: (none) to a row (ones=1, twos=2, threes=0)",
    ]
