# These expect the service to be scraped under job="groundswell".
groups:
  # Metrics carry no terms. For an alert that names its story, give the service an alertmanager receiver.
  - name: groundswell-bursts
    rules:
      - alert: GroundswellBurst
        expr: groundswell_alerts_open > 0
        labels: { severity: info }
        annotations:
          summary: "Stories breaking now: {{ $value }}. See the dashboard."
      - alert: GroundswellAlertFlood
        expr: increase(groundswell_alert_events_total{state="firing"}[15m]) > 30
        labels: { severity: warning }
        annotations:
          summary: Over 30 stories in 15 minutes. Mute what is noise, or lower sensitivity.

  - name: groundswell-health
    rules:
      - alert: GroundswellDown
        expr: up{job="groundswell"} == 0 or absent(up{job="groundswell"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The service does not answer, so no story can alert. See its log.
      - alert: GroundswellNotReady
        expr: groundswell_ready == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The feed is halted or the store fails. /readyz says why and what to do.
      - alert: GroundswellStale
        expr: groundswell_stale == 1 unless groundswell_lag_seconds > 60
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: No posts are arriving. Check the publisher and the brokers.
      - alert: GroundswellLagging
        expr: groundswell_lag_seconds > 60
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Posts wait over a minute to be read. Give it more cores, or run fewer models.
      - alert: GroundswellRejectingRecords
        expr: |
          sum without (outcome) (rate(groundswell_records_total{outcome=~"malformed|invalid_utf8|too_large|too_deep|no_text|bad_time"}[5m]))
            / sum without (outcome) (rate(groundswell_records_total[5m])) > 0.1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over a tenth of records cannot be used. /v1/status lists the latest, with reasons.
      # An idle service has nothing to save, and one that has just started has saved nothing yet.
      - alert: GroundswellCheckpointOverdue
        expr: |
          time() - groundswell_last_checkpoint_timestamp_seconds > 900
            and time() - process_start_time_seconds > 900
            and sum without (outcome) (increase(groundswell_records_total[15m])) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: No checkpoint for 15 minutes, so a restart has much to read again. Check the disk.
      - alert: GroundswellReceiverFailing
        expr: |
          increase(groundswell_deliveries_total{outcome="failed"}[10m]) > 0
            unless ignoring (outcome) increase(groundswell_deliveries_total{outcome="sent"}[10m]) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "Alerts do not reach {{ $labels.receiver }}. They are kept; /v1/status says why."
      - alert: GroundswellOverMemoryBudget
        expr: process_resident_memory_bytes > groundswell_memory_budget_bytes
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The process uses more than memory_budget, and may be killed for it.
