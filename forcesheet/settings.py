"""Django settings, all driven by the environment."""

from pathlib import Path
from urllib.parse import urlsplit

from forcesheet.hosting import environment

PACKAGE = Path(__file__).resolve().parent
# A checkout keeps templates, static files and fixtures beside the package; a wheel, inside it.
ASSETS = PACKAGE.parent if (PACKAGE.parent / "manage.py").exists() else PACKAGE / "bundled"

FORCESHEET_DEMO = environment.switch("FORCESHEET_DEMO")
FORCESHEET_OPEN_SIGNUP = environment.switch("FORCESHEET_OPEN_SIGNUP")
FORCESHEET_URL = environment.public_url()
FORCESHEET_DISCORD_API = environment.discord_api()
HOME = environment.data_folder(demo=FORCESHEET_DEMO)

DEBUG = environment.switch("FORCESHEET_DEBUG")
SECRET_KEY = environment.secret_key(HOME)

# One line per rule system, in the order in which sheets show them.
FORCESHEET_SYSTEMS = [
    "forcesheet.systems.force_and_destiny",
    "forcesheet.systems.spycraft",
    "forcesheet.systems.gurps",
    "forcesheet.systems.mutants_masterminds",
]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
    "forcesheet.hosting",
    "forcesheet.accounts",
    "forcesheet.campaigns",
    "forcesheet.chronicle",
    "forcesheet.catalogue",
    "forcesheet.notifications",
    "forcesheet.live",
    *FORCESHEET_SYSTEMS,
    "forcesheet.calls",
    "forcesheet.encounters",
    "forcesheet.exchange",
    "forcesheet.pages",
    "forcesheet.demo",
]
MIDDLEWARE = [
    "forcesheet.hosting.middleware.health",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "forcesheet.hosting.middleware.CompressText",
    "forcesheet.hosting.static.StaticFiles",
    "forcesheet.hosting.middleware.page_policies",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "forcesheet.hosting.errors.ExplainRefusals",
    "forcesheet.campaigns.lifecycle.middleware.NoticeDeletion",
]
ROOT_URLCONF = "forcesheet.urls"
_CACHED_LOADER = (
    "django.template.loaders.cached.Loader",
    [
        "forcesheet.hosting.templates.UnindentedLoader",
        "django.template.loaders.app_directories.Loader",
    ],
)
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("template_partials.loader.Loader", [_CACHED_LOADER])],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
DATABASES = {"default": environment.database(HOME, demo=FORCESHEET_DEMO)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "forcesheet.hosting.static.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "accounts:login"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Cookies ignore ports, so entering the demo would otherwise sign the host out of the real thing.
SESSION_COOKIE_NAME = "forcesheet_demo" if FORCESHEET_DEMO else "forcesheet_session"
CSRF_FAILURE_VIEW = "forcesheet.hosting.errors.stale_form"

# Whole requests, uploads included, are refused past this before they are read.
FORCESHEET_MAX_REQUEST_BYTES = 128 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
# Larger bodies wait for their turn on disk.
FILE_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
# The routes that read or write a file, which only a few requests do at once.
FORCESHEET_FILE_PATHS = r"[/.](imports?|restore|portrait|export|csv|catalogue|catalogue-copies)$"

# On a home network the machine has no fixed name, and no certificate.
ALLOWED_HOSTS = [urlsplit(FORCESHEET_URL).hostname] if FORCESHEET_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [FORCESHEET_URL] if FORCESHEET_URL else []
if FORCESHEET_URL.startswith("https://"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(FORCESHEET_URL).netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Subdomains and browsers' preload lists are for the domain's owner to decide, not one app.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# With debug off, Django would send tracebacks by mail only.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "dated"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
