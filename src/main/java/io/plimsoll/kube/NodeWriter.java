package io.plimsoll.kube;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.plimsoll.enforcement.NodePlan;
import io.plimsoll.manifest.Field;
import io.plimsoll.model.Condition;
import io.plimsoll.model.Node;
import io.plimsoll.state.Sentence;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Writes on nodes. Each patch names the resource version that its plan was made from, so the API server refuses it if
 * anyone has written since: no other writer's taint or condition can be lost.
 */
@Singleton
public final class NodeWriter {

    private static final Logger LOG = Logger.getLogger(NodeWriter.class);
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private final ApiServer server;
    private final InstantSource clock;

    NodeWriter(ApiServer server, InstantSource clock) {
        this.server = server;
        this.clock = clock;
    }

    /** Returns the node's new resource version. */
    public String writeTaintsAndAnnotations(NodePlan plan) throws IOException {
        ObjectNode patch = patchOf(plan.node().resourceVersion());
        plan.annotations()
                .forEach((key, value) ->
                        patch.withObject("/metadata/annotations").put(key, value.isEmpty() ? null : value));
        if (plan.changesTaints()) {
            ArrayNode taints = patch.withArray("/spec/taints");
            plan.taints()
                    .forEach(taint -> taints.addObject()
                            .put("key", taint.key())
                            .put("value", taint.value())
                            .put("effect", taint.effect().name())
                            .put("timeAdded", text(taint.timeAdded())));
        }
        return versionOf(server.write("PATCH", pathOf(plan.node()), ApiServer.MERGE_PATCH, patch));
    }

    /** A strategic merge goes by the condition's type, and leaves the others alone. */
    public String writeCondition(Node node, String version, Condition condition) throws IOException {
        ObjectNode patch = patchOf(version);
        patch.withArray("/status/conditions")
                .addObject()
                .put("type", condition.type())
                .put("status", condition.status().name())
                .put("reason", condition.reason())
                .put("message", condition.message())
                .put("lastHeartbeatTime", text(condition.lastHeartbeatTime()))
                .put("lastTransitionTime", text(condition.lastTransitionTime()));
        return versionOf(
                server.write("PATCH", pathOf(node) + "/status", "application/strategic-merge-patch+json", patch));
    }

    /** An Event is a courtesy, so one that fails is logged and not tried again. A node's go to the namespace default. */
    public void announce(Node node, boolean isWarning, String reason, String message) {
        String now = text(clock.instant().truncatedTo(ChronoUnit.SECONDS));
        ObjectNode event = JSON.objectNode()
                .put("type", isWarning ? "Warning" : "Normal")
                .put("reason", reason)
                .put("message", message)
                .put("firstTimestamp", now)
                .put("lastTimestamp", now)
                .put("count", 1)
                .put("reportingComponent", "plimsoll");
        event.putObject("metadata").put("generateName", "plimsoll-");
        event.putObject("source").put("component", "plimsoll");
        event.putObject("involvedObject")
                .put("apiVersion", "v1")
                .put("kind", "Node")
                .put("name", node.name())
                .put("uid", node.uid());
        try {
            server.write("POST", "/api/v1/namespaces/default/events", ApiServer.JSON, event);
        } catch (IOException failure) {
            LOG.warnf(
                    "Cannot record an Event for %s: %s",
                    node.name(), Sentence.oneLine(String.valueOf(failure.getMessage())));
        }
    }

    private static ObjectNode patchOf(String version) {
        ObjectNode patch = JSON.objectNode();
        patch.putObject("metadata").put("resourceVersion", version);
        return patch;
    }

    private static String pathOf(Node node) {
        return "/api/v1/nodes/" + node.name();
    }

    private static String versionOf(Field object) {
        return object.get("metadata").get("resourceVersion").text();
    }

    private static @Nullable String text(@Nullable Instant time) {
        return time == null ? null : time.toString();
    }
}
