# promtool test rules deploy/prometheus/rules_test.yml
# Each case lists all that fires, so it also shows that the other rules stay quiet.
rule_files: [rules.yml]
tests:
  - name: a healthy service, and an idle one with an old checkpoint
    interval: 1m
    input_series:
      - &up { series: 'up{job="groundswell"}', values: 1x40 }
      - { series: groundswell_ready, values: 1x40 }
      - { series: groundswell_stale, values: 0x40 }
      - { series: groundswell_lag_seconds, values: 2x40 }
      - { series: groundswell_alerts_open, values: 0x40 }
      - { series: 'groundswell_alert_events_total{state="firing"}', values: 0+1x40 }
      - { series: 'groundswell_records_total{outcome="accepted"}', values: 0+600x40 }
      - { series: 'groundswell_records_total{outcome="delete"}', values: 0+200x40 }
      - { series: 'groundswell_records_total{outcome="malformed"}', values: 0+6x40 }
      - { series: groundswell_last_checkpoint_timestamp_seconds, values: 0+60x40 }
      - { series: 'groundswell_records_total{instance="idle",outcome="accepted"}', values: 9x40 }
      - { series: 'groundswell_last_checkpoint_timestamp_seconds{instance="idle"}', values: 0x40 }
      - { series: 'process_start_time_seconds{instance="idle"}', values: 0x40 }
      - { series: process_resident_memory_bytes, values: 900x40 }
      - { series: groundswell_memory_budget_bytes, values: 1000x40 }
    promql_expr_test:
      - { expr: &firing 'count by (alertname) (ALERTS{alertstate="firing"})', eval_time: 40m }

  - name: stories break, and then too many
    interval: 1m
    input_series:
      - *up
      - { series: groundswell_alerts_open, values: 2x5 0x20 }
      - { series: 'groundswell_alert_events_total{state="firing"}', values: 0+3x25 }
    alert_rule_test:
      - alertname: GroundswellBurst
        eval_time: 1m
        exp_alerts:
          - exp_labels: { severity: info }
            exp_annotations: { summary: "Stories breaking now: 2. See the dashboard." }
    promql_expr_test:
      - expr: *firing
        eval_time: 20m
        exp_samples: [{ labels: '{alertname="GroundswellAlertFlood"}', value: 1 }]

  - name: a restart is quiet, an outage is not, and neither is a lost target
    interval: 1m
    input_series:
      - { series: 'up{job="groundswell"}', values: 1 0 0 1 0 0 0 1 stale }
    promql_expr_test:
      - { expr: *firing, eval_time: 2m }
      - expr: *firing
        eval_time: 6m
        exp_samples: &down [{ labels: '{alertname="GroundswellDown"}', value: 1 }]
      - { expr: *firing, eval_time: 7m }
      - { expr: *firing, eval_time: 12m, exp_samples: *down }

  - name: the feed halts
    interval: 1m
    input_series: [*up, { series: groundswell_ready, values: 1 0x5 }]
    promql_expr_test:
      - expr: *firing
        eval_time: 4m
        exp_samples: [{ labels: '{alertname="GroundswellNotReady"}', value: 1 }]

  - name: silence and lag are told apart
    interval: 1m
    input_series:
      - *up
      - { series: groundswell_stale, values: 1x20 }
      - { series: groundswell_lag_seconds, values: 0x9 300x10 }
    promql_expr_test:
      - expr: *firing
        eval_time: 8m
        exp_samples: [{ labels: '{alertname="GroundswellStale"}', value: 1 }]
      - expr: *firing
        eval_time: 18m
        exp_samples: [{ labels: '{alertname="GroundswellLagging"}', value: 1 }]

  - name: a publisher sends rubbish
    interval: 1m
    input_series:
      - *up
      - { series: 'groundswell_records_total{outcome="accepted"}', values: 0+600x20 }
      - { series: 'groundswell_records_total{outcome="no_text"}', values: 0+100x20 }
    promql_expr_test:
      - expr: *firing
        eval_time: 15m
        exp_samples: [{ labels: '{alertname="GroundswellRejectingRecords"}', value: 1 }]

  - name: posts arrive and nothing is saved
    interval: 1m
    input_series:
      - *up
      - { series: 'groundswell_records_total{outcome="accepted"}', values: 0+600x30 }
      - { series: groundswell_last_checkpoint_timestamp_seconds, values: 0x30 }
      - { series: process_start_time_seconds, values: 0x30 }
    promql_expr_test:
      - { expr: *firing, eval_time: 15m }
      - expr: *firing
        eval_time: 25m
        exp_samples: [{ labels: '{alertname="GroundswellCheckpointOverdue"}', value: 1 }]

  - name: the feed stops, and the service restarts with nothing new to save
    interval: 1m
    input_series:
      - *up
      - { series: 'groundswell_records_total{outcome="accepted"}', values: 0+600x19 0x10 }
      - { series: groundswell_last_checkpoint_timestamp_seconds, values: 0+60x19 0x10 }
      - { series: process_start_time_seconds, values: 0x19 1200x10 }
    promql_expr_test:
      - { expr: *firing, eval_time: 28m }

  - name: one receiver is down, and another only flaky
    interval: 1m
    input_series:
      - *up
      - { series: 'groundswell_deliveries_total{receiver="desk",outcome="failed"}', values: 0+1x20 }
      - { series: 'groundswell_deliveries_total{receiver="desk",outcome="sent"}', values: 7x20 }
      - { series: 'groundswell_deliveries_total{receiver="chat",outcome="failed"}', values: 0+1x20 }
      - { series: 'groundswell_deliveries_total{receiver="chat",outcome="sent"}', values: 0+1x20 }
    alert_rule_test:
      - alertname: GroundswellReceiverFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: critical, receiver: desk, outcome: failed }
            exp_annotations:
              summary: Alerts do not reach desk. They are kept; /v1/status says why.

  - name: memory outgrows the budget
    interval: 1m
    input_series:
      - *up
      - { series: process_resident_memory_bytes, values: 1100x20 }
      - { series: groundswell_memory_budget_bytes, values: 1000x20 }
    promql_expr_test:
      - expr: *firing
        eval_time: 15m
        exp_samples: [{ labels: '{alertname="GroundswellOverMemoryBudget"}', value: 1 }]
