from django.apps import AppConfig
from django.db.backends.signals import connection_created

from casino.config import postgres_pool
from table import aliases


class TableConfig(AppConfig):
    name = "table"
    verbose_name = "The house"

    def ready(self) -> None:
        connection_created.connect(postgres_pool.on_connecting)
        aliases.restore_names()
