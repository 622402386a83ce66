from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0007_standings_marks"),
    ]

    operations = [
        migrations.AddField(
            model_name="guest",
            name="portrait",
            field=models.PositiveIntegerField(
                editable=False,
                help_text="For the browser to draw. Null leaves it to their tag.",
                null=True,
            ),
        ),
    ]
