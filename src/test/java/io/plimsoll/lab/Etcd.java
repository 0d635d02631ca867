package io.plimsoll.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Base64;
import java.util.List;

/** Writes behind the API server's back, through etcd's JSON gateway. The API server reads objects stored as JSON. */
public record Etcd(Http http) {
    private static final int MAX_TRANSACTION = 100;

    /** The key is such as {@code pods/default/web}. A null object deletes it. */
    public record Write(String key, String object) {}

    public void write(List<Write> writes) {
        for (int from = 0; from < writes.size(); from += MAX_TRANSACTION) {
            String operations = writes.subList(from, Math.min(writes.size(), from + MAX_TRANSACTION)).stream()
                    .map(Etcd::operation)
                    .collect(joining(","));
            call("txn", "{\"success\": [" + operations + "]}");
        }
    }

    /** Forgets all history. */
    public void compact() {
        String revision = call("range", "{\"key\": \"" + encoded("none") + "\"}")
                .at("/header/revision")
                .asText();
        call("compaction", "{\"revision\": " + revision + "}");
    }

    private JsonNode call(String method, String body) {
        return http.send("POST", "/v3/kv/" + method, "application/json", body).ok();
    }

    private static String operation(Write write) {
        String key = "\"key\": \"" + encoded("/registry/" + write.key()) + "\"";
        return write.object() == null
                ? "{\"requestDeleteRange\": {" + key + "}}"
                : "{\"requestPut\": {" + key + ", \"value\": \"" + encoded(write.object()) + "\"}}";
    }

    private static String encoded(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }
}
