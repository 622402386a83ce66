"""What a page or a route answers while the database fails."""

import logging
from typing import Final

from django.db import DataError, IntegrityError, NotSupportedError, ProgrammingError
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from table.play.refusals import Unavailable
from table.views.api import refused

logger = logging.getLogger(__name__)

RETRY_SECONDS: Final = 5
# Waiting will not mend these, so they stay a 500 with a traceback.
_OUR_OWN_FAULT: Final = (DataError, IntegrityError, NotSupportedError, ProgrammingError)


class DatabaseOutage(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, DatabaseError) or isinstance(error, _OUR_OWN_FAULT):
            return None
        logger.warning("The database failed a request: %r", error)
        response: HttpResponse
        if request.path.startswith("/api/"):
            response = refused(Unavailable(), status=503)
        else:
            response = render(request, "table/notices/unavailable.html", status=503)
            if request.method == "GET":
                # Nobody is at a TV to reload it.
                response["Refresh"] = RETRY_SECONDS
        response["Retry-After"] = RETRY_SECONDS
        add_never_cache_headers(response)
        return response
