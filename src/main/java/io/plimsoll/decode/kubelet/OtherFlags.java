package io.plimsoll.decode.kubelet;

import java.util.List;
import java.util.Set;

/** The flags of kubelet 1.34 that do not affect our answers, from its {@code --help}. */
final class OtherFlags {
    static final Set<String> SWITCHES = names("""
            anonymous-auth authentication-token-webhook cgroups-per-qos contention-profiling cpu-cfs-quota
            enable-controller-attach-detach enable-debugging-handlers enable-load-reader enable-server
            exit-on-lock-contention fail-cgroupv1 h help kernel-memcg-notification log-cadvisor-usage
            log-json-split-stream log-text-split-stream make-iptables-util-chains protect-kernel-defaults
            register-node rotate-certificates rotate-server-certificates runonce seccomp-default
            serialize-image-pulls storage-driver-secure version
            """);

    static final Set<String> WITH_VALUE = names("""
            address allowed-unsafe-sysctls application-metrics-count-limit authentication-token-webhook-cache-ttl
            authorization-mode authorization-webhook-cache-authorized-ttl authorization-webhook-cache-unauthorized-ttl
            boot-id-file bootstrap-kubeconfig cert-dir cgroup-driver cgroup-root client-ca-file cloud-provider
            cluster-dns cluster-domain config config-dir container-hints container-log-max-files
            container-log-max-size container-runtime-endpoint containerd containerd-namespace cpu-cfs-quota-period
            cpu-manager-reconcile-period enforce-node-allocatable event-burst event-qps
            event-storage-age-limit event-storage-event-limit eviction-max-pod-grace-period
            eviction-pressure-transition-period experimental-mounter-path feature-gates file-check-frequency
            global-housekeeping-interval hairpin-mode healthz-bind-address healthz-port hostname-override
            housekeeping-interval http-check-frequency image-credential-provider-bin-dir
            image-credential-provider-config image-gc-high-threshold image-gc-low-threshold image-service-endpoint
            kube-api-burst kube-api-content-type kube-api-qps kubeconfig kubelet-cgroups lock-file
            log-flush-frequency log-json-info-buffer-size log-text-info-buffer-size logging-format machine-id-file
            manifest-url manifest-url-header max-open-files maximum-dead-containers
            maximum-dead-containers-per-container minimum-container-ttl-duration minimum-image-ttl-duration node-ip
            node-labels node-status-max-images node-status-update-frequency oom-score-adj pod-cidr
            pod-infra-container-image pod-manifest-path pod-max-pids port provider-id qos-reserved read-only-port
            register-with-taints registry-burst registry-qps reserved-memory resolv-conf root-dir runtime-cgroups
            runtime-request-timeout storage-driver-buffer-duration storage-driver-db storage-driver-host
            storage-driver-password storage-driver-table storage-driver-user streaming-connection-idle-timeout
            sync-frequency system-cgroups tls-cert-file tls-cipher-suites tls-min-version tls-private-key-file
            v vmodule volume-plugin-dir volume-stats-agg-period
            """);

    /** Those of the flags above that kubelet 1.37 no longer has. */
    private static final Set<String> CADVISOR = names("""
            application-metrics-count-limit boot-id-file container-hints containerd containerd-namespace
            enable-load-reader event-storage-age-limit event-storage-event-limit global-housekeeping-interval
            log-cadvisor-usage machine-id-file storage-driver-buffer-duration storage-driver-db storage-driver-host
            storage-driver-password storage-driver-secure storage-driver-table storage-driver-user
            """);

    private OtherFlags() {}

    static List<String> cadvisorFlagsIn(Flags flags) {
        return CADVISOR.stream()
                .filter(flags::has)
                .sorted()
                .map(name -> "--" + name)
                .toList();
    }

    private static Set<String> names(String table) {
        return Set.of(table.strip().split("\\s+"));
    }
}
