"""What all the processes of one house must agree on."""

from django.db import models


class HouseKey(models.Model):
    """Django's secret key, for processes that share a database and no data folder."""

    secret = models.TextField(editable=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_house_key")]

    def __str__(self) -> str:
        return "the house's key"
