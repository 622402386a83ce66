from django.urls import path

from table.views import health, identity, learning, pages, records

urlpatterns = [
    path("", pages.lobby, name="lobby"),
    path("tables/<slug:slug>/", pages.table, name="table"),
    path("tables/<slug:slug>/move/<str:token>/", identity.move, name="move"),
    path("rules/", learning.rules, name="rules"),
    path("drill/", learning.drill, name="drill"),
    path("api/drill", learning.drill_hand),
    path("api/guest", identity.name_guest),
    path("api/tables/<slug:slug>/move", identity.offer_move),
    path("api/tables/<slug:slug>/my-hands", records.my_hands),
    path("healthz", health.healthz),
]
