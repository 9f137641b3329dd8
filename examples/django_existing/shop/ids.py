from datetime import datetime
from uuid import UUID, uuid4

from django.utils import timezone


def uuid7(at: datetime | None = None) -> UUID:
    """A key of version 7. It follows a frozen clock. Pass the created_at of a backdated row."""
    milliseconds = int((at or timezone.now()).timestamp() * 1000)
    return UUID(f"{milliseconds:012x}7{uuid4().hex[13:]}")
