import pytest
from sqlalchemy import text

from bot.store.titles import letters, letters_in_sql


@pytest.mark.parametrize(
    ("title", "kept"),
    [
        ("Turn 3 ·  The_sump!", "Turn3Thesump"),
        ("Café\u00a0\u200bnoir…", "Cafénoir"),
        ("Битва: 2", "Битва2"),
        ("下水道\u3000の戦い 🎲", "下水道の戦い"),
    ],
)
async def test_python_and_postgres_keep_the_same_letters_of_a_title_in_any_locale(shared_engine, title, kept):
    query = "SELECT " + letters_in_sql('CAST(:title AS text) COLLATE "C"')
    async with shared_engine.connect() as connection:
        assert await connection.scalar(text(query), {"title": title}) == letters(title) == kept
