"""The host's pages. Tables change only through `table.play`, and the records not at all."""

from django.contrib import admin

from table.admin import guests, hands, ledger, tables

__all__ = ["guests", "hands", "ledger", "tables"]

admin.site.site_header = admin.site.site_title = "Baccarat"
admin.site.index_title = "The host's desk"
# The lists need its width, and there are few enough pages for the index.
admin.site.enable_nav_sidebar = False
