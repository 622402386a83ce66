from django.db import connection


def test_the_house_is_healthy_only_while_its_tables_can_be_read(client, db):
    assert client.get("/healthz").status_code == 200
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE table_round RENAME TO mislaid")
    assert client.get("/healthz").status_code == 503
