import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
SQL = re.compile(
    r"\b(SELECT|PRAGMA|INSERT INTO|DELETE FROM|UPDATE \S+ SET)\b|\b(sqlite3|psycopg)\b"
    r"|store\.(query|write|transaction|at_one_moment)\("
)


def files_with_sql(package):
    return [file for file in (ROOT / package).rglob("*.py") if SQL.search(file.read_text("utf-8"))]


def test_only_the_ledger_speaks_to_a_database():
    assert files_with_sql("ledger")
    assert [
        file for each in ("api", "domain", "projections") for file in files_with_sql(each)
    ] == []
