package io.plimsoll.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;

/** Discards each reply and uses blocking, persistent connections, so that it takes little CPU. */
record Client(String base) {
    private static final int NO_REPLY = 0;
    private static final int PATIENCE_MILLIS = 45_000;

    /** Throws unless there is an answer. The gate's 412 is one. The body is null for a GET. */
    void demand(String path, String body) {
        int status = statusOf(path, body);
        if (status != 200 && status != 412) {
            throw new IllegalStateException(status == NO_REPLY ? "no reply" : "status " + status);
        }
    }

    int statusOf(String path, String body) {
        try {
            HttpURLConnection connection =
                    (HttpURLConnection) URI.create(base + path).toURL().openConnection();
            connection.setConnectTimeout(PATIENCE_MILLIS);
            connection.setReadTimeout(PATIENCE_MILLIS);
            connection.setRequestProperty("Accept", "*/*");
            if (body != null) {
                connection.setDoOutput(true);
                connection.setRequestProperty("Content-Type", "application/yaml");
                connection.getOutputStream().write(body.getBytes(UTF_8));
            }
            try (InputStream reply =
                    connection.getResponseCode() < 400 ? connection.getInputStream() : connection.getErrorStream()) {
                if (reply != null) {
                    reply.transferTo(OutputStream.nullOutputStream());
                }
            }
            return connection.getResponseCode();
        } catch (IOException failure) {
            return NO_REPLY;
        }
    }
}
