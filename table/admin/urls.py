"""The pit's own pages, ahead of Django's in the same namespace."""

from typing import Any, Final

from django.contrib import admin
from django.urls import path

from table.admin import (
    chip_orders,
    floor,
    guest_orders,
    invitations,
    login,
    night_orders,
    table_orders,
)
from table.admin.orders import OrderView
from table.models import Night, Table

ORDERS: Final[dict[str, tuple[str, type[OrderView[Any]]]]] = {
    "announce": ("announce", table_orders.Announce),
    "resume_house": ("resume", table_orders.ResumeHouse),
    "pause": ("tables/<int:pk>/pause", table_orders.Pause),
    "resume": ("tables/<int:pk>/resume", table_orders.Resume),
    "lock": ("tables/<int:pk>/lock", table_orders.Lock),
    "unlock": ("tables/<int:pk>/unlock", table_orders.Unlock),
    "close": ("tables/<int:pk>/close", table_orders.Close),
    "reopen": ("tables/<int:pk>/reopen", table_orders.Reopen),
    "new_shoe": ("tables/<int:pk>/new-shoe", table_orders.NewShoe),
    "void": ("tables/<int:pk>/void/<int:hand>", table_orders.Void),
    "reverse_hand": ("hands/<int:pk>/reverse", chip_orders.Reverse),
    "give": ("guests/<int:pk>/give", chip_orders.Give),
    "take": ("guests/<int:pk>/take", chip_orders.Take),
    "rename": ("guests/<int:pk>/rename", guest_orders.Rename),
    "mute": ("guests/<int:pk>/mute", guest_orders.Mute),
    "unmute": ("guests/<int:pk>/unmute", guest_orders.Unmute),
    "stand_up": ("guests/<int:pk>/stand-up", guest_orders.StandUp),
    "ban": ("guests/<int:pk>/ban", guest_orders.Ban),
    "unban": ("guests/<int:pk>/unban", guest_orders.Unban),
    "erase": ("guests/<int:pk>/erase", guest_orders.Erase),
    "approve_claim": ("claims/<int:asker>/<int:wanted>/approve", guest_orders.ApproveClaim),
    "decline_claim": ("claims/<int:asker>/<int:wanted>/decline", guest_orders.DeclineClaim),
    "start_night": ("nights/start", night_orders.StartNight),
    "add_table": ("nights/<int:pk>/add-table", night_orders.AddTable),
    "pause_night": ("nights/<int:pk>/pause", night_orders.PauseNight),
    "resume_night": ("nights/<int:pk>/resume", night_orders.ResumeNight),
    "close_night": ("nights/<int:pk>/close", night_orders.CloseNight),
    "start_tournament": ("nights/<int:pk>/tournament/start", night_orders.StartTournament),
    "stop_tournament": ("nights/<int:pk>/tournament/stop", night_orders.StopTournament),
    "end_tournament": ("nights/<int:pk>/tournament/end", night_orders.EndTournament),
}

for_staff = admin.site.admin_view

app_name = "admin"
urlpatterns = [
    path("", for_staff(floor.floor), name="index"),
    path("login/", login.log_in, name="login"),
    path("pit/tables/<int:pk>/card/", for_staff(invitations.card), {"model": Table}, "table_card"),
    path("pit/nights/<int:pk>/card/", for_staff(invitations.card), {"model": Night}, "night_card"),
    *(
        path(f"pit/{route}/", for_staff(view.as_view()), name=name)
        for name, (route, view) in ORDERS.items()
    ),
    *admin.site.get_urls(),
]
