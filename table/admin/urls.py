"""The pit's own pages, ahead of Django's in the same namespace."""

from django.contrib import admin
from django.urls import path

from table.admin import chip_orders

app_name = "admin"
urlpatterns = [
    path(
        "pit/hands/<int:pk>/reverse/",
        admin.site.admin_view(chip_orders.Reverse.as_view()),
        name="reverse_hand",
    ),
    *admin.site.get_urls(),
]
