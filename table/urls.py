from django.urls import path

from table.views import (
    identity,
    learning,
    lobby,
    nights,
    odds,
    pages,
    play_now,
    records,
    screens,
    shoes,
)

urlpatterns = [
    path("", lobby.lobby, name="lobby"),
    path("tables/<slug:slug>/", pages.table, name="table"),
    path("tables/<slug:slug>/move/<str:token>/", identity.move, name="move"),
    path("tables/<slug:slug>/screen/", screens.table_screen, name="table_screen"),
    path("tables/<slug:slug>/shoes/<int:number>/", shoes.page, name="shoe"),
    path("nights/<slug:slug>/", nights.door, name="night"),
    path("nights/<slug:slug>/screen/", screens.night_screen, name="night_screen"),
    path("join", nights.join, name="join"),
    path("rules/", learning.rules, name="rules"),
    path("drill/", learning.drill, name="drill"),
    path("api/drill", learning.drill_hand),
    path("api/guest", identity.name_guest),
    path("api/guest/portrait", identity.choose_portrait),
    path("api/play", play_now.seat),
    path("api/tables/<slug:slug>/move", identity.offer_move),
    path("api/tables/<slug:slug>/my-hands", records.my_hands),
    path("api/tables/<slug:slug>/standings", nights.standings, {"kind": "tables"}),
    path("api/tables/<slug:slug>/odds", odds.table_odds),
    path("api/tables/<slug:slug>/shoes/<int:number>", shoes.record),
    path("api/nights/<slug:slug>/standings", nights.standings, {"kind": "nights"}),
    path("api/nights/<slug:slug>/seat", nights.seat),
]
