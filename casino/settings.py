"""Django's settings. What a host may change comes from the environment: see `config`."""

from datetime import timedelta
from pathlib import Path

from casino.config import backends, data_folder, environment, network
from casino.middleware import body_limit

_SITE = Path(__file__).resolve().parent
# A checkout keeps templates/ and static/ beside manage.py. A wheel carries them in this package.
ASSETS = _SITE.parent if (_SITE.parent / "manage.py").exists() else _SITE

DEBUG = False
JOIN_RATE = environment.join_rate()
GUEST_TABLES = environment.guest_tables()
NIGHT_RATE = environment.night_rate()
PUBLIC_URL = environment.public_url()
ALLOWED_HOSTS = network.allowed_hosts(PUBLIC_URL)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "casino.middleware.turning_away.csrf_failure"
SESSION_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE
TRUSTED_PROXIES = environment.trusted_proxies()
# Only a trusted proxy can say that a request came over TLS. Without one, this would never end.
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE and bool(TRUSTED_PROXIES)
SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
SECURE_HSTS_SECONDS, SECURE_HSTS_INCLUDE_SUBDOMAINS, SECURE_HSTS_PRELOAD = environment.hsts()

DATA_FOLDER = data_folder.prepared()
# On PostgreSQL, `serve` takes the database's instead: see `startup.house_key`.
SECRET_KEY = data_folder.secret_key(DATA_FOLDER)
# It ends the names of this house's cookies. `serve` works it out: see `startup.house_key`.
HOUSE_MARK = "00000000"
DATABASES = {"default": backends.database(DATA_FOLDER)}
CHANNEL_LAYERS = {"default": backends.channel_layer()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "table",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
]
MIDDLEWARE = [
    "casino.middleware.content_security.ContentSecurityPolicy",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "table.cookies.OwnCookies",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "casino.middleware.turning_away.KnownHostsOnly",
    "casino.middleware.turning_away.BoundedFields",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "table.views.outage.DatabaseOutage",
]
DATA_UPLOAD_MAX_MEMORY_SIZE = body_limit.LARGEST_BODY_BYTES
LARGEST_LOGO_BYTES = body_limit.LARGEST_LOGO_BYTES
# Messages name guests, and a name in a stored session would outlive its erasure.
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "table.admin.accounts.login.counted_as"
# Left alone it reads forwarded headers from anyone, wherever django-ipware is installed.
AXES_CLIENT_IP_CALLABLE = "table.admin.accounts.login.address_of"
AXES_LOCKOUT_TEMPLATE = "admin/accounts/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
ROOT_URLCONF = "casino.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "libraries": {
                "evening": "table.views.tags",
                "loading": "casino.assets.tags",
                "pit": "table.admin.base.tags",
            },
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "casino.assets.addresses.Addresses"}}

# On plain HTTP, which is where a party runs, browsers log an error for this header.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文"), ("zh-hant", "繁體中文")]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [_SITE / "locale"]
TIME_ZONE = environment.time_zone()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "()": "casino.monitoring.logs.Discreet",
            "fmt": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "filters": {"no_repeats": {"()": "casino.monitoring.logs.NoRepeats"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "level": "WARNING"}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # Django warns of every 4xx answer, and those are no fault of the host's.
        "django.request": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
        "psycopg.pool": {"filters": ["no_repeats"]},
        "table.live.crowds.usher": {"filters": ["no_repeats"]},
        "casino.servers.turnstile": {"filters": ["no_repeats"]},
    },
}
