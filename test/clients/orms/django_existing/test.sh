#!/usr/bin/env bash
# An application with keys of version 4 takes the migrations of examples/django_existing, under traffic.
export ORDERS_TABLE=shop_order LINES_TABLE=shop_line
# shellcheck source=test/clients/support/existing.sh
. test/clients/support/existing.sh
EXAMPLE=$TOP/examples/django_existing/shop

# migrates EDIT NAME changes the models with sed, and applies the migration that Django makes of it.
migrates() {
    sed -i "$1" shop/models.py
    python manage.py makemigrations -v0 --skip-checks <<<y >/dev/null # yes, it was renamed
    expect "Applying shop.[0-9]+_$2... OK" python manage.py migrate --skip-checks
}

migrate_live() {
    sed 's/^from .ids import uuid7/from uuid import uuid4/; s/=uuid7/=uuid4/' "$EXAMPLE/models.py" >shop/models.py
    cp "$HERE"/{admin,tests}.py shop
    cp "$HERE"/{writer,queries}.py .
    python manage.py makemigrations -v0
    python manage.py migrate -v0
    python manage.py shell -v0 -c 'from shop.models import *; Order.objects.create(total=0).line_set.create(amount=0)'
    python manage.py dumpdata shop >old_keys.json
    cp -R "$EXAMPLE/management" shop
    expires_rows python manage.py expire
    shop_sql old_rows
    shop_schema >before.sql

    start_writer python writer.py
    cp -R "$EXAMPLE"/* shop
    start_writer python writer.py
    expect 'Applying shop.0004_partition... OK' python manage.py migrate
    await_writers
    expect 'Unapplying shop.0002_tie_created_at... OK' python manage.py migrate shop 0001
    shop_schema | diff before.sql -
    expect 'Applying shop.0004_partition... OK' python manage.py migrate
    stop_writers

    expect 'No changes detected' python manage.py makemigrations --check
    expect 'Ran [1-9].*OK' python manage.py test
    are_pruned 6 python queries.py
    expires python manage.py maintain_partitions

    migrates "\$a\\    note = models.CharField(max_length=9, default='', db_index=True)" line_note
    migrates 's/=True, db_index=True/=True/' alter_order_created_at
    migrates 's/models.CASCADE/&, null=True/' alter_line_order
    migrates 's/order = /sale = /' rename_order_line_sale
    expect '^FOREIGN KEY \(sale_id\) REFERENCES shop_order' sql -c "SELECT pg_get_constraintdef(oid)
        FROM pg_constraint WHERE contype = 'f' AND conparentid = 0 AND conrelid = 'shop_line'::regclass"
    migrates '/ForeignKey/d' remove_line_sale
}

in_django_projects migrate_live
