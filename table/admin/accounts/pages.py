"""Staff accounts, and the two ready-made groups."""

from collections.abc import Iterable
from typing import Any, Final

from django import forms
from django.apps import AppConfig
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin, UserAdmin
from django.contrib.auth.forms import AdminPasswordChangeForm, UserChangeForm, UserCreationForm
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.http import HttpRequest

from table.admin.base.filters import NamesBadFilters

_READING: Final = Q(codename__startswith="view_")
# Adding to the ledger is what giving, taking and reversing all come to.
_RUNNING: Final = Q(
    codename__in=(
        "add_table",
        "change_table",
        "add_night",
        "change_night",
        "change_guest",
        "add_entry",
    )
)
GROUPS: Final = {"Pit boss": _READING | _RUNNING, "Auditor": _READING}

_MANAGER: Final = {"is_active": True, "is_staff": True, "is_superuser": True}
LAST_MANAGER: Final = (
    "That would leave nobody who can log in and manage accounts. "
    "Make another account a superuser first."
)


@receiver(post_migrate)
def make_groups(app_config: AppConfig, using: str, **signal: Any) -> None:
    if app_config.label != "table":
        return
    # Auth's own receiver has not run yet.
    create_permissions(app_config, verbosity=0, using=using)
    ours = Permission.objects.using(using).filter(content_type__app_label="table")
    for name, allowed in GROUPS.items():
        group, _ = Group.objects.using(using).get_or_create(name=name)
        group.permissions.add(*ours.filter(allowed))


@transaction.atomic
def _are_the_last_managers(accounts: Iterable[User]) -> bool:
    """They are locked, so that two cannot each demote the other."""
    able = User.objects.filter(**_MANAGER).exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    managers = set(able.select_for_update().order_by("pk"))
    return bool(managers) and managers <= set(accounts)


class AccountForm(UserChangeForm):  # type: ignore[type-arg]
    def clean(self) -> Any:
        stays = all(self.cleaned_data.get(flag) for flag in _MANAGER)
        if not stays and _are_the_last_managers([self.instance]):
            raise ValidationError(LAST_MANAGER)
        return super().clean()


class PasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    def clean(self) -> Any:
        disabled = self.cleaned_data.get("usable_password") == "false"
        if disabled and _are_the_last_managers([self.user]):
            raise ValidationError({"usable_password": LAST_MANAGER})
        return super().clean()


admin.site.unregister([Group, User])


@admin.register(Group)
class StaffGroupAdmin(NamesBadFilters, GroupAdmin):
    pass


@admin.register(User)
class AccountAdmin(NamesBadFilters, UserAdmin):  # type: ignore[type-arg]
    """One form makes an account that can log in and do its job. Django's takes two."""

    form = AccountForm
    change_password_form = PasswordForm
    add_form = UserCreationForm
    add_fieldsets = ((None, {"fields": ("username", "password1", "password2", "groups")}),)
    list_display = ("username", "role", "is_active", "last_login")
    list_filter = ("groups",)

    def get_queryset(self, request: HttpRequest) -> Any:
        return super().get_queryset(request).prefetch_related("groups")

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "groups":
            return super().formfield_for_manytomany(db_field, request, **kwargs)
        return db_field.formfield(
            widget=forms.CheckboxSelectMultiple,
            help_text="A pit boss runs tables, guests and nights. An auditor only reads.",
        )

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = obj.is_staff or not change
        super().save_model(request, obj, form, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Asked before one account is deleted, and before several."""
        if _are_the_last_managers(objs):
            raise PermissionDenied(LAST_MANAGER)
        return super().get_deleted_objects(objs, request)

    def role(self, account: User) -> str:
        groups = ", ".join(group.name for group in account.groups.all())
        return "Everything" if account.is_superuser else groups or "-"
