#!/usr/bin/env bash
# shellcheck source=test/clients/support/stack.sh
. test/clients/support/stack.sh

try_example() {
    rm shop/tests.py
    cp -R "$TOP/examples/django/shop" "$HERE"/{tests,by_time}.py .
    echo 'from django.urls import include; urlpatterns += [path("", include("shop.urls"))]' >>project/urls.py

    expect 'Create model Order' python manage.py makemigrations
    expect 'Applying shop.0002' python manage.py migrate
    expect 'No changes detected' python manage.py makemigrations
    expect 'No migrations to apply' python manage.py migrate
    expect 'Ran [1-9].*OK' python manage.py test
    queries_by_time python by_time.py
}

in_django_projects try_example
