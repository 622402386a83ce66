import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('table', '0005_grace_and_idlers'),
    ]

    operations = [
        migrations.AddField(
            model_name='purse',
            name='first_stack',
            field=models.PositiveIntegerField(help_text="The stack of the table where they first sat, if not the night's.", null=True),
        ),
        migrations.CreateModel(
            name='Mention',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=120)),
                ('action', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='mentions', to='table.action')),
                ('guest', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='mentions', to='table.guest')),
            ],
        ),
    ]
