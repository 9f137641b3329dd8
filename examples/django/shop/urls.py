from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path, register_converter

from .fields import UlidConverter
from .models import Event, Order

register_converter(UlidConverter, "ulid")


def show(request: HttpRequest, model: type[Order | Event], pk: object) -> JsonResponse:
    row = get_object_or_404(model, pk=pk)
    return JsonResponse({"id": row.id, "created_at": row.created_at})


urlpatterns = [
    path("orders/<uuid:pk>/", show, {"model": Order}),
    path("events/<ulid:pk>/", show, {"model": Event}),
]
