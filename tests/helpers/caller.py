"""A bare MQTT client, which says whatever a test wants."""

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.helpers.programs import until


class Caller:
    def __init__(self, login):
        self.answers, self.topics = [], []
        self.client = Client(CallbackAPIVersion.VERSION2)
        if login.user:
            self.client.username_pw_set(login.user, login.password)
        self.client.on_connect = lambda _client, _data, _flags, reason, _properties: self.answers.append(reason)
        self.client.on_message = lambda _client, _data, message: self.topics.append(message.topic)
        self.client.connect(login.host, login.port)
        self.client.loop_start()
        self.admitted = not until(lambda: self.answers)[0].is_failure

    def close(self):
        self.client.disconnect()
        self.client.loop_stop()
