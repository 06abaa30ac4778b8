"""Which topics a table may use. These are Mosquitto's patterns, and the embedded broker enforces the same ones."""

from bunco.messages import ALIVE_TOPIC, HUB, MAX_BYTES, topic_from, topic_to

MAX_UNREAD_BYTES = 4 * MAX_BYTES  # that a broker keeps for a table which has stopped reading
USER = "%u"
TABLE_READS = (ALIVE_TOPIC, topic_to(USER))
TABLE_WRITES = (topic_from(USER, "report"), topic_from(USER, "ring"), topic_from(USER, "picture"))
RIGHTS = "".join(
    [
        *(f"pattern read {topic}\n" for topic in TABLE_READS),
        *(f"pattern write {topic}\n" for topic in TABLE_WRITES),
        f"user {HUB}\ntopic readwrite bunco/#\n",
    ]
)
