apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: groundswell
  labels: { app.kubernetes.io/name: groundswell }
spec:
  # One instance reads all partitions. A second under the same name refuses to start.
  replicas: 1
  # Otherwise a pod that is not ready would never be replaced by one with the fix.
  podManagementPolicy: Parallel
  serviceName: groundswell
  selector:
    matchLabels: { app.kubernetes.io/name: groundswell }
  template:
    metadata:
      labels: { app.kubernetes.io/name: groundswell }
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: groundswell
          image: groundswell
          args: [serve, --config, /etc/groundswell/groundswell.yaml]
          ports:
            - { name: http, containerPort: 8080 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 120
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 5
          resources:
            requests: { cpu: "1", memory: 1280Mi }
            limits: { memory: 1280Mi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /var/lib/groundswell }
            - { name: config, mountPath: /etc/groundswell, readOnly: true }
            - { name: tokens, mountPath: /secrets/groundswell, readOnly: true }
            - { name: scratch, mountPath: /tmp }
      volumes:
        - name: config
          configMap: { name: groundswell }
        - name: tokens
          secret: { secretName: groundswell, defaultMode: 0440 }
        - name: scratch
          emptyDir: {}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 20Gi }
