"""The host's pages. Tables change only through `table.play`, and the records not at all."""

from django.contrib import admin

from table.admin import accounts, guests, hands, ledger, log, login, nights, tables

__all__ = ["accounts", "guests", "hands", "ledger", "log", "login", "nights", "tables"]

admin.site.site_header = admin.site.site_title = "Baccarat"
admin.site.index_title = "The host's desk"
# The lists need its width, and every page is in the bar at the top.
admin.site.enable_nav_sidebar = False
