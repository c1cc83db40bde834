from campaigns.models.battle import Battle, Side, Standing
from campaigns.models.bounty import Bounty
from campaigns.models.campaign import Approval, Campaign, FeedItem, HouseRules, Invite, Member, Role
from campaigns.models.challenge import Challenge
from campaigns.models.cycle import Cycle, Job, Turn
from campaigns.models.ending import Ending
from campaigns.models.event import CycleEvent
from campaigns.models.gazette import Rewrite
from campaigns.models.live import LiveBattle, LiveEvent, LiveSide
from campaigns.models.map import Region
from campaigns.models.night import Attendance, Night, Seat
from campaigns.models.notice import Delivery, Notice, Webhook
from campaigns.models.picture import Lore, Note, Picture
from campaigns.models.points import Points
from campaigns.models.post import Announcement, Tale
from campaigns.models.receipt import Receipt
from campaigns.models.schedule import Fixture, Pairing, Plan, Proposal, Round
from campaigns.models.sequence import Sequence
from campaigns.models.table import HostedTable
from campaigns.models.team import Team
from campaigns.models.trade import Party, Trade

__all__ = [
    "Announcement",
    "Approval",
    "Attendance",
    "Battle",
    "Bounty",
    "Campaign",
    "Challenge",
    "Cycle",
    "CycleEvent",
    "Delivery",
    "Ending",
    "FeedItem",
    "Fixture",
    "HostedTable",
    "HouseRules",
    "Invite",
    "Job",
    "LiveBattle",
    "LiveEvent",
    "LiveSide",
    "Lore",
    "Member",
    "Night",
    "Note",
    "Notice",
    "Pairing",
    "Party",
    "Picture",
    "Plan",
    "Points",
    "Proposal",
    "Receipt",
    "Region",
    "Rewrite",
    "Role",
    "Round",
    "Seat",
    "Sequence",
    "Side",
    "Standing",
    "Tale",
    "Team",
    "Trade",
    "Turn",
    "Webhook",
]
