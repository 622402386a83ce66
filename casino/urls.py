from django.contrib import admin
from django.urls import include, path
from django.views.i18n import JavaScriptCatalog, set_language

urlpatterns = [
    path("", include("table.urls")),
    path("admin/", admin.site.urls),
    path("language", set_language, name="set_language"),
    path("catalog.js", JavaScriptCatalog.as_view(packages=["table"]), name="catalog"),
]
