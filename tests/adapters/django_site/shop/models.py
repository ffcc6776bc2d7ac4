from django.contrib.auth.models import AbstractUser
from django.db import models
from flakeline.django import IdField


class Order(models.Model):
    id = IdField(primary_key=True)
    item = models.CharField(max_length=255, unique=True)


class Gift(Order):
    pass


class Line(models.Model):
    order = models.ForeignKey(Order, models.CASCADE)


class Customer(AbstractUser):
    """Django's checks make an instance of the user model, which must not open a store."""

    orders = models.ManyToManyField(Order)
