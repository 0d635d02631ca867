apiVersion: apps/v1
kind: Deployment
metadata:
  name: plimsoll
  namespace: plimsoll
spec:
  replicas: 2
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: plimsoll
  template:
    metadata:
      labels:
        app.kubernetes.io/name: plimsoll
    spec:
      serviceAccountName: plimsoll
      # Otherwise the Service's environment variables, such as PLIMSOLL_PORT, would be read as Plimsoll's settings.
      enableServiceLinks: false
      # Covers the shutdown delay of 5 s, and then up to 20 s for running requests to finish.
      terminationGracePeriodSeconds: 30
      nodeSelector:
        kubernetes.io/os: linux
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      # Spreading is preferred, not required, so that both replicas still run when a zone is lost or there are no zones.
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: plimsoll
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 50
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/name: plimsoll
      containers:
        - name: plimsoll
          image: plimsoll:0.1.0
          env:
            - name: PLIMSOLL_SOURCE
              value: cluster
            - name: PLIMSOLL_AUTH
              value: kubernetes
            - name: PLIMSOLL_KUBELET_ACCESS
              value: "off"
            - name: QUARKUS_HTTP_HOST
              value: 0.0.0.0
            # Keeps serving after SIGTERM, until the Service has stopped sending requests here.
            - name: QUARKUS_SHUTDOWN_DELAY
              value: 5s
          ports:
            - name: api
              containerPort: 8080
          startupProbe:
            httpGet:
              path: /q/health/started
              port: api
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet:
              path: /q/health/live
              port: api
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet:
              path: /q/health/ready
              port: api
            periodSeconds: 5
            timeoutSeconds: 3
          # The heap is 75% of the memory limit.
          # For a cluster with more than 150,000 pods, see docs/performance.md#sizing.
          resources:
            requests:
              cpu: 100m
              memory: 512Mi
            limits:
              cpu: "2"
              memory: 512Mi
          securityContext:
            runAsUser: 65532
            runAsGroup: 65532
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: tmp
              mountPath: /tmp
      volumes:
        - name: tmp
          emptyDir:
            sizeLimit: 16Mi
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: plimsoll
  namespace: plimsoll
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: plimsoll
