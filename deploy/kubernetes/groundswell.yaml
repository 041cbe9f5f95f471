brokers: kafka:9092
kafka_topic: posts
log_format: json
# Keep it below the container's memory limit in statefulset.yaml.
memory_budget: 1GiB
admin_token: file:/secrets/groundswell/admin
read_token: file:/secrets/groundswell/read
