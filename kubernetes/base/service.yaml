apiVersion: v1
kind: Service
metadata:
  name: plimsoll
  namespace: plimsoll
spec:
  selector:
    app.kubernetes.io/name: plimsoll
  ports:
    - name: api
      port: 80
      targetPort: api
