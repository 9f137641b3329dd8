#!/usr/bin/env bash
# A new project with examples/django in it, for each supported version.
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh

try_version() (
    PATH=$1/bin:$PATH
    psql -Xq -d postgres -c 'DROP DATABASE shop (FORCE)' -c 'CREATE DATABASE shop'
    cd "$(mktemp -d "$PWD/project.XXXXXX")"
    django-admin startproject project .
    cp -R "$TOP/examples/django/shop" "$HERE"/{tests,by_time}.py .
    cat >>project/settings.py <<PYTHON
INSTALLED_APPS += ["shop"]
DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "NAME": "shop"}}
TIME_ZONE = "UTC"
PYTHON
    echo 'from django.urls import include; urlpatterns += [path("", include("shop.urls"))]' >>project/urls.py

    expect 'Create model Order' python manage.py makemigrations
    expect 'Applying shop.0002' python manage.py migrate
    expect 'No changes detected' python manage.py makemigrations
    expect 'No migrations to apply' python manage.py migrate
    expect 'Ran [1-9].*OK' python manage.py test
    queries_by_time env DJANGO_SETTINGS_MODULE=project.settings python by_time.py
)

try_version "$(cd "$TOP" && scripts/conda-env django5 django=5.2 psycopg)"
try_version "$(python_frameworks)"
