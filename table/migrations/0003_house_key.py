from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('table', '0002_tallies_and_clearing'),
    ]

    operations = [
        migrations.CreateModel(
            name='HouseKey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('secret', models.TextField(editable=False)),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('id', 1)), name='one_house_key')],
            },
        ),
    ]
