from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('table', '0003_house_key'),
    ]

    operations = [
        migrations.AddField(
            model_name='chatline',
            name='key',
            field=models.UUIDField(help_text="Of its sender's choosing, to say it only once.", null=True),
        ),
        migrations.AddField(
            model_name='round',
            name='stamps',
            field=models.JSONField(default=dict, help_text="Of each guest's latest command."),
        ),
    ]
