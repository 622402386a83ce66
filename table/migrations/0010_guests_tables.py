from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0009_newcomers"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="guest_opened",
            field=models.BooleanField(
                db_default=False,
                default=False,
                editable=False,
                help_text="Counts against the house's limit.",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="empty_since",
            field=models.DateTimeField(help_text="Only where it will close by itself.", null=True),
        ),
    ]
