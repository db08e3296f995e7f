"""Where the admin is served."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
