from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog, set_language

# Naming our app keeps admin's strings out. One address serves every language, so a tunnel that
# caches whatever ends in .js must not hand one guest's catalogue to the next.
catalog = cache_control(private=True, no_cache=True)(JavaScriptCatalog.as_view(packages=["table"]))

handler400 = "table.admin.base.error_pages.bad_request"
handler403 = "table.admin.base.error_pages.forbidden"
handler404 = "table.admin.base.error_pages.not_found"

urlpatterns = [
    path("", include("table.urls")),
    path("admin/", include("table.admin.urls")),
    path("language", set_language, name="set_language"),
    path("catalog.js", catalog, name="catalog"),
]
