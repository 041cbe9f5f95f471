brokers: kafka:19092
kafka_topic: posts
public_url: http://localhost:8080
admin_token: file:/secrets/groundswell/admin
read_token: file:/secrets/groundswell/read
receivers:
  - name: alertmanager
    kind: alertmanager
    url: http://alertmanager:9093
  - name: kafka
    kind: kafka
    kafka_topic: alerts
