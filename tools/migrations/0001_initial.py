import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.CharField(max_length=10)),
                ("conversation", models.CharField(max_length=100)),
                ("trace_id", models.CharField(max_length=32)),
                ("tool", models.CharField(max_length=64)),
                ("version", models.CharField(max_length=32)),
                ("arguments", models.TextField()),
                ("status", models.CharField(max_length=20)),
                ("result", models.TextField()),
                ("duration_ms", models.PositiveIntegerField()),
                ("replayed", models.BooleanField()),
                ("retryable", models.BooleanField()),
                ("created", models.DateTimeField(db_index=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Confirmation",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("tool", models.CharField(max_length=64)),
                ("version", models.CharField(max_length=32)),
                ("sealed_arguments", models.TextField()),
                ("context", models.JSONField()),
                ("lines", models.JSONField()),
                ("footprint", models.JSONField(null=True)),
                ("sealed_response", models.TextField(default="")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("approved", "Approved"),
                            ("declined", "Declined"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("created", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ToolVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
                ("version", models.CharField(max_length=32)),
                ("definition", models.JSONField()),
                ("published", models.BooleanField(default=False)),
                ("chat", models.BooleanField(default=False)),
                ("mcp", models.BooleanField(default=False)),
                ("rest", models.BooleanField(default=False)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("name", "version"), name="one_definition"),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("published", True),
                            models.Q(("chat", False), ("mcp", False), ("rest", False)),
                            _connector="OR",
                        ),
                        name="allowed_means_published",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("conversation", models.CharField(max_length=100)),
                ("todo_id", models.BigIntegerField()),
                ("created", models.DateTimeField(db_index=True)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["user", "conversation"], name="said_in_a_conversation")
                ],
            },
        ),
        migrations.CreateModel(
            name="Write",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("conversation", models.CharField(max_length=100)),
                ("tool", models.CharField(max_length=64)),
                ("change_set_ids", models.JSONField()),
                ("reverse", models.JSONField(null=True)),
                ("undone", models.BooleanField(default=False)),
                ("created", models.DateTimeField(db_index=True)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["user", "id"], name="writes_of_a_person")],
            },
        ),
    ]
