from pathlib import Path

import pytest

from bot.host.settings import Settings
from bot.runtime.errors import StartupError

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def dotenv(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    return tmp_path / ".env"


def test_the_example_file_sets_nothing(dotenv):
    defaults = Settings.load()
    dotenv.write_bytes(EXAMPLE.read_bytes())
    assert Settings.load() == defaults
    assert defaults.hivepost_data_dir.name == "hivepost"


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbfDISCORD_TOKEN=a.b\r\n",
        b'export DISCORD_TOKEN = " a.b " # mine',
        b"OTHER=1\ndiscord_token='a.b'\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_typed(dotenv, content):
    dotenv.write_bytes(content)
    assert Settings.load().discord_token.get_secret_value() == "a.b"


@pytest.mark.parametrize(("variable", "token"), [("outer", "outer"), ("", "inner")])
def test_the_environment_wins_unless_it_is_empty(dotenv, monkeypatch, variable, token):
    dotenv.write_text("DISCORD_TOKEN=inner")
    monkeypatch.setenv("DISCORD_TOKEN", variable)
    assert Settings.load().discord_token.get_secret_value() == token


def test_a_tilde_in_the_data_folder_means_home(dotenv):
    dotenv.write_text("HIVEPOST_DATA_DIR=~/hive data")
    assert Settings.load().hivepost_data_dir == Path.home() / "hive data"
    dotenv.write_text("HIVEPOST_DATA_DIR=~no such user")
    assert Settings.load().hivepost_data_dir == Path("~no such user")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("DISCORD_TOKEN=a.b".encode("utf-16"), "Save it again as UTF-8"),
        (b"DISCORD_API_URL=http://127.0.0.1", "DISCORD_API_URL must .* end in /api/v10"),
        (b"DISCORD_GATEWAY_URL=127.0.0.1", "DISCORD_GATEWAY_URL must start with ws://"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(dotenv, content, message):
    dotenv.write_bytes(content)
    with pytest.raises(StartupError, match=message):
        Settings.load()


@pytest.mark.parametrize(
    ("count", "shards", "ids"),
    [("", "", (0,)), ("3", "", (0, 1, 2)), ("8", "4-6", (4, 5, 6)), ("2", "1", (1,))],
)
def test_shards_are_a_number_or_a_range(dotenv, count, shards, ids):
    dotenv.write_text(f"HIVEPOST_SHARD_COUNT={count}\nHIVEPOST_SHARDS={shards}")
    assert Settings.load().layout.ids == ids


@pytest.mark.parametrize("shards", ["2", "1-0", "0,1", "all"])
def test_shards_that_dont_exist_are_refused(dotenv, shards):
    dotenv.write_text(f"HIVEPOST_SHARD_COUNT=2\nHIVEPOST_SHARDS={shards}")
    with pytest.raises(StartupError, match="HIVEPOST_SHARDS must"):
        _ = Settings.load().layout


@pytest.mark.parametrize(
    "line",
    [
        r'HIVEPOST_DATA_DIR="C:\Users\ann\notes"',
        r'HIVEPOST_DATA_DIR="E:\games\"',
        r"HIVEPOST_DATA_DIR='\\attic\games'",
        'HIVEPOST_DATA_DIR="games',
        "HIVEPOST_DATA_DIR=“games”",
        "HIVEPOST_DATA_DIR: games",
        "set HIVEPOST_DATA_DIR=games",
    ],
)
def test_a_line_that_would_be_misread_is_refused_by_number(dotenv, line):
    dotenv.write_text(f'# Mine\r\n\r\n{line}\r\nDISCORD_TOKEN="hunter2"\r\n', encoding="utf-8")
    with pytest.raises(StartupError, match=r"line 3 of \.env.*HIVEPOST_DATA_DIR=value") as refusal:
        Settings.load()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "typed", [r"C:\Users\ann\notes", r"'C:\Users\ann\notes'", r'"C:\\Users\\ann\\notes"']
)
def test_a_windows_path_is_read_as_it_was_meant(dotenv, typed):
    dotenv.write_text(f"HIVEPOST_DATA_DIR={typed}")
    assert str(Settings.load().hivepost_data_dir) == r"C:\Users\ann\notes"


def test_a_file_that_notepad_renamed_is_named_until_the_real_one_has_a_token(dotenv):
    dotenv.with_name(".env.txt").write_text("DISCORD_TOKEN=a.b")
    with pytest.raises(StartupError, match=r"\.env\.txt is not read"):
        Settings.load()
    dotenv.write_bytes(EXAMPLE.read_bytes())
    with pytest.raises(StartupError, match=r"\.env\.txt is not read"):
        Settings.load()
    dotenv.write_text("DISCORD_TOKEN=c.d")
    assert Settings.load().discord_token.get_secret_value() == "c.d"
