"""A real Apache Kafka broker on loopback, with plain, TLS and SASL listeners."""

import subprocess
from collections.abc import Iterable
from pathlib import Path

from confluent_kafka import Consumer, KafkaError, KafkaException, Message, Producer, TopicPartition
from confluent_kafka.admin import AdminClient, NewPartitions, NewTopic
from harness import CACHE, Json, free_port, lines, wait_for

USER, PASSWORD = "reader", "reader-password"
JAVA = [
    "java",
    "-Xmx512m",
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC",
    "-cp",
    f"{CACHE}/kafka/*",
]
QUIET = {"log_level": 0}


def make_certificate(directory: Path) -> tuple[Path, Path]:
    certificate, key = directory / "certificate.pem", directory / "key.pem"
    subprocess.run(
        [
            "openssl",
            "req",
            "-x509",
            "-newkey",
            "rsa:2048",
            "-nodes",
            "-days",
            "2",
            "-subj",
            "/CN=localhost",
            "-addext",
            "subjectAltName=DNS:localhost,IP:127.0.0.1",
            "-keyout",
            key,
            "-out",
            certificate,
        ],
        check=True,
        capture_output=True,
    )
    return certificate, key


class Broker:
    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.address, self.secure_address, controller = (
            f"127.0.0.1:{free_port()}" for _ in range(3)
        )
        self.certificate, key = make_certificate(directory)
        (directory / "keystore.pem").write_text(key.read_text() + self.certificate.read_text())
        modules = "org.apache.kafka.common.security"
        plain = f'{modules}.plain.PlainLoginModule required user_{USER}="{PASSWORD}";'
        oauth = f"{modules}.oauthbearer.OAuthBearerLoginModule required "
        oauth += 'unsecuredLoginStringClaim_sub="broker";'
        scram = f"{modules}.scram.ScramLoginModule required;"
        settings = {
            "process.roles": "broker,controller",
            "node.id": 1,
            "controller.quorum.voters": f"1@{controller}",
            "controller.listener.names": "CONTROLLER",
            "listeners": f"PLAIN://{self.address},SECURE://{self.secure_address},"
            f"CONTROLLER://{controller}",
            "inter.broker.listener.name": "PLAIN",
            "listener.security.protocol.map": "PLAIN:PLAINTEXT,SECURE:SASL_SSL,"
            "CONTROLLER:PLAINTEXT",
            "sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512,OAUTHBEARER",
            "listener.name.secure.oauthbearer.sasl.jaas.config": oauth,
            "listener.name.secure.plain.sasl.jaas.config": plain,
            "listener.name.secure.scram-sha-256.sasl.jaas.config": scram,
            "listener.name.secure.scram-sha-512.sasl.jaas.config": scram,
            "ssl.keystore.type": "PEM",
            "ssl.keystore.location": directory / "keystore.pem",
            "log.dirs": directory / "logs",
            "log.cleaner.dedupe.buffer.size": 4 << 20,
            "auto.create.topics.enable": "false",
            "offsets.topic.replication.factor": 1,
            "offsets.topic.num.partitions": 1,
            "transaction.state.log.replication.factor": 1,
            "transaction.state.log.num.partitions": 1,
            "transaction.state.log.min.isr": 1,
            "group.initial.rebalance.delay.ms": 0,
        }
        self.settings = directory / "server.properties"
        self.settings.write_text("".join(f"{name}={value}\n" for name, value in settings.items()))
        storage = ["kafka.tools.StorageTool", "format", "--cluster-id=Z3JvdW5kc3dlbGwtdGVzdA"]
        storage += [
            f"--add-scram=SCRAM-SHA-{bits}=[name={USER},password={PASSWORD}]" for bits in (256, 512)
        ]
        subprocess.run([*JAVA, *storage, "-c", self.settings], check=True, capture_output=True)
        self.client = {"bootstrap.servers": self.address, **QUIET}
        self.topics = 0

    def start(self) -> None:
        with (self.directory / "output").open("ab") as output:
            self.process = subprocess.Popen(
                [*JAVA, "kafka.Kafka", self.settings], stdout=output, stderr=output
            )
        self.admin = AdminClient(self.client)

        def is_up() -> bool:
            assert self.process.poll() is None, (self.directory / "output").read_text()
            try:
                return bool(self.admin.list_topics(timeout=1).brokers)
            except KafkaException:
                return False

        wait_for(is_up, "the broker", 120)

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait(120)

    def new_topic(self, partitions: int, settings: dict[str, str] | None = None) -> str:
        self.topics += 1
        self.create(name := f"posts-{self.topics}", partitions, settings)
        return name

    def create(self, topic: str, partitions: int, settings: dict[str, str] | None = None) -> None:
        wanted = NewTopic(topic, partitions, 1, config=settings or {})
        self.admin.create_topics([wanted])[topic].result(30)
        self.wait_for_partitions(topic, partitions)

    def delete(self, topic: str) -> None:
        self.admin.delete_topics([topic])[topic].result(30)
        self.wait_for_partitions(topic, 0)

    def grow(self, topic: str, partitions: int) -> None:
        self.admin.create_partitions([NewPartitions(topic, partitions)])[topic].result(30)
        self.wait_for_partitions(topic, partitions)

    def wait_for_partitions(self, topic: str, count: int) -> None:
        wait_for(
            lambda: len(self.admin.list_topics(topic, 10).topics[topic].partitions) == count, topic
        )

    def expire(self, topic: str, partition: int, before: int) -> None:
        for done in self.admin.delete_records([TopicPartition(topic, partition, before)]).values():
            done.result(30)

    def produce(
        self,
        topic: str,
        records: Iterable[Json | bytes],
        partitions: list[int],
        *,
        timestamp: int = 0,
        commit: bool | None = None,
        codec: str = "none",
    ) -> None:
        """Deals the records out over `partitions`; with `commit`, in one transaction."""
        settings = {**self.client, "enable.idempotence": True, "compression.codec": codec}
        producer = Producer(settings if commit is None else {**settings, "transactional.id": topic})
        if commit is not None:
            producer.init_transactions(60)
            producer.begin_transaction()
        failures: list[KafkaError] = []
        for n, record in enumerate(records):
            value = record if isinstance(record, bytes) else lines([record])
            producer.produce(
                topic,
                value,
                partition=partitions[n % len(partitions)],
                timestamp=timestamp,
                on_delivery=lambda error, _: failures.append(error) if error else None,
            )
            if n % 50_000 == 49_999:
                producer.flush(60)
        assert producer.flush(60) == 0 and not failures
        if commit is not None:
            (producer.commit_transaction if commit else producer.abort_transaction)(60)

    def consume(self, topic: str, count: int) -> list[Message]:
        consumer = Consumer({**self.client, "group.id": "tests", "enable.auto.commit": False})
        consumer.assign([TopicPartition(topic, 0, 0)])
        messages = consumer.consume(count, 60)
        consumer.close()
        return messages

    def members(self, group: str) -> int:
        return len(self.admin.describe_consumer_groups([group])[group].result(30).members)

    def committed(self, group: str, topic: str, partitions: int) -> int:
        consumer = Consumer({**self.client, "group.id": group})
        offsets = consumer.committed([TopicPartition(topic, n) for n in range(partitions)], 30)
        consumer.close()
        return sum(max(each.offset, 0) for each in offsets)
