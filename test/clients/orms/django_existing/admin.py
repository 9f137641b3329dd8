from django.contrib import admin

from .models import Line, Order


class Lines(admin.TabularInline):
    model = Line


admin.site.register(Order, inlines=[Lines], date_hierarchy="created_at", list_filter=["created_at"])
