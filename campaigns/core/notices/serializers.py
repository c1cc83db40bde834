from rest_framework import serializers

from accounts.mail import LONGEST_ADDRESS as LONGEST_EMAIL
from campaigns.core.api.inputs import Body, ShortList, Text, id_field
from campaigns.core.api.outputs import Shape
from campaigns.core.notices.discord import LONGEST_ADDRESS
from campaigns.core.notices.outbox import Topic
from campaigns.models.notice import Delivery

TOPICS = [topic.value for topic in Topic]


class NoticeSerializer(Shape):
    id = serializers.IntegerField()
    campaign = serializers.UUIDField(source="campaign_id")
    campaign_name = serializers.CharField(source="campaign.name")
    text = serializers.CharField()
    url = serializers.CharField(help_text="The path of the web page that it is about.")
    at = serializers.DateTimeField()
    is_read = serializers.BooleanField()


class NoticeQuery(Shape):
    unread = serializers.BooleanField(default=False, help_text="Leave out those already read.")


class ReadBody(Body):
    first = id_field(default=1)
    last = id_field(help_text="The id of the newest notice that you have seen.")


class UnreadSerializer(Shape):
    unread = serializers.IntegerField()


class EmailSerializer(Shape):
    address = serializers.CharField(help_text="Blank until one is confirmed.")
    unconfirmed = serializers.CharField(source="unconfirmed_address")
    wants_mail = serializers.BooleanField()


class EmailBody(Body):
    address = serializers.EmailField(
        max_length=LONGEST_EMAIL, required=False, help_text="It is mailed a link to confirm."
    )
    wants_mail = serializers.BooleanField(required=False)


class WebhookSerializer(Shape):
    hint = serializers.CharField(help_text="The address's host and last four characters.")
    topics = serializers.ListField(child=serializers.ChoiceField(TOPICS))
    is_gone = serializers.BooleanField(help_text="Discord no longer knows the address.")


class WebhookBody(Body):
    address = Text(max_length=LONGEST_ADDRESS, default="", help_text="Leave it out to keep it.")
    topics = ShortList(child=serializers.ChoiceField(TOPICS), max_length=len(TOPICS))


class DeliverySerializer(Shape):
    id = serializers.IntegerField()
    channel = serializers.ChoiceField(Delivery.Channel.choices)
    username = serializers.CharField(source="user.username", allow_null=True)
    text = serializers.CharField()
    status = serializers.ChoiceField(Delivery.Status.choices)
    tries = serializers.IntegerField()
    error = serializers.CharField()
    created_at = serializers.DateTimeField()
    due_at = serializers.DateTimeField(help_text="While it is waiting, the earliest next try.")
