apiVersion: apps/v1
kind: Deployment
metadata:
  name: plimsoll
  namespace: plimsoll
spec:
  template:
    spec:
      containers:
        - name: plimsoll
          env:
            - name: QUARKUS_HTTP_INSECURE_REQUESTS
              value: disabled
            - name: QUARKUS_HTTP_SSL_PORT
              value: "8080"
            - name: QUARKUS_HTTP_SSL_CERTIFICATE_FILES
              value: /etc/plimsoll/tls/tls.crt
            - name: QUARKUS_HTTP_SSL_CERTIFICATE_KEY_FILES
              value: /etc/plimsoll/tls/tls.key
            # Picks up a renewed certificate without a restart.
            - name: QUARKUS_HTTP_SSL_CERTIFICATE_RELOAD_PERIOD
              value: 10m
          startupProbe:
            httpGet:
              scheme: HTTPS
          livenessProbe:
            httpGet:
              scheme: HTTPS
          readinessProbe:
            httpGet:
              scheme: HTTPS
          volumeMounts:
            - name: tls
              mountPath: /etc/plimsoll/tls
              readOnly: true
      volumes:
        - name: tls
          secret:
            secretName: plimsoll-tls
