apiVersion: 1
providers:
  - name: groundswell
    type: file
    options: { path: /etc/grafana/dashboards }
