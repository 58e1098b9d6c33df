"""Adding webhooks, and waiting for what they send."""

import re

from sqlmodel import select

from tests.endpoint import wait_until
from toolstudio.db.tables.columns import now
from toolstudio.db.tables.jobs import JobRow
from toolstudio.services.webhooks import hooks
from toolstudio.services.webhooks.events import EVENT_LABELS

OPTIONS = {"language": "en", "event": [*EVENT_LABELS], "is_on": "true"}


class Hook:
    def __init__(self, admin, toolset, url, **form):
        admin.send("/webhook-hosts", host=url)
        added = admin.send(f"{toolset}/webhooks", url=url, **{"format": "json"} | OPTIONS | form)
        self.secret = re.search(r"whsec_[^<]+", added.text)[0]
        self.owner, self.access = admin, admin.access(toolset)
        self.id = hooks.list_webhooks(self.access)[-1].id
        self.address = f"{toolset}/webhooks/{self.id}"

    def deliveries(self):
        return hooks.recent_deliveries(self.access, self.id)

    def test(self):
        self.owner.send(f"{self.address}/test")
        wait_for_deliveries(self.owner.database)
        return self.deliveries()[0]


def wait_for_deliveries(database):
    """Until only those are left whose next attempt lies ahead."""

    def are_over():
        with database.reading() as session:
            jobs = session.exec(select(JobRow).filter_by(kind="DeliveryJob")).all()
        return all(job.due_at > now() and not job.starts for job in jobs)

    wait_until(are_over)
