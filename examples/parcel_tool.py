"""Declares a remote tool. Its other half is parcel_service.py."""

import os
from typing import Annotated

from pydantic import BaseModel, Field

from tools.runtime import Effect, remote_tool


class Pickup(BaseModel):
    address: Annotated[str, Field(max_length=200)]
    parcels: Annotated[int, Field(ge=1, le=10)] = 1


class Booking(BaseModel):
    booking: int


remote_tool(
    "book-pickup",
    "Book a courier to collect parcels.",
    url=os.environ.get("PARCEL_URL", "http://127.0.0.1:8100/"),
    secret="PARCELS",
    input=Pickup,
    output=Booking,
    effect=Effect.WRITE,
)
