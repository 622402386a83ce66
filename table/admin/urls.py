"""The pit's own pages, ahead of Django's in the same namespace."""

from typing import Any, Final

from django.contrib import admin
from django.urls import path

from table.admin.accounts import login
from table.admin.base.action_page import ActionView
from table.admin.guests import actions as guests
from table.admin.guests import chip_actions as chips
from table.admin.home import pages as home
from table.admin.nights import actions as nights
from table.admin.nights import clubs, staging, tournaments
from table.admin.records import actions as records
from table.admin.tables import actions as tables
from table.admin.tables import invitations
from table.models import Night, Table

ACTIONS: Final[dict[str, tuple[str, type[ActionView[Any]]]]] = {
    "announce": ("announce", tables.Announce),
    "resume_house": ("resume", tables.ResumeHouse),
    "pause": ("tables/<int:pk>/pause", tables.Pause),
    "resume": ("tables/<int:pk>/resume", tables.Resume),
    "lock": ("tables/<int:pk>/lock", tables.Lock),
    "unlock": ("tables/<int:pk>/unlock", tables.Unlock),
    "close": ("tables/<int:pk>/close", tables.Close),
    "reopen": ("tables/<int:pk>/reopen", tables.Reopen),
    "new_shoe": ("tables/<int:pk>/new-shoe", tables.NewShoe),
    "void": ("tables/<int:pk>/void/<int:hand>", tables.Void),
    "reverse_hand": ("hands/<int:pk>/reverse", records.Reverse),
    "give": ("guests/<int:pk>/give", chips.Give),
    "take": ("guests/<int:pk>/take", chips.Take),
    "rename": ("guests/<int:pk>/rename", guests.Rename),
    "mute": ("guests/<int:pk>/mute", guests.Mute),
    "unmute": ("guests/<int:pk>/unmute", guests.Unmute),
    "stand_up": ("guests/<int:pk>/stand-up", guests.StandUp),
    "ban": ("guests/<int:pk>/ban", guests.Ban),
    "unban": ("guests/<int:pk>/unban", guests.Unban),
    "erase": ("guests/<int:pk>/erase", guests.Erase),
    "approve_claim": ("claims/<int:asker>/<int:wanted>/approve", guests.ApproveClaim),
    "decline_claim": ("claims/<int:asker>/<int:wanted>/decline", guests.DeclineClaim),
    "start_night": ("nights/start", nights.StartNight),
    "rehearse": ("nights/rehearse", nights.Rehearse),
    "add_table": ("nights/<int:pk>/add-table", nights.AddTable),
    "rename_night": ("nights/<int:pk>/rename", staging.RenameNight),
    "logo": ("nights/<int:pk>/logo", staging.SetLogo),
    "remove_logo": ("nights/<int:pk>/remove-logo", staging.RemoveLogo),
    "pin": ("nights/<int:pk>/pin/<int:table>", staging.Pin),
    "unpin": ("nights/<int:pk>/unpin", staging.Unpin),
    "pause_night": ("nights/<int:pk>/pause", nights.PauseNight),
    "resume_night": ("nights/<int:pk>/resume", nights.ResumeNight),
    "close_night": ("nights/<int:pk>/close", nights.CloseNight),
    "start_tournament": ("nights/<int:pk>/tournament/start", tournaments.StartTournament),
    "stop_tournament": ("nights/<int:pk>/tournament/stop", tournaments.StopTournament),
    "end_tournament": ("nights/<int:pk>/tournament/end", tournaments.EndTournament),
    "replace_finalist": ("nights/<int:pk>/final/replace/<int:tag>", tournaments.ReplaceFinalist),
    "restore_finalist": ("nights/<int:pk>/final/restore/<int:tag>", tournaments.RestoreFinalist),
    "start_final": ("nights/<int:pk>/final/start", tournaments.StartFinal),
    "skip_final": ("nights/<int:pk>/final/skip", tournaments.SkipFinal),
    "step_podium": ("nights/<int:pk>/podium", tournaments.StepPodium),
    "rename_club": ("clubs/<int:pk>/rename", clubs.RenameClub),
    "close_club": ("clubs/<int:pk>/close", clubs.CloseClub),
    "reopen_club": ("clubs/<int:pk>/reopen", clubs.ReopenClub),
}

for_staff = admin.site.admin_view

app_name = "admin"
urlpatterns = [
    path("", for_staff(home.page), name="index"),
    path("login/", login.log_in, name="login"),
    path("pit/tables/<int:pk>/card/", for_staff(invitations.card), {"model": Table}, "table_card"),
    path("pit/nights/<int:pk>/card/", for_staff(invitations.card), {"model": Night}, "night_card"),
    *(
        path(f"pit/{route}/", for_staff(view.as_view()), name=name)
        for name, (route, view) in ACTIONS.items()
    ),
    *admin.site.get_urls(),
]
