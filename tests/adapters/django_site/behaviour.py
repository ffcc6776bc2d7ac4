"""What test_django.py runs inside the site, once it is migrated."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import django
import pytest

django.setup()

from django.contrib.auth.models import Group, Permission
from django.core import serializers
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.db import IntegrityError, connection
from django.forms import inlineformset_factory, modelform_factory
from django.test.utils import CaptureQueriesContext, override_settings
from flakeline import Layout
from flakeline.django import generator
from rest_framework.serializers import CharField, ModelSerializer, PrimaryKeyRelatedField
from shop.models import Customer, Gift, Line, Order


@pytest.fixture(autouse=True)
def no_orders():
    Order.objects.all().delete()


def saved():
    return list(Order.objects.order_by("id").values_list("id", flat=True))


def slot(id):
    return Layout("twitter").decode(id).fields["worker"]


def test_an_id_is_assigned_by_the_first_save_which_is_one_insert():
    order = Order(item="tea")
    assert order.id is None
    with CaptureQueriesContext(connection) as queries:
        order.save()
    assert [query["sql"].split()[0] for query in queries] == ["INSERT"]
    first = order.id
    order.save()
    assert saved() == [first] == [order.id] and first > 2**53


def test_a_given_id_is_kept_and_never_overwrites_a_row():
    assert Order.objects.create(id=7, item="tea").id == 7
    with pytest.raises(IntegrityError):
        Order(id=7, item="milk").save()


def test_bulk_create_leaves_ids_that_foreign_keys_can_use():
    orders = Order.objects.bulk_create(Order(item=str(n)) for n in range(100))
    lines = Line.objects.bulk_create(Line(order=order) for order in orders)
    assert saved() == [order.id for order in orders] == [line.order_id for line in lines]
    assert Line.objects.get(order__item="99").id == lines[99].id > 2**53


def test_an_upsert_keeps_the_rows_id():
    id = Order.objects.create(item="tea").id
    target = {"unique_fields": ["item"]} if connection.vendor == "postgresql" else {}
    (order,) = Order.objects.bulk_create(
        [Order(item="tea")], update_conflicts=True, update_fields=["item"], **target
    )
    # MySQL does not tell which row it met.
    assert saved() == [id] and (order.id == id) == (connection.vendor == "postgresql")


def test_a_child_model_shares_its_parents_id():
    assert [Gift.objects.create(item="tea").pk] == saved()


def test_many_to_many_links_work_in_our_app_and_in_djangos():
    customer, group = Customer.objects.create(username="a"), Group.objects.create(name="staff")
    customer.orders.add(Order.objects.create(item="tea"))
    customer.groups.add(group)
    group.permissions.add(Permission.objects.first())
    assert len(Customer.objects.get(orders__item="tea").get_all_permissions()) == 1


def test_forms_leave_out_the_id_and_save_a_parent_with_its_children():
    form = modelform_factory(Order, fields="__all__")({"item": "tea"})
    assert list(form.fields) == ["item"]
    order = form.save()
    line = modelform_factory(Line, fields=["order"])({"order": str(order.id)}).save()
    data = {"line_set-TOTAL_FORMS": 1, "line_set-INITIAL_FORMS": 1, "line_set-0-id": str(line.id)}
    lines = inlineformset_factory(Order, Line, fields=[])(
        data | {"line_set-0-DELETE": "on"}, instance=order
    )
    assert lines.is_valid()
    lines.save()
    assert not Line.objects.exists()


@pytest.mark.parametrize("format", ["json", "xml"])
def test_a_fixture_loads_as_it_was_dumped(format):
    line = Line.objects.create(order=Order.objects.create(item="tea"))
    dump = serializers.serialize(format, [line.order, line])
    Order.objects.all().delete()
    for row in serializers.deserialize(format, dump):
        row.save()
    assert Line.objects.values_list().get() == (line.id, line.order_id)


def test_rest_framework_writes_the_id_as_a_string():
    class Serializer(ModelSerializer):
        order = PrimaryKeyRelatedField(queryset=Order.objects, pk_field=CharField())

        class Meta:
            model, fields = Line, "__all__"

    line = Line.objects.create(order=Order.objects.create(item="tea"))
    assert Serializer(line).data == {"id": str(line.id), "order": str(line.order_id)}


def test_a_float_is_refused_and_not_taken_for_a_nearby_id():
    order = Order.objects.create(item="tea")
    assert Order.objects.get(pk=str(order.id)) == order
    for lookup in "pk", "order", "order_id":
        with pytest.raises(ValueError, match="float"):
            Line.objects.filter(**{lookup: float(order.id)})
    with pytest.raises(ValidationError, match="float"):
        Order(id=float(order.id), item="milk").full_clean()


def test_threads_share_one_generator_and_a_forked_child_has_its_own_slot():
    with override_settings(FLAKELINE={"layout": "twitter", "slots": (20, 21)}):
        with ThreadPoolExecutor(8) as pool:
            assert len({id(each) for each in pool.map(lambda _: generator(), range(8))}) == 1
        Order.objects.create(item="parent")
        connection.close()
        fork = multiprocessing.get_context("fork")
        child = fork.Process(target=Order.objects.create, kwargs={"item": "child"})
        child.start()
        child.join()
    assert {order.item: slot(order.id) for order in Order.objects.all()} == {
        "parent": 20,
        "child": 21,
    }


def test_a_missing_layout_is_named():
    with override_settings(FLAKELINE={}), pytest.raises(ImproperlyConfigured, match="FLAKELINE"):
        Order.objects.create(item="tea")
