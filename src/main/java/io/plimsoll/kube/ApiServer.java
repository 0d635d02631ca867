package io.plimsoll.kube;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.plimsoll.settings.StartupException;
import jakarta.inject.Singleton;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;

/** The connection to the cluster. The client brings kubeconfig, TLS, proxies and fresh tokens; we read the bytes. */
@Singleton
public final class ApiServer {
    private final KubernetesClient client;

    ApiServer(KubernetesClient client) {
        this.client = client;
    }

    /** True if we run in a cluster, or a kubeconfig exists. */
    public static boolean isConfigured() {
        return runsInCluster() || kubeconfigs().stream().anyMatch(file -> new File(file).exists());
    }

    public static List<String> kubeconfigs() {
        return List.copyOf(Config.getKubeconfigFilenames());
    }

    private static boolean runsInCluster() {
        return System.getenv("KUBERNETES_SERVICE_HOST") != null;
    }

    /**
     * Loads the connection's settings, and returns the server's URL. It does not connect.
     *
     * @throws StartupException if they are broken
     */
    String load() {
        try {
            // Left to itself, the client would fall back to the in-cluster address.
            if (client.getConfiguration().getCurrentContext() != null || runsInCluster()) {
                return url("");
            }
        } catch (RuntimeException unusable) {
            // The message can quote the file, and so a credential.
            throw new StartupException("The kubeconfig %s cannot be used (%s). Check it with: kubectl config view"
                    .formatted(kubeconfigs(), unusable.getClass().getSimpleName()));
        }
        throw new StartupException("The kubeconfig " + kubeconfigs() + " has no current context."
                + " Choose one with kubectl config use-context, or set plimsoll.source=sample.");
    }

    InputStream get(String pathAndQuery, Duration maxSilence) throws IOException {
        HttpClient http = client.getHttpClient();
        return ResponseStream.open(
                http,
                http.newHttpRequestBuilder().uri(url(pathAndQuery)).header("Accept", "application/json"),
                maxSilence);
    }

    private String url(String path) {
        return client.getMasterUrl().toString().replaceFirst("/+$", "") + path;
    }
}
