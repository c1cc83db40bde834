"""Messages are lost, cannot be sent, or arrive twice."""

import json
import signal
from base64 import b64decode
from uuid import uuid4

from redis import Redis

from tests.config.site import wait_until
from tests.faults.hosted import LONG_AGO

QUEUE = "celery"


def wait_for_a_worker(broker):
    wait_until(lambda: any(client["cmd"] == "brpop" for client in broker.client_list()))


def test_redis_flushed_as_the_cycle_ends(hosted, broker):
    hosted.worker.start()
    wait_for_a_worker(broker)
    hosted.worker.send(signal.SIGSTOP)
    hosted.end_cycle()
    hosted.apply_defaults()
    assert any(b"run_job" in message for message in broker.lrange(QUEUE, 0, -1))

    broker.flushall()
    hosted.let_waiting_jobs_go_stale()
    hosted.worker.send(signal.SIGCONT)

    hosted.see_each_gang_paid_once()


def test_redis_down_as_the_cycle_ends(hosted, redis, broker):
    hosted.worker.start()
    wait_for_a_worker(broker)
    redis.kill()

    assert hosted.end_cycle()
    hosted.apply_defaults()
    assert "Dome Wars" in hosted.sign_in()
    for page in (hosted.home, hosted.cycle, f"{hosted.home}standings/"):
        assert "Vipers" in hosted.open(page)
    hosted.see_nobody_paid()

    redis.start()
    hosted.let_waiting_jobs_go_stale()

    hosted.see_each_gang_paid_once()


class Echo:
    """Stands between those who send tasks and the worker, and passes each message on twice."""

    def __init__(self, hosted, sent, received):
        self.hosted, self.sent, self.received = hosted, sent, received
        self.jobs = set()

    def until(self, condition):
        wait_until(lambda: self.pass_on() or condition())

    def pass_on(self):
        while text := self.sent.rpop(QUEUE):
            message = json.loads(text)
            arguments = json.loads(b64decode(message["body"]))[0]
            if message["headers"]["task"].endswith("run_job") and arguments[0] not in self.jobs:
                self.jobs.add(arguments[0])
                self.race(message, *arguments)
            else:
                self.deliver_twice(message)

    def race(self, message, job_id):
        """Both of the worker's processes find the job undone, and only then may either go on."""
        with self.hosted.database.gathering(2):
            self.deliver_twice(message)
        done = f"SELECT id FROM campaigns_job WHERE id = {job_id} AND done_at IS NOT NULL"
        wait_until(lambda: self.hosted.column(done))

    def deliver_twice(self, message):
        for _ in range(2):
            message["properties"]["delivery_tag"] = str(uuid4())
            self.received.lpush(QUEUE, json.dumps(message))


def test_every_task_delivered_twice(hosted, redis, broker):
    hosted.database.execute(f"UPDATE campaigns_cycle SET deadline = {LONG_AGO}")
    echoed = redis.url.removesuffix("0") + "1"
    hosted.site.options["env"]["CELERY_BROKER_READ_URL"] = echoed

    with Redis.from_url(echoed) as received, hosted.worker:
        echo = Echo(hosted, broker, received)
        echo.until(lambda: hosted.cycles() == ["ending"])
        hosted.apply_defaults()
        echo.until(lambda: hosted.cycles() == ["closed", "open"])
        wait_until(lambda: not received.exists(QUEUE, "unacked"))

    assert hosted.column("SELECT failures FROM campaigns_job") == [0] * 3
    assert len(echo.jobs) == 3
    news = [story["text"] for story in hosted.api(f"{hosted.home}feed/")["results"]]
    assert news.count("Cycle 1 ended.") == 1
    hosted.see_each_gang_paid_once()
