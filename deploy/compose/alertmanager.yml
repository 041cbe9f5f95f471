# Alerts show in Alertmanager's own page. To be told of them, give these receivers an integration.
route:
  receiver: operators
  group_by: [alertname, instance]
  routes:
    # The service groups posts into stories itself, so each goes out alone and at once.
    - matchers: ['alertname="GroundswellStory"']
      receiver: newsroom
      group_by: [instance, alert]
      group_wait: 0s
    # It says no more than the alerts above.
    - matchers: ['alertname="GroundswellBurst"']
      receiver: nobody
receivers:
  - name: operators
  - name: newsroom
  - name: nobody
inhibit_rules:
  - source_matchers: ['alertname="GroundswellNotReady"']
    target_matchers: ['alertname=~"GroundswellStale|GroundswellLagging"']
    equal: [instance]
