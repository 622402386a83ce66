"""The host's pages. Tables change only through `table.play`, and the records not at all."""

from django.contrib import admin

# Each of these registers its lists, or its signal receivers, as it is imported.
import table.admin.accounts.login
import table.admin.accounts.pages
import table.admin.guests.pages
import table.admin.nights.clubs
import table.admin.nights.pages
import table.admin.records.hands
import table.admin.records.ledger
import table.admin.records.pit_log
import table.admin.tables.pages  # noqa: F401

admin.site.site_header = admin.site.site_title = "Baccarat"
admin.site.index_title = "The host's desk"
# The lists need its width, and every page is in the bar at the top.
admin.site.enable_nav_sidebar = False
