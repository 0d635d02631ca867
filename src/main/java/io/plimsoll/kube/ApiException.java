package io.plimsoll.kube;

import io.plimsoll.manifest.Documents;
import io.plimsoll.manifest.Field;
import io.plimsoll.manifest.InvalidInputException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** A server answered, but with an error. */
public final class ApiException extends IOException {
    private static final long serialVersionUID = 1L;
    private static final int MAX_MESSAGE_LENGTH = 300;

    private final int code;
    private final boolean fromApiServer;

    private ApiException(int code, String message, boolean fromApiServer) {
        super("HTTP " + code + ": " + message.substring(0, Math.min(message.length(), MAX_MESSAGE_LENGTH)));
        this.code = code;
        this.fromApiServer = fromApiServer;
    }

    static ApiException of(Field status) {
        return new ApiException(
                status.get("code").integerOr(0), status.get("message").textOr(""), true);
    }

    /** The API server explains itself in a Status. A kubelet or a load balancer sends plain text. */
    static ApiException of(int code, byte[] body) {
        try {
            return new ApiException(
                    code, Documents.single(body, "reply").get("message").text(), true);
        } catch (InvalidInputException notAStatus) {
            return new ApiException(code, new String(body, StandardCharsets.UTF_8).strip(), false);
        }
    }

    int code() {
        return code;
    }

    public boolean isForbidden() {
        return code == 403;
    }

    /** Someone else has written since we read. */
    public boolean isConflict() {
        return code == 409;
    }

    /** The request certainly had no effect, which a server's error or a timeout leaves open. */
    public boolean isRefusal() {
        return code >= 400 && code < 500;
    }

    public boolean isNotFound() {
        return fromApiServer && code == 404;
    }

    /** The server no longer has, or does not yet have, the resource version that we asked for. */
    boolean rejectsVersion() {
        return fromApiServer && (code == 410 || code == 504);
    }
}
