import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('table', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Tally',
            fields=[
                ('key', models.CharField(help_text='A keyed hash, so that no address is stored.', max_length=64, primary_key=True, serialize=False)),
                ('count', models.PositiveIntegerField(default=0)),
                ('expires_at', models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.AddField(
            model_name='guest',
            name='seen_at',
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now, editable=False, help_text='To within a day. Null once they are known to be in the books, and so kept.', null=True),
        ),
        migrations.AlterField(
            model_name='chatline',
            name='at',
            field=models.DateTimeField(db_index=True),
        ),
    ]
