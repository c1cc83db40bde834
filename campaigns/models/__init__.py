from campaigns.models.battle import Battle, Side
from campaigns.models.campaign import Approval, Campaign, FeedItem, HouseRules, Invite, Member, Role
from campaigns.models.challenge import Challenge
from campaigns.models.cycle import Cycle, Job, Turn
from campaigns.models.ending import Ending
from campaigns.models.notice import Delivery, Notice, Reminder, Webhook
from campaigns.models.post import Announcement, Tale
from campaigns.models.receipt import Receipt
from campaigns.models.schedule import Fixture, Pairing, Plan, Proposal, Round
from campaigns.models.sequence import Sequence
from campaigns.models.table import HostedTable

__all__ = [
    "Announcement",
    "Approval",
    "Battle",
    "Campaign",
    "Challenge",
    "Cycle",
    "Delivery",
    "Ending",
    "FeedItem",
    "Fixture",
    "HostedTable",
    "HouseRules",
    "Invite",
    "Job",
    "Member",
    "Notice",
    "Pairing",
    "Plan",
    "Proposal",
    "Receipt",
    "Reminder",
    "Role",
    "Round",
    "Sequence",
    "Side",
    "Tale",
    "Turn",
    "Webhook",
]
