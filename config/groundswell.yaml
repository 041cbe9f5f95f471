# Every key is optional. docs/configuration.md lists them all; the values shown here are the defaults.
# Check a file with: groundswell check-config --config FILE

# Where posts come from. With no brokers, they come by POST /v1/posts.
# brokers: [kafka-1:9092, kafka-2:9092]
# kafka_topic: posts
# kafka_property:
#   security.protocol: SASL_SSL
#   sasl.mechanism: PLAIN
#   sasl.username: groundswell
#   sasl.password: env:KAFKA_PASSWORD    # A secret can be env:NAME or file:PATH.

name: groundswell
data_dir: groundswell-data
memory_budget: 1GiB

# Any address but loopback needs a token.
listen: 127.0.0.1:8080
# admin_token: file:/run/secrets/admin_token

model: [btm, stories, bursts]
topics: 100
sensitivity: 1    # 2 alerts sooner and is wrong more often; 0.5 is quieter.

# A watch sees only the posts that match it, and alerts against its own baseline.
# watches:
#   - id: acme
#     any: [acme, "acme rockets", "#AcmeDown"]    # YAML needs the quotes before a #.
#     none: [coyote]
#     languages: [en]
#     receivers: [brand-team]

# mutes:
#   - term: giveaway
#   - author: "@spambot"

# receivers:
#   - name: newsroom
#     kind: webhook
#     url: https://example.org/hooks/groundswell
#     secret: env:WEBHOOK_SECRET    # echo whsec_$(openssl rand -base64 32)
#   - name: brand-team
#     kind: slack
#     url: env:SLACK_WEBHOOK_URL
#     only_watches: true
#   - name: on-call
#     kind: alertmanager
#     url: [http://alertmanager-1:9093, http://alertmanager-2:9093]
#     min_severity: major    # Any kind takes it. The default is normal.
#   - name: archive
#     kind: kafka
#     kafka_topic: groundswell-alerts
