"""Moving in from another app."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
