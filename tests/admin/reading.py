"""Where the books are in admin, and accounts that may read only some of them."""

from django.contrib.auth.models import Permission, User

HANDS, LEDGER = "/admin/table/hand/", "/admin/table/entry/"


def log_in_with(client, *permissions):
    reader = User.objects.create(username=f"reader {permissions}", is_staff=True)
    reader.user_permissions.set(Permission.objects.filter(codename__in=permissions))
    client.force_login(reader)
    return client
