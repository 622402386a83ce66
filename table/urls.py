from django.urls import path

from table.views import health, identity, pages, records

urlpatterns = [
    path("", pages.lobby, name="lobby"),
    path("tables/<slug:slug>/", pages.table, name="table"),
    path("tables/<slug:slug>/move/<str:token>/", identity.move, name="move"),
    path("api/guest", identity.name_guest),
    path("api/tables/<slug:slug>/move", identity.offer_move),
    path("api/tables/<slug:slug>/my-hands", records.my_hands),
    path("healthz", health.healthz),
]
