from django.db import models

from campaigns.models.campaign import Campaign


class Receipt(models.Model):
    """A request that was carried out. `made` is the id of what it made."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="receipts")
    request_id = models.UUIDField()
    action = models.CharField(max_length=30)
    digest = models.CharField(max_length=64)
    made = models.UUIDField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "request_id", "action"], name="one_receipt_per_request"
            )
        ]

    def __str__(self) -> str:
        return f"{self.action} {self.request_id}"
