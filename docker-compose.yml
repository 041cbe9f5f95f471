# docker compose up                                 an invented feed
# docker compose -p bluesky --profile bluesky up    Bluesky's live posts, in volumes of their own
# docker compose logs init                          the sign-in link
name: groundswell

x-groundswell: &groundswell
  build: { context: ., dockerfile: deploy/Dockerfile }
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-publisher: &publisher
  <<: *groundswell
  restart: unless-stopped
  healthcheck: { disable: true }
  depends_on:
    kafka-topics: { condition: service_completed_successfully }

services:
  init:
    <<: *groundswell
    entrypoint: [sh, /etc/groundswell/init.sh]
    command: [/secrets/groundswell, /secrets/grafana, "http://localhost:8080"]
    network_mode: none
    healthcheck: { disable: true }
    volumes:
      - ./deploy/compose/init.sh:/etc/groundswell/init.sh:ro
      - tokens:/secrets/groundswell
      - grafana-password:/secrets/grafana

  kafka:
    image: &kafka-image docker.io/apache/kafka:4.1.0
    restart: unless-stopped
    # With any KAFKA_* variable the image drops its default configuration, so this is all of it.
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:19093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_LISTENERS: INSIDE://0.0.0.0:19092,HOST://0.0.0.0:9092,CONTROLLER://kafka:19093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_LOG_RETENTION_HOURS: 24
      KAFKA_LOG_ROLL_HOURS: 1
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: 1
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 15s
      timeout: 15s
      start_period: 2m

  kafka-topics:
    image: *kafka-image
    entrypoint: [sh, -ec]
    command:
      - |
        create="/opt/kafka/bin/kafka-topics.sh --bootstrap-server kafka:19092 --create --if-not-exists"
        $$create --topic posts --partitions 4
        $$create --topic alerts --partitions 1
    depends_on:
      kafka: { condition: service_healthy }

  groundswell:
    <<: *groundswell
    command: [serve, --config, /etc/groundswell/groundswell.yaml]
    restart: unless-stopped
    stop_grace_period: 1m
    ports: ["127.0.0.1:8080:8080"]
    volumes:
      - ./deploy/compose/groundswell.yaml:/etc/groundswell/groundswell.yaml:ro
      - tokens:/secrets/groundswell:ro
      - data:/var/lib/groundswell
    depends_on:
      init: { condition: service_completed_successfully }
      kafka-topics: { condition: service_completed_successfully }

  demo:
    <<: *publisher
    command: [publish, demo, --to, "kafka://kafka:19092/posts"]
    profiles: [demo] # .env chooses it unless --profile names another.

  bluesky:
    <<: *publisher
    command: [publish, bluesky, --to, "kafka://kafka:19092/posts"]
    profiles: [bluesky]
    volumes: ["bluesky-cursor:/var/lib/groundswell"]

  prometheus:
    image: docker.io/prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --web.external-url=http://localhost:9090
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./deploy/compose/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./deploy/prometheus/rules.yml:/etc/prometheus/rules.yml:ro
      - prometheus:/prometheus

  alertmanager:
    image: docker.io/prom/alertmanager:v0.28.1
    command:
      - --config.file=/etc/alertmanager/alertmanager.yml
      - --storage.path=/alertmanager
      - --cluster.listen-address=
    restart: unless-stopped
    ports: ["127.0.0.1:9093:9093"]
    volumes:
      - ./deploy/compose/alertmanager.yml:/etc/alertmanager/alertmanager.yml:ro
      - alertmanager:/alertmanager

  grafana:
    image: docker.io/grafana/grafana:12.1.0
    restart: unless-stopped
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /secrets/grafana/password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/groundswell.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./deploy/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./deploy/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana-password:/secrets/grafana:ro
      - grafana:/var/lib/grafana
    depends_on:
      init: { condition: service_completed_successfully }

volumes:
  alertmanager:
  bluesky-cursor:
  data:
  grafana:
  grafana-password:
  kafka:
  prometheus:
  tokens:
