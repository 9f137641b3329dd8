from django.contrib import admin

from .models import Event, Note, Order

admin.site.register([Order, Event], readonly_fields=["id", "created_at"])
admin.site.register(Note)
