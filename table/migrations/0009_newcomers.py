from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("table", "0008_portraits"),
    ]

    operations = [
        migrations.AddField(
            model_name="stack",
            name="newcomer_hands",
            field=models.PositiveSmallIntegerField(
                db_default=0,
                default=5,
                help_text="Counts down as they play. Whoever has most left gets a spare side's cards.",
            ),
        ),
    ]
