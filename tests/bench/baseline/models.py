from django.db import models


class Counter(models.Model):
    value = models.IntegerField(default=0)


class Entry(models.Model):
    user = models.IntegerField()
    text = models.TextField()
