from django.urls import include, path

SUBJECTS = ("todos", "tools", "assistant", "lists", "messages", "account", "imports", "exports")

urlpatterns = [path("", include(f"todo_ai.api.{subject}")) for subject in SUBJECTS]
