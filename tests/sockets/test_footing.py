from django.db import connection

from tests.rig import footing


def test_this_process_and_the_real_server_stand_on_the_house_that_was_asked_for(db, server):
    on_postgres = footing.house == "postgres"
    assert connection.vendor == ("postgresql" if on_postgres else "sqlite")
    assert (server.data / "casino.sqlite3").exists() != on_postgres
    assert server.sql("SELECT slug FROM table_table WHERE slug = 'main'") == [("main",)]
