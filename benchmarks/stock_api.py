"""`python -m benchmarks.stock_api PORT` is `todo-ai web` with one more route, /stock/todos/.

That is the listing as DRF's tutorial would have it, with every relation prefetched. It shares the
server, middleware, authentication and calendar rules with ours.
"""

import sys
from typing import Any

from todo_ai.startup import set_up_django

set_up_django()

from django.db.models import Prefetch, QuerySet  # noqa: E402
from django.urls import include, path  # noqa: E402
from django.utils import timezone  # noqa: E402
from rest_framework import pagination, routers, serializers, viewsets  # noqa: E402
from rest_framework.renderers import JSONRenderer  # noqa: E402

from reminders.core.moments import Due, spell  # noqa: E402
from reminders.core.repeating import Course  # noqa: E402
from reminders.core.timing import AT_DUE_TIME, URGENT_ABOVE, priority_morning  # noqa: E402
from reminders.models import Dependency, Reminder, Tag, Todo  # noqa: E402
from reminders.models.todos import OPEN  # noqa: E402
from reminders.services import clocks, todo_views  # noqa: E402
from reminders.wording.repeats import in_words  # noqa: E402
from todo_ai import processes, urls  # noqa: E402
from todo_ai.api.authentication import BearerToken  # noqa: E402

Method = serializers.SerializerMethodField
SECONDS = "%Y-%m-%dT%H:%M:%S+00:00"


class TodoSerializer(serializers.ModelSerializer):
    id = serializers.CharField()
    list = serializers.CharField(source="list_id")
    parent = serializers.CharField(source="parent_id")
    tags = serializers.SlugRelatedField(slug_field="name", many=True, read_only=True)
    assignee = serializers.SlugRelatedField(slug_field="username", read_only=True)
    list_name = serializers.CharField(source="list.name")
    created = serializers.DateTimeField(SECONDS)
    done_at = serializers.DateTimeField(SECONDS)
    last_done = serializers.DateTimeField(SECONDS, source="last_done_at")
    due, occurrence, done, escalate = Method(), Method(), Method(), Method()
    repeat, repeat_from, repeat_text, repeat_zone = Method(), Method(), Method(), Method()
    remind, next_reminder, following, muted = Method(), Method(), Method(), Method()
    blocked, blocked_by = Method(), Method()

    class Meta:
        model = Todo
        fields = todo_views.TodoView.__slots__

    def to_representation(self, todo: Todo) -> dict[str, Any]:
        self.course: Course | None = todo.course({})
        self.mine: Reminder = todo.mine[0] if todo.mine else Reminder()
        self.user = self.context["request"].user
        return super().to_representation(todo)

    def get_due(self, todo: Todo) -> str | None:
        return self._spelt(todo.due)

    def get_occurrence(self, todo: Todo) -> str | None:
        course, zone = self.course, self.user.zone
        return self._spelt(course.current(timezone.now(), zone) if course else todo.due)

    def get_done(self, todo: Todo) -> bool:
        return todo.done_at is not None

    def get_escalate(self, todo: Todo) -> dict[str, Any] | None:
        who = todo.escalate_to
        return who and {"user": who.username, "after_minutes": todo.escalate_minutes}

    def get_repeat(self, todo: Todo) -> str | None:
        return self.course and self.course.repeat.rule

    def get_repeat_from(self, todo: Todo) -> str:
        return "completion" if self.course and self.course.repeat.from_completion else "due"

    def get_repeat_text(self, todo: Todo) -> str | None:
        return self.course and in_words(self.course.repeat, self.user.language)

    def get_repeat_zone(self, todo: Todo) -> str | None:
        return self.course.repeat.timezone if self.course and self.course.repeat.pinned else None

    def get_remind(self, todo: Todo) -> Any:
        default = AT_DUE_TIME if self.mine.active or self.mine.muted or todo.paused else []
        rules = default if self.mine.rules is None else self.mine.rules
        return todo_views.spell_rules(rules, self.user)

    def get_next_reminder(self, todo: Todo) -> str | None:
        user, when = self.user, self.mine.fire_at
        if self.mine.active and todo.priority > URGENT_ABOVE and not self.get_blocked(todo):
            morning = priority_morning(todo.due, self.context["morning"], user.morning, user.zone)
            when = min(morning, when or morning)
        return self._spelt(when)

    def get_following(self, todo: Todo) -> bool:
        return self.mine.following

    def get_muted(self, todo: Todo) -> bool:
        return self.mine.muted

    def get_blocked(self, todo: Todo) -> bool:
        return any(each.blocker.done_at is None for each in todo.blockers.all())

    def get_blocked_by(self, todo: Todo) -> Any:
        return [str(each.blocker_id) for each in todo.blockers.all()]

    def _spelt(self, due: Due | None) -> str | None:
        return spell(due, self.user.zone)


class ByAge(pagination.CursorPagination):
    ordering = "id"
    page_size_query_param = "limit"


class TodoViewSet(viewsets.ModelViewSet):
    authentication_classes = [BearerToken]
    renderer_classes = [JSONRenderer]
    serializer_class = TodoSerializer
    pagination_class = ByAge

    def get_queryset(self) -> QuerySet[Todo]:
        user = self.request.user
        mine = Reminder.objects.filter(user=user, kind="deadline")
        blockers = Dependency.objects.filter(blocker__deleted_at=None).select_related("blocker")
        return (
            Todo.objects.filter(OPEN, list__members__user=user)
            .select_related("list", "assignee", "escalate_to")
            .prefetch_related(
                Prefetch("tags", Tag.objects.order_by("id")),
                Prefetch("reminders", mine, to_attr="mine"),
                Prefetch("blockers", blockers.order_by("blocker")),
            )
        )

    def get_serializer_context(self) -> dict[str, Any]:
        morning = clocks.coming_morning(self.request.user)
        return super().get_serializer_context() | {"morning": morning}


if __name__ == "__main__":
    router = routers.SimpleRouter()
    router.register("todos", TodoViewSet, basename="stock")
    urls.urlpatterns.insert(0, path("stock/", include(router.urls)))
    processes.web("127.0.0.1", int(sys.argv[1]))
