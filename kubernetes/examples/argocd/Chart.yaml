apiVersion: v2
name: shop
description: An application whose sync in Argo CD waits for Plimsoll's gate. See docs/gate-a-deploy.md#argo-cd.
version: 0.1.0
