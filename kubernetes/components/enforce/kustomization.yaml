# Lets Plimsoll keep a condition and a taint on nodes that are not really ready. Read docs/enforcement.md first.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - rbac.yaml
patches:
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: plimsoll
        namespace: plimsoll
      spec:
        template:
          spec:
            # If every node carried the taint, nothing else could start that would remove it.
            tolerations:
              - key: plimsoll/not-ready
                operator: Exists
                effect: NoSchedule
            containers:
              - name: plimsoll
                env:
                  - name: PLIMSOLL_ENFORCE
                    value: taint
