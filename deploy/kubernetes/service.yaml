apiVersion: v1
kind: Service
metadata:
  name: groundswell
  labels: { app.kubernetes.io/name: groundswell }
spec:
  selector: { app.kubernetes.io/name: groundswell }
  # With one pod there is no other to turn to, and one that is not ready still answers and says why.
  publishNotReadyAddresses: true
  ports:
    - { name: http, port: 8080, targetPort: http }
