# docs/deployment.md has the steps: make secrets.env, name your image and brokers, and apply.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [statefulset.yaml, service.yaml]
images:
  - name: groundswell
    newName: registry.example.com/groundswell
    newTag: 0.1.0
configMapGenerator:
  - name: groundswell
    files: [groundswell.yaml]
secretGenerator:
  - name: groundswell
    envs: [secrets.env]
